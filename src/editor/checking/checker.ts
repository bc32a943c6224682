import { applyPatches, enablePatches, type Patch, setAutoFreeze } from "immer";
import { problemsIn } from "../../compiler/advice/advise.ts";
import { sharedNodes } from "../../compiler/advice/shared-waits.ts";
import { type Analysis, analyze } from "../../compiler/check/analyze.ts";
import { keyOf } from "../../compiler/check/flow.ts";
import { resolveType } from "../../compiler/check/origins.ts";
import type { Reference } from "../../compiler/check/references.ts";
import { emitProgram, type EmittedProgram } from "../../compiler/compile.ts";
import { type Completions, completionsAt, type FieldPlace } from "../../compiler/complete.ts";
import { CompileError, type Diagnostic } from "../../document/diagnostics.ts";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { standardLibrary } from "../../nodes/library.ts";
import { EditRefused } from "../../refactor/edits/scope.ts";
import { planRename, type Renaming } from "../../refactor/names/rename.ts";
import { planSayingWhose } from "../../refactor/names/say-whose.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { importLibrary } from "./custom-nodes.ts";
import { type OutlineLine, outlineOf } from "./outline.ts";
import { tagsAmong, type TagUses, type Usage, usagesOf, type UsageTarget } from "./usages.ts";

enablePatches();
setAutoFreeze(false);

export interface Findings {
  readonly diagnostics: readonly Diagnostic[];
  readonly valueTypes: ReadonlyMap<string, ValueType>;
  readonly shared: ReadonlySet<string>;
}

/** The worker's half of checking. It keeps its own copy of the document, so that an edit crosses as a few patches. */
export class Checker {
  private library = standardLibrary;
  private document: CuewireDocument | undefined;
  private analysis: Analysis | undefined;
  private references: readonly Reference[] | undefined;

  async loadNodes(url: string): Promise<void> {
    this.library = await importLibrary(url);
  }

  check(update: CuewireDocument | Patch[]): Findings {
    this.document = Array.isArray(update) ? applyPatches(this.document!, update) : update;
    this.analysis = this.references = undefined;
    try {
      const analysis = (this.analysis = analyze(this.document, this.library, { trace: true }));
      const shared = new Set(sharedNodes(analysis.server, this.document).map(({ node }) => keyOf(node)));
      return { diagnostics: problemsIn(analysis), valueTypes: inferredTypes(analysis), shared };
    } catch (thrown) {
      if (thrown instanceof CompileError)
        return { diagnostics: thrown.diagnostics, valueTypes: new Map(), shared: new Set() };
      throw thrown;
    }
  }

  /** The program of the document last checked, which must have had no errors. */
  emit(): EmittedProgram {
    return emitProgram(this.analysis!);
  }

  usages(target: UsageTarget): Usage[] {
    return this.analysis ? usagesOf(this.document!, this.library, this.allReferences(), target) : [];
  }

  tags(): TagUses[] {
    return this.analysis ? tagsAmong(this.allReferences()) : [];
  }

  /** The renaming, or the reason that there cannot be one. */
  planRename(id: NameId, from: string, to: string): Renaming | string {
    try {
      return planRename(this.document!, this.library, id, to, from);
    } catch (thrown) {
      if (thrown instanceof EditRefused || thrown instanceof CompileError) return thrown.message;
      throw thrown;
    }
  }

  planSayingWhose(variable: string): Renaming {
    return planSayingWhose(this.document!, this.library, variable);
  }

  outline(): OutlineLine[] {
    return this.analysis ? outlineOf(this.document!, this.library) : [];
  }

  complete(place: FieldPlace, text: string, cursor: number): Completions | undefined {
    return this.analysis && completionsAt(this.analysis, place, text, cursor);
  }

  private allReferences(): readonly Reference[] {
    return (this.references ??= analyze(this.document!, this.library, { references: true }).references);
  }
}

/** The types of the data outputs that depend on a field, by `graph/node.port`. */
function inferredTypes({ server, client }: Analysis): Map<string, ValueType> {
  const types = new Map<string, ValueType>();
  for (const node of [...server.nodes, ...client.nodes]) {
    for (const [port, added] of node.shape.values) {
      const type = typeof added === "object" && resolveType(node, added);
      if (type) types.set(`${keyOf(node)}.${port}`, type);
    }
  }
  return types;
}
