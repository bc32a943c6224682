import { type KeyboardEvent, type ReactElement, useState } from "react";
import { isUnfinishedNumber, plainText, readNumber, tidy } from "../editing/literals.ts";
import type { InputProps } from "./input-props.ts";

/** Typing something that is no number turns the field into an expression, where it can be one. Arrow keys step. */
export function NumberInput({ spec, value, label, invalid, onChange }: InputProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const type = (text: string): void => {
    setDraft(text);
    if (isUnfinishedNumber(text, spec.unit)) return;
    onChange(readNumber(text, spec.unit) ?? (spec.mode === "literal" ? text : { expr: text }));
  };
  const finish = (): void => {
    if (draft?.trim() === "" && value !== undefined) onChange(undefined);
    setDraft(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") finish();
    if ((event.key !== "ArrowUp" && event.key !== "ArrowDown") || typeof value !== "number") return;
    event.preventDefault();
    const fine = spec.type !== "int" && (spec.unit === "s" || (spec.max ?? Infinity) <= 2);
    const step = (fine ? 0.1 : 1) * (event.shiftKey ? 10 : 1) * (event.key === "ArrowUp" ? 1 : -1);
    setDraft(undefined);
    onChange(Math.min(spec.max ?? Infinity, Math.max(spec.min ?? -Infinity, tidy(value + step))));
  };
  return (
    <label className="input field-box" data-invalid={invalid || undefined}>
      <input
        aria-label={label}
        aria-invalid={invalid}
        placeholder={spec.optional ? "auto" : undefined}
        inputMode="decimal"
        autoComplete="off"
        spellCheck={false}
        value={draft ?? plainText(value)}
        onChange={(event) => type(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={finish}
        onKeyDown={onKeyDown}
      />
      {spec.unit && !/[a-z]/.test(draft ?? "") && <span className="soft">{spec.unit}</span>}
    </label>
  );
}
