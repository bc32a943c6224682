import {
  ALREADY_REPORTED,
  type Diagnostic,
  FieldError,
  isError,
  type Place,
  type Subject,
} from "../../document/diagnostics.ts";
import type { NameLocation } from "../../document/name-ids.ts";

export const MOST_KEPT = 1000;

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

  badName(place: Place, name: string, message: string): void {
    this.add({
      severity: "error",
      code: "bad-name",
      ...place,
      message,
      fix: "Rename it.",
      subject: { kind: "name", name },
    });
  }

  warn(place: Place, code: string, message: string, fix?: string, subject?: Subject): void {
    this.add({ severity: "warning", code, ...place, message, fix, subject });
  }

  /**
   * Reports a FieldError, whose subject is spelt `at` some place. Anything else is our mistake, not the designer's, and
   * is thrown on.
   */
  caught(place: Place, thrown: unknown, at?: NameLocation): void {
    if (!(thrown instanceof FieldError)) throw thrown;
    if (thrown === ALREADY_REPORTED) return;
    const { code, range, message, fix } = thrown;
    const subject = thrown.subject && { ...thrown.subject, at: at && { ...thrown.subject.at, ...at } };
    this.add({ severity: "error", code, ...place, range, message, fix, subject });
  }
}
