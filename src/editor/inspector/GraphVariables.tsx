import { Plus, Settings2, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { declarationsIn, graphAt, nameIds } from "../../document/name-ids.ts";
import type { GraphDocument } from "../../document/schema.ts";
import { FreshNames } from "../../refactor/edits/scope.ts";
import type { HostValue } from "../../runtime/values/types.ts";
import { declare, ownerKindOf } from "../editing/declare.ts";
import { FieldEditor } from "../fields/FieldEditor.tsx";
import { NameInput } from "../fields/NameInput.tsx";
import { Help, Property } from "../fields/Property.tsx";
import { useDataTypes } from "../fields/use-data-types.ts";
import { edit, useDocument } from "../stores/document.ts";
import { inspect } from "../stores/inspected.ts";
import { IconButton } from "../ui/Button.tsx";
import { type AnyDeclaration, type Setting, settingsOf } from "./declaration-settings.ts";
import { Section } from "./Section.tsx";

/** What it means for a variable to be a graph's own. */
export function ownedHelp({ name, subgraph, for: tag }: GraphDocument): string {
  return subgraph
    ? `Each use of \`${name}\` has its own, which a row on its Subgraph node can set.`
    : `Each \`${tag ?? name}\` has its own, which a prop on the map or a Spawn can set.`;
}

/** The variables of a behaviour or a subgraph. */
export function GraphVariables({ index }: { index: number }): ReactElement | null {
  const document = useDocument((state) => state.document);
  const data = useDataTypes();
  const [added, setAdded] = useState<string>();
  const graph = graphAt(document, index);
  const variables = graph?.variables ?? [];
  if (!graph || (!ownerKindOf(graph) && variables.length === 0)) return null;
  const all = declarationsIn(document, "variable");
  const add = (): void => {
    const name = new FreshNames(all.map((variable) => variable.name)).take("setting");
    edit("Add variable", (draft) => declare(draft, "variable", name, { within: graphAt(draft, index) }));
    setAdded(name);
  };
  const remove = (at: number): void =>
    edit("Delete variable", (draft) => {
      graphAt(draft, index)!.variables!.splice(at, 1);
      if (variables.length === 1) delete graphAt(draft, index)!.variables;
    });
  return (
    <Section title="Variables" action={<IconButton icon={Plus} label="Add variable" onClick={add} />}>
      <p className="soft inspector-help">
        <Help text={ownedHelp(graph)} />
      </p>
      {variables.map((variable, at) => {
        const listed = all.indexOf(variable);
        const settings = settingsOf("variable", { item: variable, graph }, data);
        const [type, value] = ["type", "value"].map((name) => settings.find(({ label }) => label === name));
        const editorOf = (each: Setting): ReactElement => (
          <FieldEditor
            spec={each.spec}
            label={`${each.label} of ${variable.name}`}
            value={each.value as HostValue}
            onChange={(next, gesture) =>
              edit(
                `Set ${each.label}`,
                (draft) => each.write(graphAt(draft, index)!.variables![at] as AnyDeclaration, next),
                gesture,
              )
            }
          />
        );
        return (
          <div key={at} className="inspector-row" role="group" aria-label={`Variable ${variable.name}`}>
            <div className="inspector-row-head">
              <NameInput
                id={nameIds.declaration("variable", listed)}
                name={variable.name}
                label="Variable name"
                takesFocus={variable.name === added}
              />
              {editorOf(type!)}
              <IconButton
                icon={Settings2}
                label="Its help and its uses"
                onClick={() => inspect({ kind: "variable", index: listed })}
              />
              <IconButton icon={X} label="Delete variable" onClick={() => remove(at)} />
            </div>
            {value && <Property label="starts as">{editorOf(value)}</Property>}
          </div>
        );
      })}
    </Section>
  );
}
