import { toMicros } from "../../../runtime/values/time.ts";
import { readNumber } from "../../editing/literals.ts";

/** "4.25" up to a minute, and "2:04.25" from then on. */
export function clockText(micros: number): string {
  const hundredths = Math.round(micros / 10_000);
  const minutes = Math.floor(hundredths / 6000);
  const seconds = ((hundredths % 6000) / 100).toFixed(2);
  return minutes > 0 ? `${minutes}:${seconds.padStart(5, "0")}` : seconds;
}

/** The microseconds that a clock's text, or a duration, spells. */
export function readClock(text: string): number | undefined {
  const [, minutes = "0", rest = text] = /^\s*(\d+):(.*)$/.exec(text) ?? [];
  const seconds = readNumber(rest, "s");
  return seconds === undefined || seconds < 0 ? undefined : toMicros(Number(minutes) * 60 + seconds);
}
