import type { ReactElement } from "react";
import { isList, itemType, type ValueType } from "../../runtime/values/types.ts";
import { plainText, templateBegunIn } from "../editing/literals.ts";
import { ColorInput } from "./ColorInput.tsx";
import type { InputProps } from "./input-props.ts";
import { ListInput } from "./ListInput.tsx";
import { NamePicker } from "./NamePicker.tsx";
import { NumberInput } from "./NumberInput.tsx";
import { SoundInput } from "./SoundInput.tsx";
import { useDataTypes } from "./use-data-types.ts";
import { VectorInput } from "./VectorInput.tsx";

/** The input that suits a field's type. For a field that takes any type, the type of its value decides. */
export function LiteralInput(given: InputProps): ReactElement {
  const data = useDataTypes();
  const choices = given.spec.refers === "type" ? data.typeNames : data.of(given.spec.type)?.names;
  const props = choices ? { ...given, spec: { ...given.spec, choices } } : given;
  const { spec, value } = props;
  const type = spec.type === "any" ? typeToEdit(value) : spec.type;
  if (type === "list" || itemType(type)) return <ListInput {...props} Member={LiteralInput} />;
  if (spec.choices) return <ChoiceInput {...props} />;
  if (spec.refers === "sound") return <SoundInput {...props} />;
  // An entity's id is typed, since a node such as Spawn makes up a new one.
  if (spec.refers && spec.refers !== "entity" && spec.type === "text") return <NamePicker {...props} />;
  if (type === "bool") return <BoolInput {...props} />;
  if (type === "color") return <ColorInput {...props} />;
  if (type === "vec3") return <VectorInput {...props} />;
  return type === "text" || type === "entity" ? <TextInput {...props} /> : <NumberInput {...props} />;
}

function typeToEdit(value: InputProps["value"]): ValueType | "list" {
  return isList(value) ? "list" : typeof value === "string" ? "text" : typeof value === "boolean" ? "bool" : "float";
}

function BoolInput({ value, label, invalid, onChange }: InputProps): ReactElement {
  const checked = value === true || (typeof value === "number" && value >= 0.5);
  return (
    <label className="field-check">
      <input
        type="checkbox"
        aria-label={label}
        aria-invalid={invalid}
        checked={checked}
        onChange={() => onChange(!checked)}
      />
      <span className="soft" aria-hidden>
        {checked ? "yes" : "no"}
      </span>
    </label>
  );
}

function ChoiceInput({ spec, value, label, invalid, onChange }: InputProps): ReactElement {
  const chosen = plainText(value);
  return (
    <select
      className="input"
      aria-label={label}
      aria-invalid={invalid}
      value={chosen}
      onChange={({ target }) => onChange(target.value)}
    >
      {!spec.choices!.includes(chosen) && <option disabled>{chosen}</option>}
      {spec.choices!.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );
}

/** A text area, because an input would drop the line breaks of what it is given. Shift+Enter adds one. */
function TextInput({ spec, value, label, invalid, onChange }: InputProps): ReactElement {
  const isEntity = spec.type === "entity";
  const shown = plainText(value ?? undefined);
  const change = (text: string): void => {
    const expr = spec.mode === "literal" ? undefined : templateBegunIn(text, shown);
    onChange(isEntity ? text || null : expr ? { expr } : text);
  };
  return (
    <textarea
      className="input field-text"
      rows={1}
      aria-label={label}
      aria-invalid={invalid}
      placeholder={isEntity ? "none" : undefined}
      spellCheck={false}
      value={shown}
      onChange={({ target }) => change(target.value)}
      onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && event.preventDefault()}
    />
  );
}
