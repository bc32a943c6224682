import { NONE } from "./program.ts";

/**
 * Ends one branch of a signal. It is not an Error, because a graph can fault on every tick and a stack trace would
 * cost more than the tick.
 */
export class Fault {
  constructor(
    readonly message: string,
    /** NONE blames the node that is running. */
    readonly node = NONE,
  ) {}
}

/** Thrown by a trace listener to stop the engine where it stands. The runtime can then be read, but not run. */
export class Interrupt extends Error {}

export function fail(message: string, node?: number): never {
  // oxlint-disable-next-line typescript/only-throw-error
  throw new Fault(message, node);
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Fault || thrown instanceof Error ? thrown.message : String(thrown);
}
