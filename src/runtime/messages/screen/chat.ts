// oxlint-disable no-control-regex
import type { Rgba } from "../format/fields.ts";

const STYLES = ["normal", "old", "playerName", "location", "achievement", "custom"] as const;

/** A stretch of a chat line. The game chooses the colour of each style; `color` is one that the text gave itself. */
export interface ChatSpan {
  text: string;
  style: (typeof STYLES)[number];
  color: Rgba | null;
}

/** Splits a line at its colour codes: bytes 1 to 6 choose a style, 7 leads RRGGBB and 8 leads RRGGBBAA. */
export function chatSpans(line: string): ChatSpan[] {
  const spans: ChatSpan[] = [];
  const parts = line.replace(/\n$/, "").split(/(\x07[\da-f]{6}|\x08[\da-f]{8}|[\x01-\x08])/i);
  for (let i = 0; i < parts.length; i += 2) {
    const code = parts[i - 1] ?? "";
    const byte = (at: number): number => parseInt(code.slice(at, at + 2) || "ff", 16);
    const color: Rgba | null = code.length > 1 ? [byte(1), byte(3), byte(5), byte(7)] : null;
    if (parts[i]) spans.push({ text: parts[i]!, style: STYLES[code.charCodeAt(0) - 1] ?? "normal", color });
  }
  return spans;
}

/** Text that cannot change the colour of a chat line. */
export function withoutColorCodes(text: string): string {
  return text.replace(/[\x01-\x08]/g, " ");
}

/** Source builds a line in a buffer of fixed size too. Without one, a format could repeat a long param many times. */
const LONGEST_FORMATTED = 32_768;

/** Puts the params in place of `%s1` to `%s4`. One that would take the text past its limit is left out. */
export function formatText(format: string, params: readonly string[]): string {
  let room = LONGEST_FORMATTED - format.length;
  return format.replace(/%s([1-4])/g, (_, number: string) => {
    const param = params[Number(number) - 1] ?? "";
    return (room -= param.length) < 0 ? "" : param;
  });
}
