import type { Diagnostic } from "../../document/diagnostics.ts";
import type { Analysis } from "../check/analyze.ts";
import { Reporter } from "../check/reporter.ts";
import { deadKeys } from "./dead-keys.ts";
import { findHeardByAll } from "./heard-by-all.ts";
import { findLowZones } from "./low-zones.ts";
import { findNeverEntered } from "./never-entered.ts";
import { findNeverStarted, reachedPorts } from "./never-started.ts";
import { findNeverStopped } from "./never-stopped.ts";
import { findSharedWaits } from "./shared-waits.ts";
import { findTwoInitial } from "./two-initial.ts";
import { findUnhandledEvents } from "./unhandled-events.ts";
import { unknownNames } from "./unknown-names.ts";

/** The errors and warnings of an analysis, and then warnings about what compiles but is probably not what was meant. */
export function problemsIn(analysis: Analysis): Diagnostic[] {
  const reporter = new Reporter();
  for (const side of [analysis.server, analysis.client]) {
    const reached = reachedPorts(side);
    findNeverStopped(side, reached, reporter);
    findNeverStarted(side, reached, reporter);
    findNeverEntered(side, reporter);
    findTwoInitial(side, reporter);
    findLowZones(side, analysis.document, reporter);
  }
  findSharedWaits(analysis.server, analysis.document, reporter);
  findHeardByAll(analysis.server, analysis.document, reporter);
  findUnhandledEvents(analysis, reporter);
  return [...analysis.diagnostics, ...reporter.diagnostics, ...unknownNames(analysis), ...deadKeys(analysis.document)];
}
