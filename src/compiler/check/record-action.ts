/** Records an action's exits and results, and the places in its stand-in that must be named as they are. */
import type { Declarations } from "../../document/declarations.ts";
import { type NameId, nameIds, type Path } from "../../document/name-ids.ts";
import type { ActionDocument } from "../../document/schema.ts";
import { meaningOf, type ReferenceList } from "./references.ts";

export function recordAction(
  references: ReferenceList,
  declarations: Declarations,
  action: ActionDocument,
  path: Path,
): void {
  const id = declarations.idOf(action);
  for (const [i, exit] of (action.exits ?? []).entries())
    references.add({ path: [...path, "exits", i] }, exit, meaningOf("exit", nameIds.exit(id, i)), true);
  for (const [i, result] of Object.keys(action.returns ?? {}).entries())
    references.add(
      { path: [...path, "returns", result], isKey: true },
      result,
      meaningOf("result", nameIds.result(id, i)),
      true,
    );

  const standIn = declarations.subgraphs.get(action.standIn as string);
  if (!standIn) return;
  const graph = declarations.index.indexOf("graph", standIn)!;
  /** A use that means two things makes a rename of either reach both. */
  const tie = (at: Path, name: string, kind: string, own: NameId, meant: NameId | undefined): void =>
    references.add(
      { path: ["graphs", graph, "nodes", ...at, "id"] },
      name,
      meaningOf(kind, ...(meant ? [meant, own] : [])),
    );
  for (const [n, { id: name, type, rows = [] }] of (standIn.nodes ?? []).entries()) {
    if (type !== "input" && type !== "output") continue;
    const node = nameIds.node(graph, n);
    if (type === "output") tie([n], name, "exit", node, declarations.exitOf(action, name));
    for (const [r, row] of rows.entries()) {
      const meant = type === "input" ? declarations.argumentOf(action, row.id) : declarations.resultOf(action, row.id);
      tie([n, "rows", r], row.id, type === "input" ? "argument" : "result", nameIds.row(node, r), meant);
    }
  }
}
