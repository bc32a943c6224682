import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { nameIds } from "../../../document/name-ids.ts";
import { removeRow, shiftRow } from "../../../refactor/edits/rows.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { NameInput } from "../../fields/NameInput.tsx";
import { useView } from "../../stores/view.ts";
import { IconButton } from "../../ui/Button.tsx";
import type { Card } from "../model/diagram.ts";
import { currentDiagram } from "../state/stores.ts";

export function RowControls({ card: { id, node, layout }, row }: { card: Card; row: string }): ReactElement {
  const graph = useView((view) => view.graph);
  const label = layout.type?.rows?.label ?? "row";
  const index = node.rows!.findIndex((other) => other.id === row);
  const nameId = nameIds.row(nameIds.node(graph, currentDiagram().graph.nodes!.indexOf(node)), index);
  const shift = (step: -1 | 1): void => editGraph(`Move ${label}`, (scope) => shiftRow(scope, id, row, step));
  const remove = (): void => editGraph(`Remove ${label}`, (scope) => removeRow(scope, id, row));
  return (
    <div className="hstack">
      <span className="soft row-name-label">name</span>
      <NameInput id={nameId} name={row} label={`Name of ${label}`} />
      <IconButton icon={ArrowUp} label="Move up" onClick={() => shift(-1)} />
      <IconButton icon={ArrowDown} label="Move down" onClick={() => shift(1)} />
      <IconButton icon={Trash2} label={`Remove ${label}`} onClick={remove} />
    </div>
  );
}
