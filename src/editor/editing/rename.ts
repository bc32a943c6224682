import { CompileError } from "../../document/diagnostics.ts";
import type { NameId } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { EditRefused } from "../../refactor/edits/scope.ts";
import { applyRenaming, planRename } from "../../refactor/names/rename.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { useLive } from "../stores/live.ts";
import { selectNodes, useView } from "../stores/view.ts";

/** Renames something, and every use of it, as one undo step. Returns the reason if it cannot. */
export function rename(id: NameId, name: string): string | undefined {
  const { document } = useDocument.getState();
  const { graph, nodes: selected } = useView.getState();
  try {
    const renaming = planRename(document, useAnalysis.getState().library, id, name);
    edit(`Rename to ${name}`, (draft) => applyRenaming(draft, renaming));
  } catch (thrown) {
    if (thrown instanceof EditRefused || thrown instanceof CompileError) return thrown.message;
    throw thrown;
  }
  const renamed = useDocument.getState().document;
  const stillSelected = (document.graphs[graph]?.nodes ?? []).flatMap((node, i) =>
    selected.has(node.id) ? [renamed.graphs[graph]!.nodes![i]!.id] : [],
  );
  if (stillSelected.some((node) => !selected.has(node))) selectNodes(stillSelected);
  moveBreakpoints(document, renamed);
  return undefined;
}

function moveBreakpoints(before: CuewireDocument, after: CuewireDocument): void {
  const { breakpoints } = useLive.getState();
  if (breakpoints.size === 0) return;
  const [oldKeys, newKeys] = [before, after].map(({ graphs }) =>
    graphs.flatMap(({ name, nodes = [] }) => nodes.map(({ id }) => `${name}/${id}`)),
  ) as [string[], string[]];
  useLive.setState({
    breakpoints: new Map(
      Array.from(breakpoints, ([key, condition]) => [newKeys[oldKeys.indexOf(key)] ?? key, condition]),
    ),
  });
}
