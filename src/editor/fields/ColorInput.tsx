import { type ReactElement, useState } from "react";
import { fromHost } from "../../runtime/values/host.ts";
import { plainText } from "../editing/literals.ts";
import type { InputProps } from "./input-props.ts";

function fullColor(value: unknown): string | undefined {
  return fromHost("color", value) as string | undefined;
}

/** A swatch that opens the system's picker, and the hex code, whose last two digits of eight are the opacity. */
export function ColorInput({ spec, value, label, invalid, onChange }: InputProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const color = fullColor(value) ?? "#000000ff";
  const alpha = color.slice(7);
  const type = (text: string): void => {
    setDraft(text);
    if (text !== "") onChange(fullColor(`#${text}`) ? `#${text}` : text);
  };
  return (
    <div className="input field-box" data-invalid={invalid || undefined}>
      <input
        className="code"
        aria-label={label}
        aria-invalid={invalid}
        placeholder={spec.optional ? "auto" : "#rrggbb"}
        spellCheck={false}
        value={draft ?? plainText(value)}
        onChange={({ target }) => type(target.value)}
        onBlur={() => {
          if (draft === "") onChange(undefined);
          setDraft(undefined);
        }}
      />
      <input
        type="color"
        aria-label={`Pick ${label}`}
        value={color.slice(0, 7)}
        // An opacity of zero is dropped, since the picked colour would be invisible.
        onChange={({ target }) => onChange(target.value + (alpha === "ff" || alpha === "00" ? "" : alpha))}
      />
    </div>
  );
}
