import { distance } from "fastest-levenshtein";

/** Where a problem is. Each key that is known narrows it. */
export interface Place {
  graph?: string;
  node?: string;
  row?: string;
  field?: string;
  /** An index into the graph's `wires`. */
  wire?: number;
  /** Offsets into the field's expression. */
  range?: TextRange;
  /** A place outside the graphs, such as `variables[2].type`. */
  path?: string;
  line?: number;
  column?: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** Stable, for tools. */
  code: string;
  message: string;
  fix?: string;
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  return describe(diagnostic, diagnostic.severity);
}

/** The same without the severity, for where it is plain that something has failed. */
export function formatCause(diagnostic: Diagnostic): string {
  return describe(diagnostic);
}

function describe(diagnostic: Diagnostic, severity?: string): string {
  const { graph, node, row, field, wire, path, line, column, message, fix } = diagnostic;
  const place = [
    line !== undefined && `line ${line}, column ${column ?? 1}`,
    graph !== undefined && `graph "${graph}"`,
    node !== undefined && `node "${node}"`,
    row !== undefined && `row "${row}"`,
    field !== undefined && `field "${field}"`,
    wire !== undefined && `wire ${wire + 1}`,
    path,
  ].filter(Boolean);
  return [place.join(", "), severity, fix ? `${message} ${fix}` : message].filter(Boolean).join(": ");
}

const DIAGNOSTICS_IN_MESSAGE = 10;

/** Thrown for a file that cannot be read or compiled. `diagnostics` lists every problem, warnings too. */
export class CompileError extends Error {
  override name = "CompileError";

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.filter(isError).slice(0, DIAGNOSTICS_IN_MESSAGE).map(formatDiagnostic).join("\n"));
  }
}

export function isError(diagnostic: Diagnostic): boolean {
  return diagnostic.severity === "error";
}

const CANDIDATES_COMPARED = 2000;

/** "Did you mean …?" when one of the candidates is a likely spelling of `name`. */
export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.ceil(name.length / 3)) + 0.5;
  let compared = 0;
  for (const candidate of candidates) {
    if (++compared > CANDIDATES_COMPARED) break;
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    // Of two that are equally far, the one of the same length is more likely: two letters swapped.
    const apart = distance(name.toLowerCase(), candidate.toLowerCase()) - (candidate.length === name.length ? 0.5 : 0);
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best === undefined ? undefined : `Did you mean "${best}"?`;
}

/** The likely spelling if there is one, else the choices. */
export function suggestFrom(name: string, candidates: Iterable<string>, whenNone: string): string {
  const choices = [...candidates];
  if (choices.length === 0) return whenNone;
  const shown = choices.slice(0, 12).join(", ") + (choices.length > 12 ? ", …" : "");
  return didYouMean(name, choices) ?? `Choose from: ${shown}.`;
}

export type TextRange = [start: number, end: number];

/** A designer's mistake in a field. The compiler adds the graph, node and field. */
export class FieldError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly fix?: string,
    public range?: TextRange,
  ) {
    super(message);
  }
}

/** Gives up on a field because of a mistake that has been reported elsewhere. */
export const ALREADY_REPORTED = new FieldError("already-reported", "");
