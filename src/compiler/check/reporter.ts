import { ALREADY_REPORTED, type Diagnostic, FieldError, isError, type Place } from "../../document/diagnostics.ts";

const MOST_KEPT = 1000;

/** Collects diagnostics. The same one from another use of a subgraph, or another reader of a formula, is kept once. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  failed = false;
  private readonly seen = new Set<string>();

  add(diagnostic: Diagnostic): void {
    const firstError = isError(diagnostic) && !this.failed;
    this.failed ||= firstError;
    if (this.diagnostics.length >= MOST_KEPT && !firstError) return;
    const key = JSON.stringify(diagnostic);
    if (!this.seen.has(key)) this.diagnostics.push(JSON.parse(key) as Diagnostic);
    this.seen.add(key);
  }

  error(place: Place, code: string, message: string, fix?: string): void {
    this.add({ severity: "error", code, ...place, message, fix });
  }

  warn(place: Place, code: string, message: string, fix?: string): void {
    this.add({ severity: "warning", code, ...place, message, fix });
  }

  /** Reports a FieldError. Anything else is our mistake, not the designer's, and is thrown on. */
  caught(place: Place, thrown: unknown): void {
    if (!(thrown instanceof FieldError)) throw thrown;
    if (thrown !== ALREADY_REPORTED)
      this.error({ ...place, range: thrown.range }, thrown.code, thrown.message, thrown.fix);
  }
}
