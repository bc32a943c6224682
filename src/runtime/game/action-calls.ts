import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import { messageOf } from "../engine/fault.ts";
import { type HeldArguments, heldArguments } from "../engine/held-arguments.ts";
import { checkType, HostInput, unknownName } from "../engine/host-input.ts";
import { callAction } from "../engine/operations.ts";
import type { ActionCall, HostArgs, ServiceType } from "../engine/options.ts";
import { createEntry, NONE, type Signature } from "../engine/program.ts";
import type { Restorer } from "../engine/restore.ts";
import type { Run } from "../engine/run.ts";
import { EMPTY_SIGNAL } from "../engine/signal.ts";
import { MICROS } from "../values/time.ts";
import { isList, type Value } from "../values/types.ts";
import type { StandIns } from "./stand-ins.ts";

/** What a run of Do Action holds. `timeout` is microseconds. */
export interface PendingAction extends HeldArguments {
  timeout: number;
  /** The serial of the copy that plays the game's part. */
  standIn?: number;
}

export type ActionRun = Run<PendingAction>;

/** The data of the step `ended`. */
export interface Ending {
  readonly output: string;
  readonly values: Record<string, Value>;
}

/** A call that the game has been given. */
interface OpenCall {
  readonly run: ActionRun;
  readonly onCancel: (() => void)[];
  state: "pending" | "ended" | "cancelled";
}

const END = /* @__PURE__ */ createEntry((_engine, _entry, _signal, [run, ending]: [Run, Ending]) =>
  run.resume("ended", ending),
);

function failure(reason: unknown): Ending {
  return { output: "failed", values: { reason: reason === undefined ? "" : messageOf(reason) } };
}

export function actionOf({ engine, linked }: ActiveNode): Signature {
  return engine.tables.actions[linked as number]!;
}

/** A pending call's arguments, in the order that its action now has them. */
export function argumentsOf({ slot: { node }, data }: ActionRun): Value[] {
  return heldArguments(node.engine, actionOf(node), data);
}

/** Makes the calls of actions that take time, takes their endings, and tells the game of those that are dropped. */
export class ActionCalls {
  standIns: StandIns | undefined;
  private readonly open = new Map<Run, OpenCall>();
  private readonly input: HostInput;
  /** The game is told between steps, when it is safe for it to call back. */
  private readonly cancelled: OpenCall[] = [];
  private readonly tell = createEntry(() => this.flush());
  private toResume: ActionRun[] = [];

  constructor(private readonly engine: Engine) {
    engine.actionCalls = this;
    this.input = new HostInput(engine);
  }

  /** The runs whose calls have been made and have not ended, oldest first. */
  pending(): ActionRun[] {
    return [...this.open.keys(), ...this.toResume].sort((a, b) => a.place - b.place) as ActionRun[];
  }

  /** From a step of the run's node. */
  call(run: ActionRun, resumed: boolean): void {
    const { node, instance } = run.slot;
    const open: OpenCall = { run, onCancel: [], state: "pending" };
    const ifPending = (end: () => void): void => (open.state === "pending" ? end() : undefined);
    const call: ActionCall = {
      self: instance.self?.id ?? null,
      who: run.signal.who?.id ?? null,
      resumed,
      finish: (exit, values) => ifPending(() => this.finish(run, exit, values)),
      fail: (reason) => ifPending(() => this.fail(run, reason)),
      onCancel(callback) {
        checkType(callback, "function", "The argument of onCancel");
        if (open.state === "cancelled") callback();
        else open.onCancel.push(callback);
      },
    };
    this.open.set(run, open);
    try {
      const result = callAction(node, argumentsOf(run), call, !resumed) as PromiseLike<unknown> | undefined;
      const settle = (value: unknown): void => ifPending(() => this.resolve(run, value));
      if (typeof result?.then === "function") result.then(settle, (thrown) => call.fail(thrown as string));
      if (!resumed) this.standIns?.playFor(run);
    } catch (thrown) {
      this.engine.report(thrown, node.index);
      ifPending(() => this.end(run, failure(thrown)));
    }
  }

  /** An input. Throws, and changes nothing, if the exit or the values are wrong. */
  finish(run: ActionRun, exit: string | undefined, given: HostArgs | undefined): void {
    this.end(run, this.endingOf(run, exit, given));
  }

  /** An input. With `isFault`, the reason is also reported as a fault. */
  fail(run: ActionRun, reason: unknown, isFault = false): void {
    this.engine.runtime.batch(() => {
      if (isFault) this.report(run, reason);
      this.end(run, failure(reason));
    });
  }

  isPending(run: Run): boolean {
    return this.open.has(run);
  }

  /** Tells the game that the graph no longer waits for a call, if it was given one that has not ended. */
  cancel(run: Run): void {
    const open = this.open.get(run);
    if (this.toResume.length > 0) this.toResume = this.toResume.filter((other) => other !== run);
    if (!open) return;
    this.open.delete(run);
    open.state = "cancelled";
    this.cancelled.push(open);
    this.engine.push(this.tell, EMPTY_SIGNAL, null);
  }

  /** Oldest first, since the order in which one step drops several is not saved. */
  flush(): void {
    const { engine, cancelled } = this;
    if (cancelled.length === 0) return;
    for (const { run, onCancel } of cancelled.splice(0).sort((a, b) => a.run.place - b.run.place)) {
      const { node, instance } = run.slot;
      const self = instance.self && { self: instance.self.id };
      engine.output({ at: engine.scheduler.now / MICROS, kind: "cancel", name: actionOf(node).name, ...self });
      try {
        this.tellCancelled(run, onCancel);
      } catch (thrown) {
        this.report(run, thrown);
      }
    }
  }

  /** Calls every callback, and then throws the first thing that one threw. */
  tellCancelled(_run: ActionRun, callbacks: readonly (() => void)[]): void {
    const errors: unknown[] = [];
    for (const callback of callbacks) {
      try {
        callback();
      } catch (thrown) {
        errors.push(thrown);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  afterRestore(restorer: Restorer): void {
    const { engine } = this;
    const nodes = engine.nodes.filter(({ type }) => type.steps?.callAgain);
    for (const run of nodes.flatMap((node) => node.runsEverywhere()) as ActionRun[])
      if (run.began !== NONE && !run.pause) this.toResume.push(run);
    if (this.toResume.length === 0) return;
    // This is the first thing that the next tick does.
    restorer.unopened.add(engine.root);
    engine.afterChain.push(() => {
      for (const run of this.toResume.splice(0).sort((a, b) => b.place - a.place)) run.resume("callAgain", null);
    });
  }

  /** The engine that takes over makes each call again. */
  retire(): (() => void)[] {
    const calls = [...this.open.values()];
    this.open.clear();
    for (const open of calls) open.state = "cancelled";
    return calls.flatMap(({ onCancel }) => onCancel);
  }

  /** Outside a step of the run's own, another copy of its behaviour may be the one that ran last. */
  private report({ slot }: ActionRun, thrown: unknown): void {
    const { engine } = this;
    const { copy } = engine;
    engine.copy = slot.instance;
    engine.report(thrown, slot.node.index);
    engine.copy = copy;
  }

  private endingOf({ slot }: ActionRun, exit: string | undefined, given: HostArgs | undefined): Ending {
    const { name, waits } = actionOf(slot.node);
    const { exits, names } = waits!;
    if (exit !== undefined) checkType(exit, "string", `The exit of "${name}", which comes before its values,`);
    if (exit !== undefined && !exits.includes(exit)) throw unknownName(`exit of "${name}" called`, exit, exits);
    const values = this.input.args({ ...waits!, name }, given);
    return {
      output: exit ?? exits[0]!,
      values: Object.fromEntries(names.map((each, i) => [each, values[i] as Value])),
    };
  }

  /** A promise gives nothing, an exit, the values, or `{ exit, values }`. An action with neither choice nor values may give anything. */
  private resolve(run: ActionRun, result: unknown): void {
    const { exits, names } = actionOf(run.slot.node).waits!;
    if (exits.length === 1 && names.length === 0) return this.finish(run, undefined, undefined);
    const isRecord = typeof result === "object" && result !== null && !isList(result);
    const { exit, values, ...rest } = (isRecord ? result : { exit: result ?? undefined }) as Record<string, unknown>;
    const given = (names.includes("values") ? { values, ...rest } : (values ?? rest)) as HostArgs;
    try {
      this.endingOf(run, exit as string, given);
    } catch (thrown) {
      return this.fail(run, thrown, true);
    }
    this.finish(run, exit as string, given);
  }

  private end(run: ActionRun, ending: Ending): void {
    this.engine.runtime.batch(() => {
      const open = this.open.get(run);
      if (open && this.open.delete(run)) open.state = "ended";
      this.engine.queue([run, ending], END);
    });
  }
}

export const ACTION_CALLS: ServiceType<ActionCalls> = {
  name: "actionCalls",
  create: (engine) => new ActionCalls(engine),
};
