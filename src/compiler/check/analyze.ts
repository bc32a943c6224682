import type { NodeLibrary } from "../../definition/node.ts";
import { Declarations } from "../../document/declarations.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { findMisspeltKeys } from "../../document/stray-keys.ts";
import type { Side } from "../../runtime/engine/program.ts";
import { checkDeclarations } from "./check-declarations.ts";
import { checkMessages } from "./check-messages.ts";
import { planPlayback, type PlaybackPlan } from "./check-playback.ts";
import { type CheckedSide, checkSide } from "./check-side.ts";
import { Reporter } from "./reporter.ts";

/** A document with its types worked out. Mistakes in it are diagnostics, and do not stop the rest being checked. */
export interface Analysis extends Readonly<Record<Side, CheckedSide>> {
  readonly diagnostics: readonly Diagnostic[];
  readonly failed: boolean;
  readonly playback: PlaybackPlan;
}

/** Throws a CompileError only for a document past the size limits. */
export function analyze(document: CuewireDocument, library: NodeLibrary, traced = false): Analysis {
  const reporter = new Reporter();
  const declarations = new Declarations(document, "server");
  for (const warning of findMisspeltKeys(document)) reporter.add(warning);
  checkDeclarations(document, declarations, reporter);
  const server = checkSide(declarations, library, reporter, traced);
  const client = checkSide(new Declarations(document, "client"), library, reporter, traced);
  checkMessages(document, server, client, reporter);
  const playback = planPlayback(server, client, reporter);
  return { server, client, playback, diagnostics: reporter.diagnostics, failed: reporter.failed };
}
