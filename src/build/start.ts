/** The ways to start a program, with the types that a built graph brings. */
import type { RuntimeOptions } from "../runtime/engine/options.ts";
import type { Program } from "../runtime/engine/program.ts";
import { createRuntime as startRuntime, type Runtime } from "../runtime/engine/runtime.ts";
import type { BuiltProgram, GraphTypes, TypedOptions, TypedRuntime } from "./graph-types.ts";

/** A program that is hot reloaded, and so needs to know of its runtimes. */
export interface ReloadingProgram extends Program {
  started?(runtime: Runtime): void;
}

/** Starts a program's server side, from the beginning or from `options.snapshot`. */
export function createRuntime<Loaded extends Program>(
  program: Loaded,
  options?: Loaded extends BuiltProgram<infer Graph> ? TypedOptions<Graph["server"]> : RuntimeOptions,
): Loaded extends BuiltProgram<infer Graph extends GraphTypes> ? TypedRuntime<Graph["server"]> : Runtime;
export function createRuntime(program: ReloadingProgram, options?: object): Runtime {
  const runtime = startRuntime(program, options);
  program.started?.(runtime);
  return runtime;
}
