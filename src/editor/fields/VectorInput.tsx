import type { ReactElement } from "react";
import type { FieldSpec } from "../../definition/ports.ts";
import { type HostValue, isList } from "../../runtime/values/types.ts";
import type { InputProps } from "./input-props.ts";
import { NumberInput } from "./NumberInput.tsx";

const AXES = ["x", "y", "z"];
const COMPONENT: FieldSpec = { type: "float", mode: "literal", help: "" };

export function VectorInput({ spec, value, label, invalid, onChange }: InputProps): ReactElement {
  const components = AXES.map((_, i): HostValue => (isList(value) ? (value[i] ?? 0) : 0));
  return (
    <div className="field-vector">
      {AXES.map((axis, i) => (
        <div key={axis} data-axis={axis}>
          <NumberInput
            spec={{ ...COMPONENT, optional: spec.optional }}
            label={`${label} ${axis}`}
            invalid={invalid}
            value={value === undefined ? undefined : components[i]}
            onChange={(next) => onChange(components.with(i, (next as number | undefined) ?? 0))}
          />
        </div>
      ))}
    </div>
  );
}
