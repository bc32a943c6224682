/** The ways to start a program, with the types that a built graph brings. */
import type { Client } from "./client/client.ts";
import { checkOptions, OPTION_TYPES } from "./engine/option-checks.ts";
import type { Program } from "./engine/program.ts";
import { createRuntime as startRuntime, type Runtime } from "./engine/runtime.ts";
import type { ClientOf, LocalOptionsOf, OptionsOf, RuntimeOf, ServerOf } from "./graph-types.ts";
import { checkNetworkOptions } from "./net/options.ts";
import { type ClientOptions, RemoteClient } from "./net/remote-client.ts";
import { Server } from "./net/server.ts";

/** A program that is hot reloaded, and so needs to know of its runtimes. */
export interface ReloadingProgram extends Program {
  started?(runtime: Runtime): void;
}

/** Starts a program for a single-player game, from the beginning or from `options.snapshot`. */
export function createRuntime<Loaded extends Program>(
  program: Loaded,
  options?: LocalOptionsOf<Loaded>,
): RuntimeOf<Loaded>;
export function createRuntime(program: ReloadingProgram, options?: object): Runtime {
  checkOptions(options, OPTION_TYPES, "createRuntime");
  const runtime = startRuntime(program, options);
  program.started?.(runtime);
  return runtime;
}

/** Starts a program's server side, for a game with remote players. */
export function createServer<Loaded extends Program>(program: Loaded, options?: OptionsOf<Loaded>): ServerOf<Loaded>;
export function createServer(program: Program, options?: object): Server {
  checkNetworkOptions(options, "createServer");
  return new Server(program, options);
}

/** Starts a program's client side, for one remote player. */
export function createClient<Loaded extends Pick<Program, "client">>(
  program: Loaded,
  options?: OptionsOf<Loaded, "client", ClientOptions>,
): ClientOf<Loaded>;
export function createClient(program: Pick<Program, "client">, options?: object): Client {
  checkNetworkOptions(options, "createClient");
  return new RemoteClient(program, options);
}
