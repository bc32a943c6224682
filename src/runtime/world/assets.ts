/** The names that the preview can draw or sound with no files. A game may use any others. */

export const SOUND_NAMES = [
  "beep",
  "click",
  "chime",
  "alarm",
  "denied",
  "pickup",
  "door",
  "footstep",
  "hurt",
  "pistol",
  "shotgun",
  "ricochet",
  "impact",
  "shell",
  "explosion",
  "flashbang",
  "ringing",
  "hum",
  "zap",
  "teleport",
  "fire",
  "wind",
] as const;

export const SOUND_CHANNELS = ["auto", "weapon", "voice", "item", "body", "stream", "static"] as const;
export const PARTICLE_STYLES = ["sparks", "smoke", "explosion", "blood", "trail"] as const;
export const SPRITE_NAMES = ["glow", "flare", "ring", "smoke", "fire", "star"] as const;
/** A model's index is its place here, counting from 1. */
export const MODEL_NAMES = ["shell", "shotgunShell", "debris", "splinter", "shard", "grenade"] as const;
export const DECAL_NAMES = ["bulletHole", "scorch", "blood", "crack"] as const;
export const VIEW_ANIMATIONS = ["fire", "reload", "charge", "draw", "throw", "idle"] as const;
export const MATERIAL_NAMES = ["concrete", "metal", "wood", "glass", "dirt", "tile", "flesh"] as const;
export const PROP_LOOKS = ["box", "crate", "barrel", "door", "button", "lamp", "orb", "pad", "figure"] as const;

/** By the `refers` of the fields that take them. */
export const BUILT_IN_ASSETS: Readonly<Record<string, readonly string[]>> = {
  sound: SOUND_NAMES,
  sprite: SPRITE_NAMES,
  model: MODEL_NAMES,
  decal: DECAL_NAMES,
  animation: VIEW_ANIMATIONS,
  material: MATERIAL_NAMES,
};
