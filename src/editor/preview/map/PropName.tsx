import { type ReactElement, useState } from "react";
import type { CuewireDocument } from "../../../document/schema.ts";
import { edit, useDocument } from "../../stores/document.ts";

/** Why a prop cannot take this id. An id is plain text wherever it is used, so one that is in use is left alone. */
export function refuseId(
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
  const [draft, setDraft] = useState<string>();
  const [refusal, setRefusal] = useState<string>();
  const finish = (text = id): void => {
    const reason = text === id ? undefined : refuseId(useDocument.getState().document, index, text);
    setRefusal(reason);
    if (reason !== undefined) return;
    setDraft(undefined);
    edit(`Rename to ${text}`, ({ scene }) => void (scene!.props![index]!.id = text));
  };
  return (
    <div className="name-field grow">
      <input
        className="input code name-input"
        aria-label="Prop name"
        aria-invalid={refusal !== undefined}
        spellCheck={false}
        value={draft ?? id}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={() => finish(draft?.trim())}
        onKeyDown={({ key }) => (key === "Enter" ? finish(draft?.trim()) : key === "Escape" && finish())}
      />
      {refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}
