import { fullNameOf, graphAt, graphsOf, type NameId, nameIds } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { refuseRenamingElsewhere } from "../../project/rename.ts";
import { EditRefused } from "../../refactor/edits/scope.ts";
import { applyRenaming, type Renaming } from "../../refactor/names/rename.ts";
import { edit, useDocument } from "../stores/document.ts";
import { type Draft, setDraft, useDrafts } from "../stores/drafts.ts";
import { useInspected } from "../stores/inspected.ts";
import { useLive } from "../stores/live.ts";
import { notify } from "../stores/notices.ts";
import { selectNodes, useView } from "../stores/view.ts";
import { findRenaming } from "./pipeline.ts";

const pending = new Map<NameId, Promise<void>>();

/** Applies the name that has been typed for something. If it is refused, the draft stays and holds the reason. */
export function applyDraft(id: NameId): Promise<void> {
  const draft = useDrafts.getState()[id];
  if (draft && !draft.refusal && !draft.isPending) pending.set(id, rename(id, draft));
  return pending.get(id) ?? Promise.resolve();
}

/** For a name that is typed somewhere other than a name field. Gives the reason if it is refused. */
export async function renameTo(id: NameId, from: string, text: string): Promise<string | undefined> {
  setDraft(id, { from, text });
  await applyDraft(id);
  const refusal = useDrafts.getState()[id]?.refusal;
  if (refusal !== undefined) setDraft(id, undefined);
  return refusal;
}

/** Applies a draft where there is no field to show a refusal in: the draft goes, and a notice gives the reason. */
export async function settleDraft(id: NameId): Promise<void> {
  await applyDraft(id);
  const { from, refusal } = useDrafts.getState()[id] ?? {};
  if (refusal === undefined) return;
  setDraft(id, undefined);
  notify(`"${from}" keeps its name. ${refusal}`, { tone: "warning" });
}

/** For whatever takes the document as the designer sees it, such as a save or an undo. */
export async function settleDrafts(): Promise<void> {
  await Promise.all(Object.keys(useDrafts.getState()).map(settleDraft));
}

async function rename(id: NameId, draft: Draft): Promise<void> {
  const name = draft.text.trim();
  if (name === draft.from) return setDraft(id, undefined);
  const asked = { ...draft, isPending: true };
  setDraft(id, asked);
  const plan = await findRenaming(id, draft.from, name).then(unlessElsewhere);
  // More typing calls it off, and so does opening another file.
  if (useDrafts.getState()[id] !== asked) return;
  if (typeof plan === "string") return setDraft(id, { ...draft, refusal: plan });
  setDraft(id, undefined);
  applyPlan(plan, name);
  const { inspected } = useInspected.getState();
  if (inspected?.kind === "tag" && id === nameIds.undeclared("tag", inspected.name))
    useInspected.setState({ inspected: { kind: "tag", name } });
}

function unlessElsewhere(plan: Renaming | string): Renaming | string {
  try {
    if (typeof plan !== "string") refuseRenamingElsewhere(useDocument.getState().document, plan);
    return plan;
  } catch (thrown) {
    if (thrown instanceof EditRefused) return thrown.message;
    throw thrown;
  }
}

/** It is one undo step, and the selection and the breakpoints follow. */
function applyPlan(renaming: Renaming, name: string): void {
  const { document } = useDocument.getState();
  const { graph, nodes: selected } = useView.getState();
  edit(`Rename to ${name}`, (draft) => applyRenaming(draft, renaming));
  const renamed = useDocument.getState().document;
  const stillSelected = (graphAt(document, graph)?.nodes ?? []).flatMap((node, i) =>
    selected.has(node.id) ? [graphAt(renamed, graph)!.nodes![i]!.id] : [],
  );
  if (stillSelected.some((node) => !selected.has(node))) selectNodes(stillSelected);
  moveBreakpoints(document, renamed);
}

function moveBreakpoints(before: CuewireDocument, after: CuewireDocument): void {
  const { breakpoints } = useLive.getState();
  if (breakpoints.size === 0) return;
  const [oldKeys, newKeys] = [before, after].map((document) =>
    graphsOf(document).flatMap((graph) => {
      const name = fullNameOf(document, graph);
      return (graph.nodes ?? []).map(({ id }) => `${name}/${id}`);
    }),
  ) as [string[], string[]];
  useLive.setState({
    breakpoints: new Map(
      Array.from(breakpoints, ([key, condition]) => [newKeys[oldKeys.indexOf(key)] ?? key, condition]),
    ),
  });
}
