import type { Side } from "../runtime/engine/program.ts";
import type { ValueType } from "../runtime/values/types.ts";
import type { NameLocation, TextRange } from "./name-ids.ts";

/** Where a problem is. Each key that is known narrows it. */
export interface Place {
  /** A part of a project, or a file that `from` leads to. */
  file?: string;
  level?: string;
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

/** The name that a problem is about, for tools that mend it. */
export interface Subject {
  /** What it names or should name, such as `variable`, `event`, `node` or `field`. */
  kind: string;
  name: string;
  /** What was probably meant. */
  suggestion?: string;
  /** Nothing has this name on either side, so it could be declared. */
  isUndeclared?: boolean;
  at?: NameLocation;
  /** For a variable: what its use suggests. */
  type?: ValueType;
  perEntity?: boolean;
  side?: Side;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** Stable, for tools. */
  code: string;
  message: string;
  fix?: string;
  subject?: Subject;
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  return describe(diagnostic, diagnostic.severity);
}

/** The same without the severity, for where it is plain that something has failed. */
export function formatCause(diagnostic: Diagnostic): string {
  return describe(diagnostic);
}

function describe(diagnostic: Diagnostic, severity?: string): string {
  const { file, level, graph, node, row, field, wire, path, line, column, message, fix } = diagnostic;
  const place = [
    line !== undefined && `line ${line}, column ${column ?? 1}`,
    level !== undefined && `level "${level}"`,
    graph !== undefined && `graph "${graph}"`,
    node !== undefined && `node "${node}"`,
    row !== undefined && `row "${row}"`,
    field !== undefined && `field "${field}"`,
    wire !== undefined && `wire ${wire + 1}`,
    path,
  ].filter(Boolean);
  return [file, place.join(", "), severity, fix ? `${message} ${fix}` : message].filter(Boolean).join(": ");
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

/** A designer's mistake in a field. The compiler adds the graph, node and field. */
export class FieldError extends Error {
  subject: Subject | undefined;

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
