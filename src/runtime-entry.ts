/**
 * `cuewire/runtime`: what a built graph needs, with no parser, schema or compiler. The package's build adds the
 * exports that built modules link to (scripts/node-logic-plugin.ts).
 */
export type { BuiltClient, BuiltProgram, ClientOf, OptionsOf, RuntimeOf, ServerOf } from "./runtime/graph-types.ts";
export { createClient, createRuntime, createServer } from "./runtime/start.ts";
export { defineEffect } from "./nodes/shared/define-effect.ts";
export { defineNode } from "./definition/node.ts";
export type { ActionCall, ActionContext, Output } from "./runtime/engine/options.ts";
export type { Program } from "./runtime/engine/program.ts";
export type { Runtime } from "./runtime/engine/runtime.ts";
export { hookMessage, sendMessage } from "./runtime/messaging.ts";
export { sampleScreen } from "./runtime/messages/screen/sample.ts";
export * from "./runtime/public.ts";
export type { HostValue, Vec3 } from "./runtime/values/types.ts";
export type { RuntimeOptions } from "./runtime/net/network-playback.ts";
export type { Snapshot } from "./runtime/engine/snapshot-format.ts";
