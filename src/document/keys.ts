/** The keys that raise events in the preview, and in a 2D game that lets Cuewire walk its player. */
import { sharedList, type Tables } from "../runtime/engine/program.ts";
import type { CuewireDocument, KeyBinding } from "./schema.ts";

/** Those that walking, ducking and looking leave free. Letters go by their place on an English keyboard. */
export const FREE_KEYS: readonly string[] = [
  ..."EFQRGTVXZBHIJKLMNOPUY1234567890".split(""),
  "Space",
  "Enter",
  "Shift",
  "Click",
  "RightClick",
];

/** For a file that lists none. */
export const USUAL_KEYS: readonly KeyBinding[] = [
  { key: "Click", event: "fire", release: "release" },
  { key: "Space", event: "fire", release: "release" },
  { key: "E", event: "use", aims: true },
];

export function keysOf({ keys }: Pick<CuewireDocument, "keys">): readonly KeyBinding[] {
  return keys ?? USUAL_KEYS;
}

/** The same, from a program's server side. */
export function keysIn(tables: Tables): readonly KeyBinding[] {
  return keysOf({ keys: sharedList<KeyBinding[]>(tables, "keys")[0] });
}

export function eventsRaisedBy(keys: readonly KeyBinding[]): string[] {
  return keys.flatMap(({ event, release }) => (release === undefined ? event : [event, release]));
}

/** The events whose target, when a player presses them, is the prop in reach. */
export function aimedEvents(keys: readonly KeyBinding[]): string[] {
  return keys.filter(({ aims }) => aims).map(({ event }) => event);
}
