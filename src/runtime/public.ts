/** The public names of playback that need no compiler. */
export * from "./world/assets.ts";
export type { Client } from "./client/client.ts";
export type { ClientOptions, ClientSnapshot } from "./client/client-options.ts";
export type { ConnectOptions } from "./net/connection.ts";
export { type EffectFields, type EffectRecord, isEffect, type PlayedEffect } from "./effects/records.ts";
export type { EntityState } from "./client/entity-view.ts";
export { EVENT_FLAGS } from "./effects/flags.ts";
export type { GameWorld, Trace, TraceOptions } from "./world/game-world.ts";
export { localClient } from "./local.ts";
export type { Transport } from "./effects/playback.ts";
export type { Server } from "./net/server.ts";
export type { EventArguments } from "./effects/event-table.ts";
export type { TrafficCall, TrafficFate, TrafficListener } from "./effects/traffic.ts";
