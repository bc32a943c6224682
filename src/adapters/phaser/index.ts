export type { Art, EffectMakers, HostOptions } from "../shared/index.ts";
export type { PhaserObject } from "./engine.ts";
export { PhaserHost } from "./phaser-host.ts";
