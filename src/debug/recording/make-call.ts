import { localClient } from "../../runtime/client/local-client.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import { sendMessage } from "../../runtime/messaging.ts";
import { refuse } from "../../runtime/net/bytes.ts";
import { NOWHERE } from "./game-state.ts";
import type { AnyFunction, Method } from "./methods.ts";
import type { CallAddress, PendingCalls } from "./pending-calls.ts";

/** Gives a runtime an input, as it is written in a recording. `pending` is the server's and then the client's. Throws a refusal. */
export function makeCall(
  runtime: Runtime,
  method: Method,
  args: readonly unknown[],
  pending: readonly (PendingCalls | undefined)[] = [],
): void {
  if (method === "sendMessage") return void (sendMessage as AnyFunction)(runtime, ...args);
  const path = method.split(".");
  const name = path.pop()!;
  if (name === "finish" || name === "fail") {
    const run = pending[path.length]?.find(args as CallAddress);
    // As in a game, an ending that comes late is ignored.
    return run && pending[path.length]!.calls[name](run, args[3] as never, args[4] as never);
  }
  const client = path.length > 0 ? localClient(runtime) : undefined;
  const owner = [runtime, client, client?.runtime][path.length];
  const found: unknown = (owner && Reflect.get(owner, name)) ?? refuse(`This graph cannot take ${method}.`);
  Reflect.apply(found as AnyFunction, owner, name === "connect" ? [args[0], NOWHERE, args[1]] : args);
}
