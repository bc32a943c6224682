/** The calls by which a game gives input, and the objects that have them. */
import { localClient } from "../../runtime/client/local-client.ts";
import type { Runtime } from "../../runtime/engine/runtime.ts";

export const RUNTIME_METHODS = ["emit", "set", "move", "add", "remove", "tag", "enterLevel"] as const;
export const SERVER_METHODS = ["connect", "disconnect", "receive", "shareEntities", "precache", "playEvent"] as const;
export const CLIENT_METHODS = ["tick", "emit", "raise", "playEvent", "cancelEvents", "see"] as const;
/** Their first arguments are a CallAddress. */
export const ENDINGS = ["finish", "fail"] as const;

type Each<Names extends readonly string[], Prefix extends string = ""> = `${Prefix}${Names[number]}`;

export type Method =
  | Each<typeof RUNTIME_METHODS, "" | "client.runtime.">
  | Each<typeof SERVER_METHODS>
  | Each<typeof CLIENT_METHODS, "client.">
  | Each<typeof ENDINGS, "" | "client.">
  | "sendMessage"
  /** Its argument says whether it is the client's. */
  | "whenIdle";

const METHODS = new Set<string>([
  ...[...RUNTIME_METHODS, ...SERVER_METHODS, ...ENDINGS, "sendMessage", "whenIdle"],
  ...[...CLIENT_METHODS, ...ENDINGS].map((name) => `client.${name}`),
  ...RUNTIME_METHODS.map((name) => `client.runtime.${name}`),
]);

export function isMethod(name: string): name is Method {
  return METHODS.has(name);
}

/** The game's runtime, and in a single-player game with effects, that of its client graphs. */
export function runtimesOf(runtime: Runtime): Runtime[] {
  const client = localClient(runtime);
  return client ? [runtime, client.runtime] : [runtime];
}

export type AnyFunction = (...args: unknown[]) => unknown;

/** Puts other functions in the place of objects' methods, and can put them all back. */
export class Replacements {
  private readonly undo: (() => void)[] = [];

  /** `make` is given the method as it was, bound to its object. */
  method(owner: object, name: string, make: (original: AnyFunction) => (...args: never[]) => unknown): void {
    this.property(owner, name, make((Reflect.get(owner, name) as AnyFunction).bind(owner)));
  }

  property(owner: object, name: string, value: unknown): void {
    const before: unknown = Reflect.get(owner, name);
    Reflect.set(owner, name, value);
    // Deleting a property would make its object slow from then on.
    this.undo.push(() => Reflect.set(owner, name, before));
  }

  restore(): void {
    while (this.undo.length > 0) this.undo.pop()!();
  }
}
