import { type ActionCalls, actionOf, type ActionRun } from "../../runtime/game/action-calls.ts";
import type { Replacements } from "./methods.ts";

/** A call of an action that waits: its name, whose it is, and how many such calls are older. It outlasts saves and edits. */
export type CallAddress = [name: string, of: string | null, index: number];

export function nameAndOwner({ slot, signal }: ActionRun): [name: string, of: string | null] {
  return [actionOf(slot.node).name, (slot.instance.self ?? signal.who)?.id ?? null];
}

const LEAST_BETWEEN_TIDYINGS = 1000;

/** Finds the calls that the game has yet to end, in a time that does not grow with the crowd. */
export class PendingCalls {
  /** May hold calls that have ended. */
  private readonly alike = new Map<string, ActionRun[]>();
  private addsUntilTidy = 0;

  constructor(
    readonly calls: ActionCalls,
    replacements: Replacements,
  ) {
    this.tidy();
    replacements.method(calls, "call", (call) => (run: ActionRun, resumed: boolean) => {
      if (this.addsUntilTidy-- === 0) this.tidy();
      this.add(run);
      call(run, resumed);
    });
  }

  addressOf(run: ActionRun): CallAddress {
    const address = nameAndOwner(run);
    return [...address, this.oldestFirst(address).indexOf(run)];
  }

  find([name, of, index]: CallAddress): ActionRun | undefined {
    return this.oldestFirst([name, of])[index];
  }

  private tidy(): void {
    const pending = this.calls.pending();
    this.alike.clear();
    for (const run of pending) this.add(run);
    this.addsUntilTidy = pending.length + LEAST_BETWEEN_TIDYINGS;
  }

  private add(run: ActionRun): void {
    const key = JSON.stringify(nameAndOwner(run));
    const runs = this.alike.get(key);
    if (runs) runs.push(run);
    else this.alike.set(key, [run]);
  }

  private oldestFirst(address: readonly unknown[]): ActionRun[] {
    const key = JSON.stringify(address);
    const runs = [...new Set(this.alike.get(key))].filter((run) => this.calls.isPending(run));
    this.alike.set(key, runs);
    return runs.sort((a, b) => a.place - b.place);
  }
}
