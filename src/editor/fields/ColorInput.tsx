import type { ReactElement } from "react";
import { fromHost } from "../../runtime/values/host.ts";
import type { InputProps } from "./input-props.ts";
import { useTyping } from "./use-typing.ts";

function fullColor(value: unknown): string | undefined {
  return fromHost("color", value) as string | undefined;
}

/** A swatch that opens the system's picker, and the hex code, whose last two digits of eight are the opacity. */
export function ColorInput(props: InputProps): ReactElement {
  const { spec, value, label, onChange } = props;
  const { input, invalid, finish } = useTyping(props, "a hex colour", (text) =>
    [text.trim(), `#${text.trim()}`].find(fullColor),
  );
  const color = fullColor(value) ?? "#000000ff";
  const alpha = color.slice(7);

  return (
    <div className="input field-box" data-invalid={invalid || undefined}>
      <input
        {...input}
        className="code"
        placeholder={spec.optional ? "auto" : "#rrggbb"}
        onKeyDown={({ key }) => key === "Enter" && finish()}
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
