import type { ClientOptions } from "../client/client-options.ts";
import { Client } from "../client/client.ts";
import type { Program } from "../engine/program.ts";
import { createReceiver } from "../messages/receiver.ts";

/** Starts a program's client side, from the beginning or from `options.snapshot`. */
export function createClient(program: Pick<Program, "client">, options: ClientOptions = {}): Client {
  return new Client(program, { ...options, receiver: createReceiver });
}
