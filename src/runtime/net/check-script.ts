import { type EventScript, eventScript, STANDARD_ARGUMENTS } from "../effects/event-table.ts";
import { isList, isValueType } from "../values/types.ts";

/** The deepest value is a list of vectors. */
function isPlain(value: unknown, depth: number): boolean {
  return isList(value) ? depth < 2 && value.every((member) => isPlain(member, depth + 1)) : !(value instanceof Object);
}

/** A downloaded script, or null if it is not one. */
export function checkScript(downloaded: EventScript | null): EventScript | null {
  if (!downloaded) return null;
  const { name, effect, fields, sent, hash } = downloaded;
  const isSound =
    typeof name === "string" &&
    fields instanceof Object &&
    Object.values(fields).every((value) => isPlain(value, 0)) &&
    isList(sent) &&
    sent.every((field) => isList(field) && typeof field[0] === "string" && isValueType(field[1]));
  if (!isSound) return null;
  return effect ? { name, effect, fields, sent, hash } : eventScript(name, sent.slice(STANDARD_ARGUMENTS.length));
}
