import { create } from "zustand";
import type { CompiledProgram } from "../../compiler/compile.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { standardLibrary } from "../../nodes/library.ts";
import type { ValueType } from "../../runtime/values/types.ts";

/** What checking has found out about the document. It is updated a moment after each edit. */
interface AnalysisState {
  /** The standard nodes and the game's own. */
  readonly library: NodeLibrary;
  /** The module that the game's own nodes came from, for other workers to import. */
  readonly nodesUrl: string | null;
  /** A check is under way, so the other fields describe an earlier version. */
  readonly checking: boolean;
  /** The game is large, and the levels that are not in use have not been checked since the last edit. */
  readonly checkingRest: boolean;
  /** The last version of this file in which no level had an error, resolved. */
  readonly goodDocument: CuewireDocument | null;
  /** The version that the diagnostics are about. */
  readonly checked: CuewireDocument | null;
  readonly diagnostics: readonly Diagnostic[];
  /** The types of the data outputs that depend on a field, by `graph/node.port`. */
  readonly valueTypes: ReadonlyMap<string, ValueType>;
  /** The waits and gates that several entities share, by `graph/id`. */
  readonly shared: ReadonlySet<string>;
  /**
   * The last version of this file that had no errors, resolved, and compiled with tracing. Moving a node does not replace
   * it. In a large game it is narrowed to the levels in use.
   */
  readonly lastGood: { readonly document: CuewireDocument; readonly program: CompiledProgram } | null;
}

export const NOTHING_CHECKED: Omit<AnalysisState, "library" | "nodesUrl"> = {
  checking: true,
  checkingRest: false,
  goodDocument: null,
  checked: null,
  diagnostics: [],
  valueTypes: new Map(),
  shared: new Set(),
  lastGood: null,
};

export const useAnalysis = create<AnalysisState>(() => ({
  library: standardLibrary,
  nodesUrl: null,
  ...NOTHING_CHECKED,
}));
