import type { Program } from "../../runtime/engine/program.ts";
import type { ClientOptions } from "../../runtime/playback/client-options.ts";
import type { Client } from "../../runtime/playback/client.ts";
import { createClient as createBareClient } from "../../runtime/playback/create-client.ts";
import { compile } from "../compile.ts";

/** Starts a program's client side. It can compile the graphs that it fetches, if they use only the standard nodes. */
export function createClient(program: Pick<Program, "client">, options: ClientOptions = {}): Client {
  return createBareClient(program, { compile, ...options });
}
