/** Every place at which a runtime calls its game. The recorder listens at them, and the player answers. */
import { logIfWrong } from "../../runtime/engine/engine.ts";
import type { ActionCall, Output } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";
import type { ActionCalls, ActionRun } from "../../runtime/game/action-calls.ts";
import { Server } from "../../runtime/net/server.ts";
import { own } from "../../runtime/values/types.ts";
import type { WorldOptions } from "../../runtime/world/game-world.ts";
import { type AnyFunction, type Replacements, runtimesOf } from "./methods.ts";
import { nameAndOwner } from "./pending-calls.ts";
import { hashKey } from "./steps.ts";

export const WORLD_QUESTIONS = ["trace", "lineOfSight", "inEarshot", "viewHeight", "bounds", "modelIndex"] as const;
/** Whether a server has room for a client's packet, which can depend on the real clock. */
export const ROOM_FOR_PACKET = "server.admit";

/** Each is given the game's own function as `call`. */
export interface Interceptor {
  /** It plays the game's part, so a recorder listens to it, and not in its place. */
  readonly isGame?: boolean;
  /** `name` is a query's, or one of the world's with "world." before it. */
  answer(name: string, args: unknown, call: () => unknown): unknown;
  /** For code that may give inputs. */
  reply(key: number, call: () => unknown): unknown;
  output(output: Output, call: () => void): void;
}

/** The game's own function or object, by what has been put in its place. */
const originals = new WeakMap<object, unknown>();

function inPlaceOf<Option extends object | undefined>(original: Option, replacement: Option): Option {
  if (replacement) originals.set(replacement, original);
  return replacement;
}

/** The names on both sides, since a game gives one object for both. */
export function declared({ server, client }: Program, kind: "actions" | "queries"): string[] {
  return [...server.tables[kind], ...client.tables[kind]].map(({ name }) => name);
}

/** The options as the game gave them. A hot reload copies them from an engine that may have been intercepted. */
export function gameOptions({ engine }: Runtime): WorldOptions {
  const entries = Object.entries(engine.options) as [string, object][];
  return Object.fromEntries(entries.map(([name, option]) => [name, originals.get(option) ?? option]));
}

/** It looks each function up when it is called, since a game may add or change them at any time. */
function wrapEach<Functions extends object>(
  functions: Functions | undefined,
  names: readonly string[],
  wrap: (name: string, find: () => AnyFunction) => unknown,
  find: (name: string) => unknown = (name) => own(functions as Record<string, unknown>, name),
): Functions | undefined {
  const properties = names.map((name): [string, PropertyDescriptor] => {
    const wrapped = wrap(name, () => find(name) as AnyFunction);
    return [name, { enumerable: true, get: () => find(name) && wrapped }];
  });
  return functions && inPlaceOf(functions, Object.defineProperties({}, Object.fromEntries(properties)) as Functions);
}

export function intercept(game: Runtime, interceptor: Interceptor, replacements: Replacements): void {
  const { whole } = game.engine;
  for (const runtime of runtimesOf(game)) {
    const { engine } = runtime;
    const given = gameOptions(runtime);
    const { actions, queries, world, onOutput = logIfWrong } = given;
    const options: WorldOptions = {
      ...given,
      actions: wrapEach(actions, declared(whole, "actions"), (name, find) => (args: object, call: ActionCall) => {
        const key = hashKey([name, args, call.self ?? null, call.who, call.resumed ?? false]);
        return interceptor.reply(key, () => find()(args, call));
      }),
      queries: wrapEach(
        queries,
        declared(whole, "queries"),
        (name, find) => (args: object) => interceptor.answer(name, args, () => find()(args)),
      ),
      world: wrapEach(
        world,
        WORLD_QUESTIONS,
        (name, find) =>
          (...args: unknown[]) =>
            interceptor.answer(`world.${name}`, args, () => find().apply(world, args)),
        (name) => world && Reflect.get(world, name),
      ),
    };
    // A client's outputs go through its server's.
    if (runtime === game)
      options.onOutput = inPlaceOf(onOutput, (output) => interceptor.output(output, () => onOutput(output)));
    if (interceptor.isGame) for (const option of Object.values(options)) originals.delete(option as object);
    Object.assign(engine, { options: given });
    replacements.property(engine, "options", options);
    const calls = engine.actionCalls as ActionCalls | undefined;
    if (!calls) continue;
    replacements.method(calls, "tellCancelled", (tell) => (run: ActionRun, callbacks: unknown) => {
      interceptor.reply(hashKey(nameAndOwner(run)), () => tell(run, callbacks));
    });
  }
  if (!(game instanceof Server)) return;
  replacements.method(game.limit, "admit", (admit) => (allowance: unknown, micros: number) => {
    return interceptor.answer(ROOM_FOR_PACKET, null, () => admit(allowance, micros));
  });
}
