import type { ReactElement } from "react";
import type { CuewireDocument } from "../../../document/schema.ts";
import { NameInput } from "../../fields/NameInput.tsx";
import { edit, useDocument } from "../../stores/document.ts";

/** Why a prop cannot take this id. An id is plain text wherever it is used, so one that is in use is left alone. */
function refuseId(
  { scene, graphs, variables, scenarios }: CuewireDocument,
  index: number,
  id: string,
): string | undefined {
  const props = scene?.props ?? [];
  const old = props[index]!.id;
  if (id === "") return "A prop needs a name.";
  if (props.some((prop) => prop.id === id)) return `There is already a prop "${id}".`;
  const spells = (value: unknown): boolean =>
    typeof value === "string"
      ? value === old || value.includes(`"${old}"`) || value.includes(`'${old}'`)
      : typeof value === "object" && value !== null && Object.values(value).some(spells);
  const node = graphs.flatMap(({ nodes = [] }) => nodes).find(({ fields, rows }) => spells([fields, rows]));
  const scenario = scenarios?.find(({ inputs, expect }) => spells([inputs, expect]));
  if (node) return `The node ${node.id} names "${old}". Change that first.`;
  if (scenario) return `The test "${scenario.name}" names "${old}". Change that first.`;
  if (spells([props.map(({ values }) => values), variables?.map(({ value }) => value)]))
    return `A variable or another prop names "${old}". Change that first.`;
  return undefined;
}

export function PropName({ index, id }: { index: number; id: string }): ReactElement {
  const apply = (name: string): string | undefined => {
    const reason = refuseId(useDocument.getState().document, index, name);
    if (reason === undefined) edit(`Rename to ${name}`, ({ scene }) => void (scene!.props![index]!.id = name));
    return reason;
  };
  return <NameInput id={`prop ${index}`} name={id} label="Prop name" apply={apply} />;
}
