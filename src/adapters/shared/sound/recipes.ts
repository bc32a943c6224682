import { seedStream, streamValue } from "../../../runtime/engine/random.ts";
import { own } from "../../../runtime/values/types.ts";
import type { SOUND_NAMES } from "../../../runtime/world/assets.ts";
import type { Layer } from "./synth.ts";

/** Notes one after another, `gap` seconds apart. */
const tune = (wave: Layer["wave"], notes: readonly number[], gap: number, seconds: number): Layer[] =>
  notes.map((hertz, i) => ({ wave, hertz, seconds, delay: i * gap, gain: 0.3 }));

const blast = (hertz: number, seconds: number): Layer[] => [
  { wave: "noise", hertz, to: hertz / 20, seconds, gain: 1.2, decay: 3 },
  { wave: "sine", hertz: hertz / 30, to: 35, seconds: seconds * 0.7, gain: 0.9, decay: 3 },
];

/** A layer that holds for a whole number of cycles, so that it loops without a click. */
const steady = (wave: Layer["wave"], hertz: number, gain: number): Layer => ({
  wave,
  hertz,
  gain,
  seconds: 2,
  decay: 0,
});

const RECIPES: Record<(typeof SOUND_NAMES)[number], readonly Layer[]> = {
  beep: [{ wave: "sine", hertz: 880, seconds: 0.16, decay: 0.6 }],
  click: [{ wave: "noise", hertz: 5000, seconds: 0.02 }, ...tune("square", [1400], 0, 0.025)],
  chime: tune("sine", [784, 988, 1175, 1568], 0.09, 0.9),
  alarm: [
    { wave: "saw", hertz: 440, to: 720, seconds: 0.5, gain: 0.22, decay: 0.1 },
    { wave: "saw", hertz: 720, to: 440, seconds: 0.5, delay: 0.5, gain: 0.22, decay: 0.1 },
  ],
  denied: tune("square", [196, 147], 0.14, 0.2),
  pickup: tune("square", [659, 880, 1319], 0.06, 0.14),
  door: [
    { wave: "saw", hertz: 55, to: 82, seconds: 0.9, gain: 0.25, decay: 0.4 },
    { wave: "noise", hertz: 1800, to: 500, seconds: 0.9, gain: 0.2, decay: 0.8 },
    { wave: "noise", hertz: 300, seconds: 0.25, delay: 0.85, gain: 0.9 },
  ],
  footstep: [{ wave: "noise", hertz: 700, to: 120, seconds: 0.11, gain: 0.6 }],
  hurt: [{ wave: "saw", hertz: 240, to: 90, seconds: 0.25 }, ...blast(1500, 0.12)],
  pistol: blast(7000, 0.28),
  shotgun: blast(4500, 0.6),
  ricochet: [
    { wave: "sine", hertz: 3400, to: 1100, seconds: 0.35, gain: 0.25 },
    { wave: "noise", hertz: 6000, seconds: 0.04 },
  ],
  impact: blast(2400, 0.12),
  shell: tune("sine", [4100, 5300, 4700], 0.012, 0.09),
  explosion: [...blast(2600, 1.8), { wave: "noise", hertz: 140, to: 50, seconds: 2.2, gain: 0.9 }],
  flashbang: blast(9000, 0.9),
  ringing: [{ wave: "sine", hertz: 3500, seconds: 4, gain: 0.12, decay: 1 }],
  hum: [steady("sine", 110, 0.25), steady("saw", 55, 0.1), steady("sine", 221, 0.1)],
  zap: [
    { wave: "saw", hertz: 2400, to: 110, seconds: 0.35 },
    { wave: "noise", hertz: 8000, to: 900, seconds: 0.25 },
  ],
  teleport: [
    { wave: "sine", hertz: 180, to: 2200, seconds: 0.6, decay: 0.7, gain: 0.3 },
    { wave: "square", hertz: 272, to: 3300, seconds: 0.7, gain: 0.12 },
  ],
  fire: [
    steady("noise", 260, 0.3),
    ...[0.13, 0.52, 0.61, 1.07, 1.38, 1.83].map((delay): Layer => ({
      wave: "noise",
      hertz: 5000,
      seconds: 0.02,
      delay,
    })),
  ],
  wind: [steady("noise", 180, 0.3), { wave: "noise", hertz: 300, to: 900, seconds: 2, gain: 0.12, decay: 0.5 }],
};

/** A name with no recipe, such as that of a game's own file, gets a blip of its own so that it is still heard. */
export function recipeFor(sound: string): readonly Layer[] {
  return own(RECIPES, sound) ?? tune("sine", [300 + 900 * streamValue(seedStream(0, sound))], 0, 0.25);
}
