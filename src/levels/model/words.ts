import type { LevelValue } from "./level.ts";

/** In lower case, without digits or punctuation: "PlayerStart_2" is "player" and "start". */
export function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu)?.map((word) => word.toLowerCase()) ?? [];
}

/** Whether a property that is used as a mark says yes. */
export function isOn(value: LevelValue): boolean {
  return typeof value === "string" ? !/^(false|0|no|none|)$/i.test(value) : Boolean(value);
}
