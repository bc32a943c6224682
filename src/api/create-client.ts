import type { Client } from "../runtime/client/client.ts";
import type { Program } from "../runtime/engine/program.ts";
import type { ClientOf, OptionsOf } from "../runtime/graph-types.ts";
import { checkNetworkOptions } from "../runtime/net/options.ts";
import { type ClientOptions, RemoteClient } from "../runtime/net/remote-client.ts";
import { compile } from "./compile.ts";

/** Starts a program's client side. It can compile the graphs that it fetches, if they use only the standard nodes. */
export function createClient<Loaded extends Pick<Program, "client">>(
  program: Loaded,
  options?: OptionsOf<Loaded, "client", ClientOptions>,
): ClientOf<Loaded>;
export function createClient(program: Pick<Program, "client">, options?: object): Client {
  checkNetworkOptions(options, "createClient");
  return new RemoteClient(program, { compile, ...options });
}
