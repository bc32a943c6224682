import { type ChangeEvent, type ComponentProps, type CompositionEvent, useState } from "react";
import type { FieldValue } from "../../document/schema.ts";
import { plainText } from "../editing/literals.ts";
import { notify } from "../stores/notices.ts";
import type { InputProps } from "./input-props.ts";

interface Typing {
  /** For the `input` element. */
  readonly input: ComponentProps<"input">;
  /** What is being typed. Undefined between edits. */
  readonly text: string | undefined;
  readonly invalid: boolean | undefined;
  /** Ends the edit, and shows the value that the file holds. */
  readonly finish: () => void;
}

/**
 * An input whose text has to be read as a value. While `read` gives undefined, the file holds the value from before
 * the typing began, never a part of what was typed. Leaving the input empty clears the field.
 */
export function useTyping(
  { value, label, invalid, onChange }: InputProps,
  noun: string,
  read: (text: string) => FieldValue | undefined,
): Typing {
  const [draft, setDraft] = useState<{ text: string; before: InputProps["value"] }>();
  const isUnread = draft !== undefined && draft.text.trim() !== "" && read(draft.text) === undefined;
  const type = (text: string, isComposing: boolean): void => {
    const before = draft ? draft.before : value;
    setDraft({ text, before });
    const next = isComposing ? value : (read(text) ?? before);
    if (next !== value) onChange(next);
  };
  const finish = (): void => {
    if (isUnread)
      notify(`"${draft.text}" is not ${noun}, so ${label} has not changed.`, { tone: "warning", id: "typing" });
    else if (draft?.text.trim() === "" && value !== undefined) onChange(undefined);
    setDraft(undefined);
  };
  const input = {
    "aria-label": label,
    "aria-invalid": invalid || isUnread,
    autoComplete: "off",
    spellCheck: false,
    value: draft?.text ?? plainText(value),
    onChange: ({ target, nativeEvent }: ChangeEvent<HTMLInputElement>) =>
      type(target.value, (nativeEvent as InputEvent).isComposing),
    onCompositionEnd: ({ currentTarget }: CompositionEvent<HTMLInputElement>) => type(currentTarget.value, false),
    onFocus: ({ target }: { target: HTMLInputElement }) => target.select(),
    onBlur: finish,
  };
  return { input, text: draft?.text, invalid: invalid || isUnread, finish };
}
