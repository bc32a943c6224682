/** The conflicts that a merge has left in a file, and git's own markers. */
import type { Diagnostic } from "./diagnostics.ts";
import type { Conflict, CuewireDocument } from "./schema.ts";

export const CHOICES = ["mine", "theirs", "both"] as const;

export type ConflictChoice = (typeof CHOICES)[number];

/** Such as `Mine: wait now waits 5 s, was 3 s. Theirs: removed wait (wait 3 s).` */
function sidesText({ mine, theirs }: Conflict): string {
  return `Mine: ${mine.changes.join("; ")}. Theirs: ${theirs.changes.join("; ")}.`;
}

/** Each is an error until it is settled. */
export function conflictErrors({ conflicts = [] }: Pick<CuewireDocument, "conflicts">): Diagnostic[] {
  return conflicts.map((conflict, i) => {
    const { level, graph, node, text } = conflict;
    return {
      severity: "error",
      code: "conflict",
      ...(graph === undefined ? { path: `conflicts[${i}]` } : { level, graph, node }),
      message: `Conflict ${i + 1}: ${text} ${sidesText(conflict)}`,
      fix: `Settle it in the editor's Changes tab, or with "cuewire settle".`,
    };
  });
}
