import type { ReactElement, ReactNode } from "react";
import type { FieldSpec } from "../../definition/ports.ts";
import { Tooltip } from "../ui/Tooltip.tsx";

/** Help text, with `code` set as code. */
export function Help({ text }: { text: string }): ReactElement {
  return <>{text.split("`").map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</>;
}

/** A label and its input. */
export function Property({
  label,
  help,
  action,
  children,
}: {
  label: string;
  help?: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="property">
      <div className="hstack property-label">
        <Tooltip
          text={
            help && (
              <>
                <b>{label}</b>: <Help text={help} />
              </>
            )
          }
        >
          <span className="property-name">
            {label.split(/(?=[A-Z])/).flatMap((word, i) => [word, <wbr key={i} />])}
          </span>
        </Tooltip>
        {action}
      </div>
      {children}
    </div>
  );
}

/** For FieldEditor, where a setting is not a node's field. */
export function setting(type: FieldSpec["type"], choices?: readonly string[]): FieldSpec {
  return { type, choices, mode: "literal", help: "" };
}

/** For choosing a type, which may be one of the file's enums or tables. */
export const TYPE_SETTING: FieldSpec = { ...setting("text"), refers: "type" };

interface TextPropertyProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly placeholder: string;
  readonly onChange: (text: string | undefined, gesture: string) => void;
}

export function TextProperty({ label, value = "", placeholder, onChange }: TextPropertyProps): ReactElement {
  return (
    <Property label={label.toLowerCase()}>
      <textarea
        className="input"
        rows={1}
        aria-label={label}
        placeholder={placeholder}
        value={value}
        onChange={({ target }) => onChange(target.value || undefined, typingGesture(label))}
      />
    </Property>
  );
}

/** Sets a key, or deletes it for undefined. */
export function setOrDelete<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  value: Holder[Key] | undefined,
): void {
  if (value === undefined) delete holder[key];
  else holder[key] = value;
}

let visits = 0;

document.addEventListener("focusin", () => visits++);

/** For `edit`: everything typed into one field, until the focus moves on, is one undo step. */
export function typingGesture(field: string): string {
  return `typing ${field} ${visits}`;
}
