/** What the waiting nodes have in common: the `again` rules, cancelling, and the readouts. */
import type { NodeContext, ReadoutContext } from "../../definition/context.ts";
import type { Explain, Hold } from "../../definition/explain.ts";
import type { FieldSpecs, NodeView, ReadoutSpec } from "../../definition/node.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run, Slot } from "../../runtime/engine/run.ts";
import { TaskQueue } from "../../runtime/engine/task-queue.ts";
import { pauseRun, resumeRun } from "../../runtime/game/pausing.ts";
import { MICROS } from "../../runtime/values/time.ts";
import type { Value } from "../../runtime/values/types.ts";
import { per, perSuffix, priority } from "./fields.ts";

const AGAIN = ["stack", "restart", "ignore", "queue"] as const;

/** Any node's context. These helpers use only what all have. */
export type Waiter = Omit<NodeContext<FieldSpecs, unknown>, "read">;

export function waitFields(again: (typeof AGAIN)[number]) {
  const help =
    "What a second start does: `stack` keeps both, `restart` drops the old, `ignore` drops the new, `queue` starts the new when the old ends.";
  return {
    again: { type: "text", mode: "literal", choices: AGAIN, default: again, advanced: true, help },
    per,
    priority,
  } as const;
}

export const WAIT_INPUTS = {
  in: {},
  cancel: { reads: [], help: "Ends its waits early: with `separate by`, only those for this signal." },
};

export const TIMED_INPUTS = {
  ...WAIT_INPUTS,
  pause: { reads: [], advanced: true, help: "Stops the clock of its waits." },
  resume: { reads: [], advanced: true, help: "Starts it again from where it stopped." },
};

export const SKIP = { reads: [], advanced: true, help: "Fires all that is left, at once and in order." };

/** The logic of `cancel`, `pause` and `resume`. */
export const TIMED_LOGIC = {
  cancel: (node: Waiter): void => cancelRuns(node),
  pause(node: Waiter): void {
    for (const run of node.runs()) if (!run.pause && run.began !== NONE) pauseRun(run);
  },
  resume: (node: Waiter): void => node.runs().forEach(resumeRun),
};

export const CANCELLED = { help: "Once for each cancelled wait, with the signal that was waiting." };

export function waitSuffix(node: NodeView): string {
  return (node.has("again") ? `, ${node.name("again")}` : "") + perSuffix(node);
}

function againOf(node: Waiter): unknown {
  return (node.fields as Record<string, unknown>).again;
}

/** Handles a signal at `in`. The node's `begin` step gets the run when it is its turn. */
export function startRun<Data>(node: Waiter, data: Data, begin: (node: never, run: Run<Data>) => void): void {
  if (!node.listening) return;
  const again = node.firstRun && againOf(node);
  if (again === "ignore") return;
  if (again === "restart") for (const run of node.runs()) run.end();
  const run = node.hold(data);
  if (again !== "queue") return begin(node as never, run);
  run.began = NONE;
  node.next("advance");
}

/** Ends a run and fires its last output, if it has one. Then the next in the queue begins. */
export function finishRun(node: Waiter, run: Run, output?: string, values?: Record<string, Value>): void {
  run.end();
  if (output) node.fire(output, values, run.signal);
  if (run.slot.first?.began === NONE) node.next("advance");
}

export function cancelRuns(node: Waiter, runs = node.runs()): void {
  for (const run of runs) run.end();
  for (const run of runs) node.fire("cancelled", {}, run.signal);
}

/** The steps that `startRun`, `finishRun` and states rely on. */
export function waitSteps<Data>(begin: (node: never, run: Run<Data>) => void): Record<string, (node: Waiter) => void> {
  return {
    advance(node) {
      const run = node.firstRun as Run<Data> | null;
      if (run?.began !== NONE) return;
      run.begin();
      begin(node as never, run);
    },
    stop: (node) => cancelRuns(node, node.allRuns()),
  };
}

type Progress = Pick<ReadoutContext, "slot" | "micros" | "rows">;

/** When a run ends, in microseconds, or Infinity if it has no end in sight. */
type EndOf<Data> = (run: Run<Data>, node: Progress) => number;

function isRunning(slot: Slot | undefined): boolean {
  return (slot?.first?.began ?? NONE) !== NONE;
}

/** Of a slot's runs that have begun, by when they end. An entry may be for one that has ended, or now ends later. */
const endings = /* @__PURE__ */ new WeakMap<
  Slot,
  { queue: TaskQueue<{ heapIndex: number; run: Run }>; newest: number }
>();

/** The run that ends first. Each run is looked at about once, however often this is asked. */
function firstToEnd<Data>(node: Progress, endOf: EndOf<Data>): Run | undefined {
  const { slot } = node;
  const first = slot?.first;
  if (!first || first.began === NONE) return undefined;
  if (first.next === first || first.next!.began === NONE) return first;
  let known = endings.get(slot);
  if (!known) endings.set(slot, (known = { queue: new TaskQueue(), newest: NONE }));
  const { queue } = known;
  const add = (run: Run): void => queue.add({ heapIndex: NONE, run }, endOf(run as Run<Data>, node), 0, run.place);
  for (let run = first.previous; run.place > known.newest; run = run.previous) {
    add(run);
    if (run === first) break;
  }
  known.newest = first.previous.place;
  for (;;) {
    const entry = queue.tasks[0]!;
    const { run } = entry;
    if (!run.ended && endOf(run as Run<Data>, node) === queue.firstTime) return run;
    queue.remove(entry);
    if (!run.ended) add(run);
  }
}

function progress<Data>(node: Progress, endOf: EndOf<Data>): { elapsed: number; remaining: number } {
  const first = firstToEnd(node, endOf);
  const end = first ? endOf(first as Run<Data>, node) : Infinity;
  const micros = first?.pause?.at ?? node.micros;
  return {
    elapsed: first ? (micros - first.began) / MICROS : 0,
    remaining: end === Infinity ? 0 : Math.max(0, end - micros) / MICROS,
  };
}

/** The `readouts` and `status` of a waiting node. */
export function waitReadouts<Data>(endOf: EndOf<Data>) {
  const moving = (part: "elapsed" | "remaining", help: string) =>
    ({
      type: "float",
      help,
      read(node: Progress & { continuous(): void }) {
        if (isRunning(node.slot)) node.continuous();
        return progress(node, endOf)[part];
      },
    }) as const satisfies ReadoutSpec;
  return {
    readouts: {
      running: { type: "bool", help: "Whether it is waiting.", read: ({ slot }: Progress) => isRunning(slot) },
      elapsed: moving("elapsed", "Seconds since the wait that ends first began, or 0."),
      remaining: moving("remaining", "Seconds left of the wait that ends first, or 0."),
    },
    status(node: Progress): string | undefined {
      if (!isRunning(node.slot)) return undefined;
      const { remaining } = progress(node, endOf);
      const others = node.slot!.runs().length - 1;
      return (
        (node.slot!.first!.pause ? "paused, " : "") +
        (remaining > 0 ? `${remaining.toFixed(1)} s` : "waiting") +
        (others > 0 ? ` +${others}` : "")
      );
    },
  } as const;
}

/** The end of a run whose data has a `timeout` in microseconds, where 0 is none. */
export function timeoutOf({ began, data }: Run<{ timeout: number }>): number {
  return data.timeout > 0 ? began + data.timeout : Infinity;
}

/** The `explain` of a waiting node. Its own hooks are not asked about queued runs, cancelling or timeouts that fired. */
export function explainWait({ fired, holding }: Explain & Required<Pick<Explain, "holding">>): Explain {
  return {
    fired(node, firing) {
      if (firing.output === "cancelled") return "was cancelled";
      if (firing.waited === undefined) return undefined;
      return firing.output === "timeout" ? `gave up after ${firing.waited}` : fired?.(node, firing);
    },
    holding(node, run, output) {
      if (output === "cancelled") return { text: "is holding a signal, which comes this way only if it is cancelled" };
      return run.began === NONE ? { text: "has a signal in its queue" } : holding(node, run, output);
    },
  };
}

/** The inputs at which a signal keeps a run from ending when it is due. */
export function droppingInputs(node: NodeView): string[] {
  return ["cancel", "pause", "skip", ...(node.name("again") === "restart" ? ["in"] : [])];
}

/** For a run that leaves by `out` when something happens, or by `timeout` if it has one. */
export function holdWithTimeout(text: string, run: Run<{ timeout: number }>, output: string | null): Hold | undefined {
  if (output !== "timeout") return { text };
  return run.data.timeout > 0 ? { text, due: timeoutOf(run) } : undefined;
}
