/**
 * `cuewire/runtime`: what a built graph needs, with no parser, schema or compiler. The package's build adds the
 * exports that built modules link to (scripts/behaviours-plugin.ts).
 */
export type { BuiltProgram, GraphTypes, TypedOptions, TypedRuntime } from "./build/graph-types.ts";
export { createRuntime } from "./build/start.ts";
export { defineNode } from "./runtime/definition/node.ts";
export type { Output, RuntimeOptions } from "./runtime/engine/options.ts";
export type { Program } from "./runtime/engine/program.ts";
export type { Runtime } from "./runtime/engine/runtime.ts";
export type { Snapshot } from "./runtime/engine/snapshot.ts";
export type { HostValue, Vec3 } from "./runtime/values/types.ts";
