/** The public names of playback that need no compiler. */
export * from "./assets.ts";
export type { Client } from "./client.ts";
export type { ClientOptions, ClientSnapshot } from "./client-options.ts";
export type { ConnectOptions } from "./connection.ts";
export { type EffectFields, type EffectRecord, isEffect, type PlayedEffect } from "./effects.ts";
export type { EntityState } from "./entity-view.ts";
export { EVENT_FLAGS } from "./flags.ts";
export type { GameWorld, Trace, TraceOptions } from "./game-world.ts";
export { localClient } from "./local.ts";
export type { Transport } from "./outlet.ts";
export type { Server } from "./server.ts";
export type { EventArguments } from "./table.ts";
export type { TrafficCall, TrafficFate, TrafficListener } from "./traffic.ts";
