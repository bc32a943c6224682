import type { NodeLibrary } from "../../definition/node.ts";
import { conflictErrors } from "../../document/conflicts.ts";
import { Declarations } from "../../document/declarations.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { findStrayKeys } from "../../document/stray-keys.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { checkMessages } from "./check-messages.ts";
import { planPlayback, type PlaybackPlan } from "./check-playback.ts";
import { type CheckedSide, checkSide } from "./check-side.ts";
import { recordOutsideGraphs } from "./record-outside-graphs.ts";
import { type Reference, ReferenceList } from "./references.ts";
import { Reporter } from "./reporter.ts";
import { SideCheck } from "./side-check.ts";

/** A document with its types worked out. Mistakes in it are diagnostics, and do not stop the rest being checked. */
export interface Analysis extends Readonly<Record<Side, CheckedSide>> {
  readonly document: CuewireDocument;
  /** Every name that the file spells, if they were asked for, in an order that a rename keeps. */
  readonly references: readonly Reference[];
  readonly diagnostics: readonly Diagnostic[];
  readonly failed: boolean;
  readonly playback: PlaybackPlan;
}

export interface AnalyzeOptions {
  /** Makes the program report each step to `onTrace`. */
  readonly trace?: boolean;
  /** Fills in `references`, which about doubles the time. */
  readonly references?: boolean;
  /** Records only the references to these names, which is quicker. */
  readonly onlyNames?: ReadonlySet<string>;
}

/** Throws a CompileError only for a document past the size limits. */
export function analyze(document: CuewireDocument, library: NodeLibrary, options: AnalyzeOptions = {}): Analysis {
  const reporter = new Reporter();
  const references = options.references ? new ReferenceList(options.onlyNames) : undefined;
  const declarations = new Declarations(document, "server");
  for (const warning of findStrayKeys(document)) reporter.add(warning);
  for (const error of conflictErrors(document)) reporter.add(error);
  checkDeclarations(document, declarations, reporter);
  const [server, client] = [declarations, declarations.other].map((side) =>
    checkSide(new SideCheck(side, reporter, options.trace, references), library),
  ) as [CheckedSide, CheckedSide];
  checkMessages(document, server, client, reporter);
  const playback = planPlayback(server, client, reporter);
  if (references) recordOutsideGraphs(references, declarations, [...server.scopes, ...client.scopes]);
  const { diagnostics, failed } = reporter;
  return { document, server, client, playback, diagnostics, failed, references: references?.all ?? [] };
}
