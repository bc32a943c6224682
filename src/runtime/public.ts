/** The public names of playback that need no compiler. */
export * from "./world/assets.ts";
export type { Client, ClientSnapshot } from "./client/client.ts";
export type { ConnectOptions, Transport } from "./net/connection.ts";
export { type EffectFields, type EffectRecord, isEffect, type PlayedEffect } from "./effects/records.ts";
export type { GameWorld, Trace, TraceOptions } from "./world/game-world.ts";
export type { Server } from "./net/server.ts";
export type { EventArguments } from "./effects/event-table.ts";
export type { TrafficCall, TrafficFate, TrafficListener } from "./net/traffic.ts";
export type { ClientOptions } from "./net/remote-client.ts";
export type { EntityState } from "./client/cues.ts";
export { EVENT_FLAGS } from "./effects/event-call.ts";
export { localClient } from "./client/local-client.ts";
