/** The ten standard messages, as the values that are on the wire. */

export type Rgba = readonly [r: number, g: number, b: number, a: number];
export type KeyValue = readonly [key: string, value: string];

export type FieldData = boolean | number | string | null | readonly FieldData[];
export type MessageFields = Record<string, FieldData>;

/** A message as a client takes it. `key` tells one lasting Fade from another. */
export type Message = { name: string; fields: MessageFields; key: string | null };

export const FADE = { IN: 1, OUT: 2, MODULATE: 4, STAYOUT: 8, PURGE: 16 } as const;
/** Fade times count these, not milliseconds. */
export const FADE_UNITS_PER_SECOND = 512;
export const HUD_EFFECT = { FADE: 0, FLICKER: 1, TYPEWRITER: 2 } as const;
export const HUD_CHANNELS = 6;
export const SHAKE = { START: 0, STOP: 1, AMPLITUDE: 2, FREQUENCY: 3, RUMBLE_ONLY: 4, NO_RUMBLE: 5 } as const;
export const TEXT_DESTINATION = { NOTIFY: 1, CONSOLE: 2, CHAT: 3, CENTER: 4 } as const;
export const RUMBLE = {
  STOP: 1,
  LOOP: 2,
  RESTART: 4,
  UPDATE_SCALE: 8,
  ONLY_ONE: 16,
  RANDOM_AMPLITUDE: 32,
  INITIAL_SCALE: 64,
} as const;

/** Dota 2 has the `…Packed` colours in place of the others. `chat`, `textAllChat` and `show` are 0 or 1. */
export interface StandardFields {
  Fade: { duration: number; holdTime: number; flags: number; color: Rgba; colorPacked: number };
  HudMsg: {
    channel: number;
    x: number;
    y: number;
    color1: Rgba;
    color2: Rgba;
    color1Packed: number;
    color2Packed: number;
    effect: number;
    fadeIn: number;
    fadeOut: number;
    holdTime: number;
    fxTime: number;
    text: string;
  };
  Shake: { command: number; amplitude: number; frequency: number; duration: number };
  SayText: { client: number; text: string; chat: number; textAllChat: number };
  SayText2: { client: number; chat: number; format: string; params: readonly string[]; textAllChat: number };
  TextMsg: { dest: number; format: string; params: readonly string[] };
  HintText: { text: string };
  KeyHintText: { hints: readonly string[] };
  Rumble: { index: number; data: number; flags: number };
  VGUIMenu: { name: string; show: number; keys: readonly KeyValue[] };
}

export type MessageName = keyof StandardFields;

/** Any field can be absent, for protobuf leaves out what was not set. */
export type FieldsOf<Name extends MessageName> = Partial<StandardFields[Name]>;

/** Red is the lowest byte. */
export function packColor([r, g, b, a]: Rgba): number {
  return (r | (g << 8) | (b << 16) | (a << 24)) >>> 0;
}

export function unpackColor(packed = 0): Rgba {
  return [packed & 255, (packed >>> 8) & 255, (packed >>> 16) & 255, packed >>> 24];
}
