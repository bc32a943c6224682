import { ArrowDown, ArrowUp, RotateCcw, Trash2, Unplug } from "lucide-react";
import type { KeyboardEvent, ReactElement } from "react";
import { removeRow, shiftRow } from "../../../runtime/document/edits/rows.ts";
import { disconnect } from "../../../runtime/document/edits/wires.ts";
import { own } from "../../../runtime/values/types.ts";
import { FieldEditor } from "../../fields/FieldEditor.tsx";
import { useFieldProblem } from "../../fields/place.ts";
import { setField } from "../../fields/set-field.ts";
import { useView } from "../../stores/view.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { ToneIcon } from "../../ui/ToneIcon.tsx";
import { editGraph } from "../edit-graph.ts";
import { leaveOverlay } from "../focus.ts";
import { describeProblem } from "../problems.ts";
import { BODY_PADDING, HEADER_HEIGHT, LINE_HEIGHT, type Slot } from "../scene/face.ts";
import type { Card } from "../scene/scene.ts";
import { useCanvas } from "../stores.ts";
import { Floating, isCompleting } from "./Floating.tsx";

/** What is typed is in the document at once, so Enter has only to close. */
function onKeyDown(event: KeyboardEvent): void {
  const element = event.target as HTMLElement;
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || isCompleting()) return;
  if (!event.currentTarget.contains(element) || !element.matches("input, textarea, select, [contenteditable]")) return;
  event.preventDefault();
  leaveOverlay();
}

/** Edits one field or one row, over its line on the card. */
export function LineEditor({ node, field, row }: { node: string; field?: string; row?: string }): ReactElement | null {
  const card = useCanvas(({ scene }) => scene.cards.get(node));
  if (!card?.face.shape) return null;
  const { lines, shape, type } = card.face;
  const index = lines.findIndex((line) => line.row === row && (row !== undefined || line.slot?.field === field));
  const spec = row === undefined ? shape.fields.get(field!) : undefined;
  // An advanced field leaves the face when it is cleared.
  const main = lines[index]?.slot ?? (spec && { field: field!, spec, given: undefined });
  const rowDocument = card.node.rows?.find(({ id }) => id === row);
  const others = Object.entries(rowDocument && type?.rows ? type.rows.fields : {})
    .filter(([name]) => name !== main?.field)
    .map(([name, other]): Slot => ({ field: name, row, spec: other, given: own(rowDocument, name) }));
  const top = card.y + HEADER_HEIGHT + BODY_PADDING + (index < 0 ? lines.length - 1 : index) * LINE_HEIGHT;
  return (
    <Floating
      at={[card.x, top]}
      label={`Edit ${row ?? field}`}
      className="line-editor vstack"
      onKeyDownCapture={onKeyDown}
    >
      {main && (
        <div data-first>
          <SlotEditor card={card} slot={main} label={row ?? main.field} />
        </div>
      )}
      {others.map((slot) => (
        <SlotEditor key={slot.field} card={card} slot={slot} label={slot.field} />
      ))}
      {row !== undefined && rowDocument && !shape.fixedRows && (
        <RowControls node={node} row={row} label={type!.rows!.label} />
      )}
    </Floating>
  );
}

function SlotEditor({ card, slot, label }: { card: Card; slot: Slot; label: string }): ReactElement {
  const { field, row, spec, given, source } = slot;
  const graph = useView((view) => view.graph);
  const place = { graph, node: card.id, field, row };
  const problem = useFieldProblem(place);
  const unwire = (): void =>
    editGraph("Remove wire", (scope) => disconnect(scope.graph, `${card.id}.${row ?? field}`, "input"));
  return (
    <div className="slot-editor">
      <span className="slot-editor-name clip">{label}</span>
      {source === undefined ? (
        <FieldEditor
          spec={spec}
          value={given}
          place={place}
          label={label}
          onChange={(value, gesture) => setField(place, value, gesture)}
        />
      ) : (
        <Button icon={Unplug} onClick={unwire}>
          <span className="clip">Unwire from {source}</span>
        </Button>
      )}
      {given !== undefined && (spec.default !== undefined || spec.optional) && (
        <IconButton icon={RotateCcw} label="Reset to default" onClick={() => setField(place, undefined)} />
      )}
      <p className={problem ? "hstack" : "soft"}>
        {problem && <ToneIcon tone={problem.severity} />}
        {problem ? describeProblem(problem) : spec.help.replaceAll("`", "")}
      </p>
    </div>
  );
}

function RowControls({ node, row, label }: { node: string; row: string; label: string }): ReactElement {
  const shift = (step: -1 | 1): void => editGraph(`Move ${label}`, (scope) => shiftRow(scope, node, row, step));
  const remove = (): void => {
    leaveOverlay();
    editGraph(`Remove ${label}`, (scope) => removeRow(scope, node, row));
  };
  return (
    <div className="hstack">
      <span className="grow clip soft">
        {label} {row}
      </span>
      <IconButton icon={ArrowUp} label="Move up" onClick={() => shift(-1)} />
      <IconButton icon={ArrowDown} label="Move down" onClick={() => shift(1)} />
      <IconButton icon={Trash2} label={`Remove ${label}`} onClick={remove} />
    </div>
  );
}
