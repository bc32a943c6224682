import type { ConflictChoice } from "../../document/conflicts.ts";
import type { Conflict } from "../../document/schema.ts";
import { settleConflicts } from "../../refactor/merge/settle.ts";
import { revealProblem } from "../editing/reveal.ts";
import { useSaving } from "../files/autosave.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { changeVersion } from "./comparing.ts";

export const SETTLED = "conflicts settled";

export function showConflict({ level, graph, node, text }: Conflict): void {
  revealProblem({ severity: "error", code: "conflict", message: text, level, graph, node });
}

export function settle(conflicts: readonly Conflict[], choice: ConflictChoice): void {
  const label = `Keep ${choice}${conflicts.length > 1 ? ` in ${conflicts.length} conflicts` : ""}`;
  changeVersion(label, (document) => settleConflicts(document, conflicts, choice, useAnalysis.getState().library));
  const [first] = conflicts as [Conflict];
  const copy = choice === "both" && first.both?.edits?.find(({ path }) => path.at(-2) === "nodes")?.add;
  if (copy) showConflict({ ...first, node: copy.id as string });
  if (useDocument.getState().document.conflicts) return;
  const next =
    useSaving.getState().file?.backend.place === "disk" ? " Add the files in git, and finish the merge there." : "";
  notify(`Every conflict is settled.${next}`, { id: SETTLED, tone: "success" });
}

useDocument.subscribe(({ document }) => document.conflicts && dismiss(SETTLED));
