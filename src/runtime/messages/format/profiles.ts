import type { MessageName } from "./fields.ts";

/** A column of the table of layouts: BitStream, or one of the two protobuf schemas. */
export type Form = "bits" | "csgo" | "dota2";

export interface Profile {
  readonly title: string;
  readonly form: Form;
  /** The longest payload. */
  readonly maxBytes: number;
  /** The longest time in a Fade, in its own units. */
  readonly maxFadeUnits: number;
  /** Messages that the game accepts and shows nothing for. */
  readonly undrawn?: readonly MessageName[];
}

/** Ours: no limit on protobuf payloads is established. */
const PROTOBUF_BYTES = 16_384;

/** CS:GO's layouts without a game's limits. */
export const DEFAULT_PROFILE: Profile = {
  title: "the protobuf profile",
  form: "csgo",
  maxBytes: PROTOBUF_BYTES,
  maxFadeUnits: 2 ** 31 - 1,
};

function game(title: string, differences?: Partial<Profile>): Profile {
  return { title, form: "bits", maxBytes: 255, maxFadeUnits: 65_535, ...differences };
}

export const PROFILES = /* @__PURE__ */ (() => ({
  protobuf: DEFAULT_PROFILE,
  csgo: game("CS:GO", { form: "csgo", maxBytes: PROTOBUF_BYTES }),
  dota2: game("Dota 2", { form: "dota2", maxBytes: PROTOBUF_BYTES }),
  css: game("Counter-Strike: Source"),
  dods: game("Day of Defeat: Source", { undrawn: ["HudMsg"] }),
  hl2: game("Half-Life 2"),
  hl2dm: game("Half-Life 2: Deathmatch"),
  l4d: game("Left 4 Dead", { undrawn: ["HudMsg"] }),
  l4d2: game("Left 4 Dead 2", { undrawn: ["HudMsg"] }),
  nucleardawn: game("Nuclear Dawn"),
  portal: game("Portal"),
  portal2: game("Portal 2", { maxBytes: 511 }),
  source2013: game("Source SDK 2013"),
  tf2: game("Team Fortress 2"),
}))();

export type Game = keyof typeof PROFILES;

/** A message names its game by its place in this list, in four bits. */
export const GAMES = /* @__PURE__ */ Object.keys(PROFILES) as Game[];
export const DEFAULT_GAME: Game = "protobuf";
