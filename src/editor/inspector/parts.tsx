import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import type { FieldSpec } from "../../runtime/definition/ports.ts";
import type { NameId } from "../../runtime/document/edits/usages/declared.ts";
import { rename } from "../project/rename.ts";
import { setDraft, useDrafts } from "../stores/drafts.ts";
import { typingGesture } from "../stores/gesture.ts";
import { Tooltip } from "../ui/Tooltip.tsx";

/** Help text, with `code` set as code. */
export function Help({ text }: { text: string }): ReactElement {
  return <>{text.split("`").map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part))}</>;
}

export function Header({
  icon,
  title,
  help,
  children,
}: {
  icon: ReactNode;
  title: string;
  help: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div>
      <div className="hstack inspector-header">
        {icon}
        <h2 className="grow clip">{title}</h2>
        {children}
      </div>
      <p className="soft inspector-help">
        <Help text={help} />
      </p>
    </div>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="inspector-section" role="group" aria-label={title}>
      <div className="hstack">
        <h3 className="heading grow">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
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
          <span className="clip">{label}</span>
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

interface ProseProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly placeholder: string;
  readonly onChange: (text: string | undefined, gesture: string) => void;
}

export function Prose({ label, value = "", placeholder, onChange }: ProseProps): ReactElement {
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

/** Renames on Enter or on leaving, and every use follows. A name that is refused stays, with the reason, until Escape. */
export function NameInput({
  id,
  name,
  label,
  takesFocus,
}: {
  id: NameId;
  name: string;
  label: string;
  takesFocus?: boolean;
}): ReactElement {
  const key = `${id} ${name}`;
  const draft = useDrafts((drafts) => drafts[key]);
  const [refusal, setRefusal] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // After a menu or dialog that has just closed has handed the focus back.
    const timer = setTimeout(() => takesFocus && input.current?.select(), 20);
    return () => clearTimeout(timer);
  }, [takesFocus, id]);
  const finish = (text: string | undefined): void => {
    const reason = text === undefined || text.trim() === name ? undefined : rename(id, text.trim());
    setRefusal(reason);
    if (reason === undefined) setDraft(key, undefined);
  };
  return (
    <div className="name-field grow">
      <input
        ref={input}
        className="input code name-input"
        aria-label={label}
        aria-invalid={refusal !== undefined && draft !== undefined}
        spellCheck={false}
        value={draft ?? name}
        onChange={({ target }) => setDraft(key, target.value)}
        onBlur={() => finish(useDrafts.getState()[key])}
        onKeyDown={(event) => {
          if (event.key === "Enter") finish(draft);
          if (event.key === "Escape") finish(undefined);
        }}
      />
      {draft !== undefined && refusal && <p role="alert">{refusal}</p>}
    </div>
  );
}

/** Keeps the file free of keys that say nothing. */
export function setOrDelete<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  key: Key,
  value: Holder[Key] | undefined,
): void {
  if (value === undefined) delete holder[key];
  else holder[key] = value;
}
