/** The records that a client outputs for effects. Times are seconds, and colours are `#rrggbbaa`. */
import type { Output } from "../engine/options.ts";
import type { Color, Vec3 } from "../values/types.ts";
import type { PARTICLE_STYLES, SOUND_CHANNELS } from "../world/assets.ts";

export interface Placed {
  position: Vec3;
  /** The effect moves with `entity`. */
  follow: boolean;
  /** With `follow`: how far it is from the entity's position. */
  offset?: Vec3;
}

/** Each standard effect's own fields, by its name. */
export interface EffectFields {
  sound: Omit<Placed, "position"> & {
    sound: string;
    /** Null is heard everywhere. */
    position: Vec3 | null;
    /** On any but `auto`, a sound cuts off the last one with the same entity and channel. */
    channel: (typeof SOUND_CHANNELS)[number];
    volume: number;
    /** 100 is normal. */
    pitch: number;
    /** It is silent from 1000 / attenuation units away. */
    attenuation: number;
    loop: boolean;
  };
  particles: Placed & {
    style: (typeof PARTICLE_STYLES)[number];
    /** Zero is all round. A trail runs from `position` to `position + direction`. */
    direction: Vec3;
    count: number;
    scale: number;
    /** Null leaves it to the style. */
    color: Color | null;
    /** It gives off `count` particles a second until it is stopped. */
    lasting: boolean;
  };
  sprite: Placed & { sprite: string; size: number; color: Color; velocity: Vec3; life: number; lasting: boolean };
  beam: Placed & {
    /** A ring lies flat around `position`, and grows to `radius` over its life. */
    shape: "line" | "ring";
    end: Vec3;
    /** The far end stays on this entity. */
    endEntity: string | null;
    radius: number;
    width: number;
    noise: number;
    color: Color;
    life: number;
    lasting: boolean;
  };
  tracer: { position: Vec3; end: Vec3; speed: number; color: Color };
  /** With `follow`, an entity light. */
  light: Placed & { radius: number; color: Color; life: number; lasting: boolean };
  decal: { position: Vec3; normal: Vec3; decal: string; size: number };
  tempModel: {
    position: Vec3;
    model: string;
    velocity: Vec3;
    count: number;
    /** Up to this much speed is added to each, in any direction. */
    scatter: number;
    life: number;
    /** Played on a bounce, unless empty. */
    bounceSound: string;
  };
  viewAnimation: { animation: string };
  /** Degrees of pitch, yaw and roll, which wear off. A negative pitch kicks up. */
  kick: { angles: Vec3 };
  /** At the weapon of `entity`. */
  muzzleFlash: { size: number; color: Color };
}

export type EffectName = keyof EffectFields;
export type EffectAction = "play" | "retune" | "stop";

/** The keys that every record has, and the fields that every effect node has. An effect's own cannot be called so. */
export const RESERVED_FIELDS: ReadonlySet<string> = /* @__PURE__ */ new Set([
  "at",
  "kind",
  "client",
  "name",
  "action",
  "key",
  "entity",
  "delay",
  "to",
  "players",
  "reliable",
  "__proto__",
]);

export interface EffectHeader<Name extends string = string, Action = EffectAction> extends Output {
  kind: "effect";
  client: string;
  name: Name;
  action: Action;
  /** Set on a lasting effect, which is on until a `stop` or another `play` with the same key. */
  key: string | null;
  /** The entity that it follows or belongs to. */
  entity: string | null;
}

export type PlayedEffect<Name extends EffectName = EffectName> = {
  [Each in Name]: EffectHeader<Each, "play"> & EffectFields[Each];
}[Name];

/** With no key, it means the sounds playing with this entity and channel, and this `sound` if one is given. */
export type SoundMatch = Partial<Pick<EffectFields["sound"], "channel" | "sound">>;

export type RetunedSound = EffectHeader<"sound", "retune"> & SoundMatch & { volume: number; pitch: number };
export type StoppedEffect = EffectHeader<EffectName, "stop"> & SoundMatch;

/** A game's own effects have the same header, under names of their own. */
export type EffectRecord = PlayedEffect | RetunedSound | StoppedEffect;

export function isEffect(output: Output): output is EffectRecord {
  return output.kind === "effect";
}
