import type { ReactElement } from "react";
import { DocumentNodeView } from "../../../definition/view.ts";
import { setRowField } from "../../../refactor/edits/rows.ts";
import { type Setting, unsetSettings } from "../../../refactor/edits/settings.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { MenuItem } from "../../ui/Menu.tsx";
import type { Diagram } from "../model/diagram.ts";
import { useCanvas } from "../state/stores.ts";

export function unsetSettingsOf({ allCards, declarations }: Diagram, id: string): Setting[] {
  const { node, layout, wiring } = allCards.get(id) ?? {};
  const { type, shape } = layout ?? {};
  return type && shape
    ? unsetSettings(new DocumentNodeView(node!, type, declarations, wiring?.feeding), type, shape)
    : [];
}

/** For a menu: each variable that a node could set. Choosing one adds its row, with the value that it has anyway. */
export function SettingItems({ node }: { node: string }): ReactElement[] {
  const diagram = useCanvas((canvas) => canvas.diagram);
  return unsetSettingsOf(diagram, node).map(({ variable, graph }) => {
    const { name, type } = variable;
    const value = diagram.declarations.startingValueOf(variable);
    return (
      <MenuItem
        key={name}
        onSelect={() => editGraph(`Set ${name}`, (scope) => setRowField(scope, node, name, "value", value))}
      >
        {name} <span className="soft">{graph?.for === undefined ? type : `${type}, of ${graph.name}`}</span>
      </MenuItem>
    );
  });
}
