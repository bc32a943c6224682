import { applyPatches, enablePatches, type Patch, setAutoFreeze } from "immer";
import { advise } from "../../compiler/advice/advise.ts";
import { type Analysis, analyze } from "../../compiler/check/analyze.ts";
import { emitProgram, type EmittedProgram } from "../../compiler/compile.ts";
import { CompileError, type Diagnostic } from "../../document/diagnostics.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { standardLibrary } from "../../nodes/library.ts";
import type { Mention } from "../../refactor/names/declared.ts";
import { findMentions } from "../../refactor/names/usages.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import type { FieldPlace } from "../editing/field-place.ts";
import { importLibrary } from "./custom-nodes.ts";
import { type OutlineLine, outlineOf } from "./outline.ts";
import { type FieldScope, inferredTypes, scopeAt } from "./scope.ts";
import { type Usage, usagesOf, type UsageTarget } from "./usages.ts";

enablePatches();
setAutoFreeze(false);

export interface Findings {
  readonly diagnostics: readonly Diagnostic[];
  readonly valueTypes: ReadonlyMap<string, ValueType>;
}

/** The worker's half of checking. It keeps its own copy of the document, so that an edit crosses as a few patches. */
export class Checker {
  private library = standardLibrary;
  private document: CuewireDocument | undefined;
  private analysis: Analysis | undefined;
  private mentions: Mention[] | undefined;

  async loadNodes(url: string): Promise<void> {
    this.library = await importLibrary(url);
  }

  check(update: CuewireDocument | Patch[]): Findings {
    this.document = Array.isArray(update) ? applyPatches(this.document!, update) : update;
    this.analysis = this.mentions = undefined;
    try {
      const analysis = (this.analysis = analyze(this.document, this.library, true));
      return { diagnostics: [...analysis.diagnostics, ...advise(analysis)], valueTypes: inferredTypes(analysis) };
    } catch (thrown) {
      if (thrown instanceof CompileError) return { diagnostics: thrown.diagnostics, valueTypes: new Map() };
      throw thrown;
    }
  }

  /** The program of the document last checked, which must have had no errors. */
  emit(): EmittedProgram {
    return emitProgram(this.analysis!);
  }

  usages(target: UsageTarget): Usage[] {
    if (!this.analysis) return [];
    return usagesOf(
      this.document!,
      this.library,
      (this.mentions ??= findMentions(this.analysis, this.library)),
      target,
    );
  }

  outline(): OutlineLine[] {
    return this.analysis ? outlineOf(this.document!, this.library) : [];
  }

  scope(place: FieldPlace): FieldScope | undefined {
    return this.analysis && scopeAt(this.analysis, place);
  }
}
