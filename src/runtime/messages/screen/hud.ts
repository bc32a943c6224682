import { characters } from "../../values/characters.ts";
import { same } from "../../values/types.ts";
import {
  type FieldsOf,
  HUD_CHANNELS,
  HUD_EFFECT,
  type Rgba,
  type StandardFields,
  unpackColor,
} from "../format/fields.ts";
import { encodeUtf8 } from "../format/utf8.ts";

export interface HudText extends Omit<StandardFields["HudMsg"], `${string}Packed`> {
  at: number;
  /** How long it stays. */
  seconds: number;
}

/** Neighbouring characters of one colour. */
export interface HudSpan {
  text: string;
  color: Rgba;
  /** The typewriter has not reached it. It takes up room, and its colour is the black that Source draws additively. */
  hidden: boolean;
}

export interface HudSample {
  channel: number;
  /** For `placeHud`. */
  x: number;
  y: number;
  lines: HudSpan[][];
}

const BLACK: Rgba = [0, 0, 0, 0];
/** Dota 2's HudMsg carries no times. */
const UNTIMED_HUD = { fadeIn: 0.1, fadeOut: 0.2, holdTime: 3, fxTime: 0.25 } as const;

/** The list with one channel overwritten. Empty text clears the channel. */
export function withHudText(texts: readonly HudText[], fields: FieldsOf<"HudMsg">, at: number): HudText[] {
  const { x = 0, y = 0, effect = 0, text = "" } = fields;
  const {
    fadeIn = 0,
    fadeOut = 0,
    holdTime = 0,
    fxTime = 0,
  } = (fields.fadeIn ?? fields.fadeOut ?? fields.holdTime) === undefined ? UNTIMED_HUD : fields;
  const channel = ((fields.channel ?? 0) >>> 0) % HUD_CHANNELS;
  const others = texts.filter((other) => other.channel !== channel);
  if (text === "" || effect < 0 || effect > HUD_EFFECT.TYPEWRITER) return others;
  const color1 = fields.color1 ?? unpackColor(fields.color1Packed);
  const color2 = fields.color2 ?? unpackColor(fields.color2Packed);
  const seconds = fadeIn * (effect === HUD_EFFECT.TYPEWRITER ? encodeUtf8(text).length : 1) + holdTime + fadeOut;
  return [...others, { at, seconds, channel, x, y, color1, color2, effect, fadeIn, fadeOut, holdTime, fxTime, text }];
}

function mix(from: Rgba, to: Rgba, amount: number, faded: number): Rgba {
  const channel = (i: 0 | 1 | 2): number => (from[i] * (255 - amount) + to[i] * amount) >> 8;
  return [channel(0), channel(1), channel(2), 255 - faded];
}

/** `part / whole` on a scale of 0 to 255. */
function outOf255(part: number, whole: number): number {
  return Math.max(0, Math.min(255, Math.trunc((255 * part) / whole)));
}

/** Source's flicker is switched off, so effect 1 draws like effect 0. */
function fadingLines({ color1, fadeIn, fadeOut, holdTime, text }: HudText, age: number): HudSpan[][] {
  const late = age - fadeIn - holdTime;
  const faded = age < fadeIn ? outOf255(fadeIn - age, fadeIn) : late > 0 ? outOf255(late, fadeOut) : 0;
  return text.split("\n").map((line) => [{ text: line, color: mix(color1, BLACK, faded, faded), hidden: false }]);
}

function typedLines({ color1, color2, fadeIn, fadeOut, holdTime, fxTime, text }: HudText, age: number): HudSpan[][] {
  const lines = text.split("\n").map(characters);
  const late = age - fadeIn * (lines.flat().length + lines.length - 1) - holdTime;
  const faded = late > 0 && fadeOut > 0 ? outOf255(late, fadeOut) : 0;
  const colorAt = (shownFor: number): Rgba => {
    if (shownFor < 0) return mix(BLACK, BLACK, 0, faded);
    if (late > 0 || shownFor >= fxTime) return mix(color1, BLACK, faded, faded);
    return mix(color1, color2, Math.max(0, Math.trunc(254.5 - (255 * shownFor) / fxTime)), faded);
  };
  let typed = 0;
  return lines.map((line) => {
    const spans: HudSpan[] = [];
    for (const character of line) {
      const shownFor = age - ++typed * fadeIn;
      const span = { text: character, color: colorAt(shownFor), hidden: shownFor < 0 };
      const last = spans[spans.length - 1];
      if (last?.hidden === span.hidden && same(last.color, span.color)) last.text += character;
      else spans.push(span);
    }
    return spans;
  });
}

export function sampleHud(texts: readonly HudText[], now: number): HudSample[] {
  return texts
    .filter(({ at, seconds }) => now >= at && now - at <= seconds)
    .map((text) => ({
      channel: text.channel,
      x: text.x,
      y: text.y,
      lines: (text.effect === HUD_EFFECT.TYPEWRITER ? typedLines : fadingLines)(text, now - text.at),
    }));
}

/**
 * The pixel at which HUD text starts along one axis. Across, `size` is the line's width and `blockSize` the widest
 * line's; down, both are the height of all the lines.
 */
export function placeHud(position: number, screenSize: number, size: number, blockSize = size): number {
  const start = Math.trunc(
    position === -1
      ? (screenSize - size) / 2
      : position < 0
        ? (1 + position) * screenSize - blockSize
        : position * screenSize,
  );
  return start + size > screenSize ? screenSize - size : Math.max(0, start);
}
