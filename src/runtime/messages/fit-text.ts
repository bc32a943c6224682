/** Makes computed text fit a message, since it may be whatever a player typed. */
import { characters } from "../values/characters.ts";
import { type HostValue, isList } from "../values/types.ts";
import { type ArgumentValues, isStandard } from "./arguments.ts";
import { MessageError } from "./format/error.ts";
import { encodeUtf8 } from "./format/utf8.ts";

/** The arguments of a message that players read. Those of a declared message are data, and are never cut. */
export function proseArguments(message: string): string[] {
  return isStandard(message) ? ["text", "format", "params", "hints"] : [];
}

/** Neither a zero character nor half of a surrogate pair can travel in every profile. */
function sendable(text: string): string {
  // oxlint-disable-next-line no-control-regex
  return text.replace(/[\0\ud800-\udfff]/gu, "\ufffd");
}

/** As many whole characters as fit in this many bytes of UTF-8. */
function cut(text: string, bytes: number): string {
  return characters(text.slice(0, bytes + 2))
    .filter((character) => (bytes -= encodeUtf8(sendable(character)).length) >= 0)
    .join("");
}

function mapTexts(value: HostValue, change: (text: string) => string): HostValue {
  return typeof value === "string"
    ? change(value)
    : isList(value)
      ? value.map((item) => mapTexts(item, change))
      : value;
}

/**
 * Calls `send` with the values. While it throws that they are too long, it is called again with the longest of the
 * texts under `names` cut shorter. `send` must change nothing when it throws.
 */
export function sendFitted<Values extends object>(
  values: Values,
  names: readonly string[],
  send: (values: Values) => void,
): void {
  for (let tried = values as ArgumentValues; ;) {
    try {
      return send(tried as Values);
    } catch (thrown) {
      if (!(thrown instanceof MessageError)) throw thrown;
      const given = names.filter((name) => name in tried);
      const texts = given.flatMap((name) => tried[name] as string | string[]);
      let change = sendable;
      if (texts.every((text) => text === sendable(text))) {
        const sizes = texts.map((text) => encodeUtf8(text).length);
        const size = sizes.reduce((a, b) => Math.max(a, b), 0);
        if (!thrown.excessBytes || size === 0) throw thrown;
        // By half at most, so that two long texts share the room.
        const longest = texts[sizes.indexOf(size)]!;
        const shorter = cut(longest, Math.max(size - thrown.excessBytes, size >> 1));
        change = (text) => (text === longest ? shorter : text);
      }
      tried = { ...tried, ...Object.fromEntries(given.map((name) => [name, mapTexts(tried[name]!, change)])) };
    }
  }
}
