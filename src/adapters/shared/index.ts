/** `cuewire/flat`: what a 2D game needs, whatever its engine. */
export type { Rect } from "./flat/tile-painter.ts";
export { FlatHost, type HostOptions } from "./game/flat-host.ts";
export type { Appearance, FlatEngine, FlatObject } from "./game/images.ts";
export type { EffectMakers, EffectObject } from "./game/own-effects.ts";
export type { Art } from "./game/picture.ts";
