import "./debugger.css";
import { type ReactElement, useState } from "react";
import { roundedText } from "../../definition/explain.ts";
import { sentType } from "../../runtime/values/data.ts";
import { fromHost, mustBe } from "../../runtime/values/host.ts";
import { type HostValue, isList, type ValueType } from "../../runtime/values/types.ts";
import { useDataTypes } from "../fields/use-data-types.ts";
import { currentMoment } from "../session/session.ts";
import { notify } from "../stores/notices.ts";

const MOST_MEMBERS = 200;

interface ValueInputProps {
  readonly label: string;
  readonly type: ValueType;
  readonly value: HostValue;
  /** Without it, the value can only be read. */
  readonly onCommit?: (value: HostValue) => void;
}

function textOf(value: HostValue, inList = false): string {
  if (typeof value === "number") return roundedText(value, 6);
  if (!isList(value)) return inList ? JSON.stringify(value) : String(value);
  const members =
    value
      .slice(0, MOST_MEMBERS)
      .map((member) => textOf(member, true))
      .join(", ") + (value.length > MOST_MEMBERS ? ", …" : "");
  return inList ? `[${members}]` : members;
}

/** What was typed, as a value if it spells one, and otherwise as it stands. */
function parse(text: string, type: ValueType): HostValue {
  if (type === "text" || type === "color") return text;
  if (type === "int" || type === "float") return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
  try {
    return JSON.parse(`[${text}]`) as HostValue;
  } catch {
    return sentType(type) === "text[]" || type === "entity[]" ? text.split(",").map((member) => member.trim()) : text;
  }
}

/** The ids of the first entities, players before others. */
function entityChoices(chosen: HostValue): string[] {
  const world = currentMoment()?.game.server.engine.world;
  const ids = new Set(world?.tagged("player").map(({ id }) => id));
  for (const id of world?.entities.keys() ?? []) if (ids.add(id).size >= MOST_MEMBERS) break;
  return [...(typeof chosen === "string" ? ids.add(chosen) : ids)];
}

/** A live value. Typing changes it only on Enter or on leaving, so that the game never sees half a number. */
export function ValueInput({ label, type, value, onCommit }: ValueInputProps): ReactElement {
  const [draft, setDraft] = useState<string>();
  const ids = useDataTypes().get(type)?.names;
  if (type === "bool")
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        disabled={!onCommit}
        onChange={(event) => onCommit?.(event.target.checked)}
      />
    );
  if (type === "entity" || ids)
    return (
      <select
        className="input"
        data-choices={ids && true}
        aria-label={label}
        value={(value as string | null) ?? ""}
        disabled={!onCommit}
        onChange={(event) => onCommit?.(event.target.value || null)}
      >
        {!ids && <option value="">none</option>}
        {(ids ?? entityChoices(value)).map((id) => (
          <option key={id} value={id}>
            {id}
          </option>
        ))}
      </select>
    );
  const commit = (): void => {
    if (draft === undefined) return;
    const typed = parse(draft, type);
    if (fromHost(type, typed, currentMoment()?.game.server.engine.world.find) === undefined)
      notify(`${label} ${mustBe(type, typed)}.`, { tone: "warning", id: "input" });
    else onCommit?.(typed);
    setDraft(undefined);
  };
  return (
    <input
      className="input code value-input"
      title={textOf(value)}
      aria-label={label}
      data-type={type}
      autoComplete="off"
      spellCheck={false}
      readOnly={!onCommit}
      value={draft ?? textOf(value)}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === "Enter") commit();
        else if (key === "Escape") setDraft(undefined);
      }}
    />
  );
}
