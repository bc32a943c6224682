import type { KeyboardEvent, ReactElement } from "react";
import { isUnfinishedNumber, readNumber, tidy } from "../editing/literals.ts";
import type { InputProps } from "./input-props.ts";
import { useTyping } from "./use-typing.ts";

/** Typing something that is no number turns the field into an expression, where it can be one. Arrow keys step. */
export function NumberInput(props: InputProps): ReactElement {
  const { spec, value, onChange } = props;
  const {
    input,
    text = "",
    invalid,
    finish,
  } = useTyping(props, "a number", (typed) => {
    const canBeExpression = spec.mode !== "literal" && !isUnfinishedNumber(typed, spec.unit);
    return readNumber(typed, spec.unit) ?? (canBeExpression ? { expr: typed } : undefined);
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") finish();
    if ((event.key !== "ArrowUp" && event.key !== "ArrowDown") || typeof value !== "number") return;
    event.preventDefault();
    const fine = spec.type !== "int" && (spec.unit === "s" || (spec.max ?? Infinity) <= 2);
    const step = (fine ? 0.1 : 1) * (event.shiftKey ? 10 : 1) * (event.key === "ArrowUp" ? 1 : -1);
    finish();
    onChange(Math.min(spec.max ?? Infinity, Math.max(spec.min ?? -Infinity, tidy(value + step))));
  };
  return (
    <label className="input field-box" data-invalid={invalid || undefined}>
      <input {...input} placeholder={spec.optional ? "auto" : undefined} inputMode="decimal" onKeyDown={onKeyDown} />
      {spec.unit && !/[^\d\s.,+-]/.test(text) && <span className="soft">{spec.unit}</span>}
    </label>
  );
}
