import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import type { RowsSpec } from "../../definition/ports.ts";
import type { Shape } from "../../definition/shape.ts";
import { nameIds } from "../../document/name-ids.ts";
import type { NodeDocument } from "../../document/schema.ts";
import { addRow, removeRow, shiftRow } from "../../refactor/edits/rows.ts";
import { own } from "../../runtime/values/types.ts";
import { SettingItems, unsetSettingsOf } from "../canvas/overlays/SettingItems.tsx";
import { useCanvas } from "../canvas/state/stores.ts";
import { editGraph } from "../editing/edit-graph.ts";
import { NameInput } from "../fields/NameInput.tsx";
import { NodeField } from "../fields/NodeField.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { Menu } from "../ui/Menu.tsx";
import { Section } from "./Section.tsx";

interface NodeRowsProps {
  readonly graph: number;
  readonly index: number;
  readonly node: NodeDocument;
  readonly rows: RowsSpec;
  readonly shape: Shape;
  readonly sources: ReadonlyMap<string, string>;
}

export function NodeRows({
  graph,
  index,
  node,
  rows: { label, fields },
  shape,
  sources,
}: NodeRowsProps): ReactElement | null {
  const { id, rows = [] } = node;
  const canSetMore = useCanvas(({ diagram }) => unsetSettingsOf(diagram, id).length > 0);
  const remove = (row: string): void => editGraph(`Remove ${label}`, (scope) => removeRow(scope, id, row));
  const shift = (row: string, step: -1 | 1): void =>
    editGraph(`Move ${label}`, (scope) => shiftRow(scope, id, row, step));

  if (shape.fixedRows) {
    const strays = rows.filter((row) => !shape.rowFields.has(row.id));
    if (shape.rowFields.size + strays.length === 0 && !canSetMore) return null;
    const addSetting = canSetMore && (
      <Menu trigger={<IconButton icon={Plus} label="Add setting" />}>
        <SettingItems node={id} />
      </Menu>
    );
    return (
      <Section title={`${label}s`} action={addSetting}>
        {Array.from(shape.rowFields, ([name, { field, spec, row }]) => (
          <NodeField
            key={name}
            label={name}
            place={{ graph, node: id, field, row: name }}
            spec={spec}
            value={own(row, field)}
            source={sources.get(name)}
            onReset={shape.settings?.has(name) ? () => remove(name) : undefined}
          />
        ))}
        {strays.map((row, i) => (
          <Button key={i} icon={X} onClick={() => remove(row.id)}>
            Remove “{row.id}”
          </Button>
        ))}
      </Section>
    );
  }
  const add = (
    <IconButton
      icon={Plus}
      label={`Add ${label}`}
      onClick={() => editGraph(`Add ${label}`, (scope) => void addRow(scope, id))}
    />
  );
  return (
    <Section title={`${label}s`} action={add}>
      {rows.map((row, r) => (
        <div key={r} className="inspector-row" role="group" aria-label={`${label} ${row.id}`}>
          <div className="inspector-row-head">
            <NameInput id={nameIds.row(nameIds.node(graph, index), r)} name={row.id} label={`Name of ${label}`} />
            <IconButton icon={ArrowUp} label="Move up" disabled={r === 0} onClick={() => shift(row.id, -1)} />
            <IconButton
              icon={ArrowDown}
              label="Move down"
              disabled={r === rows.length - 1}
              onClick={() => shift(row.id, 1)}
            />
            <IconButton icon={X} label={`Remove ${label}`} onClick={() => remove(row.id)} />
          </div>
          {Object.entries(fields).map(([field, spec]) => {
            const computed = shape.rowFields.get(row.id);
            const isComputed = computed?.field === field;
            return (
              <NodeField
                key={field}
                place={{ graph, node: id, field, row: row.id }}
                spec={isComputed ? computed.spec : spec}
                value={own(row, field)}
                source={isComputed ? sources.get(row.id) : undefined}
              />
            );
          })}
        </div>
      ))}
    </Section>
  );
}
