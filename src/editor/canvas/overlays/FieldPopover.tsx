import { type KeyboardEvent, type ReactElement, useEffect } from "react";
import { removeRow } from "../../../refactor/edits/rows.ts";
import { own } from "../../../runtime/values/types.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { NodeField } from "../../fields/NodeField.tsx";
import { Help } from "../../fields/Property.tsx";
import { useView } from "../../stores/view.ts";
import { BODY_PADDING, HEADER_HEIGHT, LINE_HEIGHT, type CardField } from "../model/card-layout.ts";
import type { Card } from "../model/diagram.ts";
import { leaveOverlay } from "../state/focus.ts";
import { useCanvas } from "../state/stores.ts";
import { Floating, isCompleting } from "./Floating.tsx";
import { RowControls } from "./RowControls.tsx";

/** What is typed is in the document at once, so Enter has only to close. A name is different: Enter applies it. */
const CLOSES_ON_ENTER = "input:not(.name-input), textarea, select, [contenteditable]";

function onKeyDown(event: KeyboardEvent): void {
  const element = event.target as HTMLElement;
  if (event.key !== "Enter" || event.shiftKey || isCompleting()) return;
  if (!event.currentTarget.contains(element) || !element.matches(CLOSES_ON_ENTER)) return;
  event.preventDefault();
  leaveOverlay();
}

/** Edits one field or one row, over its line on the card. */
export function FieldPopover({
  node,
  field,
  row,
}: {
  node: string;
  field?: string;
  row?: string;
}): ReactElement | null {
  const card = useCanvas(({ diagram }) => diagram.cards.get(node));
  const graph = useView((view) => view.graph);
  const { lines = [], shape, type } = card?.layout ?? {};
  const index = lines.findIndex((line) => line.row === row && (row !== undefined || line.slot?.field === field));
  const isGone = !shape || (row !== undefined && index < 0);
  useEffect(() => {
    if (isGone) leaveOverlay();
  }, [isGone]);
  if (!card || isGone) return null;

  // An advanced field loses its line on the card when it is cleared.
  const spec = row === undefined ? shape.fields.get(field!) : undefined;
  const main = lines[index]?.slot ?? (spec && { field: field!, spec, given: undefined });
  const rowDocument = card.node.rows?.find(({ id }) => id === row);
  const others = Object.entries(rowDocument && type?.rows ? type.rows.fields : {})
    .filter(([name]) => name !== main?.field)
    .map(([name, other]): CardField => ({ field: name, row, spec: other, given: own(rowDocument, name) }));
  const top = card.y + HEADER_HEIGHT + BODY_PADDING + (index < 0 ? lines.length - 1 : index) * LINE_HEIGHT;
  return (
    <Floating
      at={[card.x, top]}
      label={`Edit ${row ?? spec?.label ?? field}`}
      className="line-editor vstack"
      onKeyDownCapture={onKeyDown}
    >
      {main && (
        <div data-first>
          <SlotField graph={graph} card={card} slot={main} label={row} />
          <p className="line-help">
            <Help text={main.spec.help} />
          </p>
        </div>
      )}
      {others.map((slot) => (
        <SlotField key={slot.field} graph={graph} card={card} slot={slot} />
      ))}
      {rowDocument && !(shape.fixedRows && shape.rowFields.has(rowDocument.id)) && (
        <RowControls card={card} row={rowDocument.id} />
      )}
    </Floating>
  );
}

function SlotField({
  graph,
  card,
  slot,
  label,
}: {
  graph: number;
  card: Card;
  slot: CardField;
  label?: string;
}): ReactElement {
  const { field, row, spec, given, source } = slot;
  const isSetting = row !== undefined && card.layout.shape?.settings?.has(row);
  const remove = (): void => editGraph(`Remove ${row}`, (scope) => removeRow(scope, card.id, row!));
  return (
    <NodeField
      onReset={isSetting ? remove : undefined}
      place={{ graph, node: card.id, field, row }}
      label={label}
      spec={spec}
      value={given}
      source={source}
    />
  );
}
