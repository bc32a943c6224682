import { localClient } from "../../runtime/client/local-client.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { ActionCalls } from "../../runtime/game/action-calls.ts";
import { sendMessage } from "../../runtime/messaging.ts";
import { refuse } from "../../runtime/net/bytes.ts";
import { NOWHERE } from "./game-state.ts";
import { type AnyFunction, type Method, runtimesOf } from "./methods.ts";
import type { CallAddress, FindPending } from "./pending-calls.ts";

/** Gives a runtime an input, as it is written in a recording. Throws if the runtime refuses it. */
export function makeCall(runtime: Runtime, method: Method, args: readonly unknown[], findPending: FindPending): void {
  if (method === "sendMessage") return void (sendMessage as AnyFunction)(runtime, ...args);
  const path = method.split(".");
  const name = path.pop()!;
  if (name === "finish" || name === "fail") {
    const calls = runtimesOf(runtime)[path.length]?.engine.actionCalls as ActionCalls | undefined;
    const run = calls && findPending(calls, args as CallAddress);
    // As in a game, an ending that comes late is ignored.
    return run && calls[name](run, (args[3] ?? undefined) as never, (args[4] ?? undefined) as never);
  }
  const client = path.length > 0 ? localClient(runtime) : undefined;
  const owner = [runtime, client, client?.runtime][path.length];
  const found: unknown = (owner && Reflect.get(owner, name)) ?? refuse(`This graph cannot take ${method}.`);
  Reflect.apply(found as AnyFunction, owner, name === "connect" ? [args[0], NOWHERE, args[1]] : args);
}
