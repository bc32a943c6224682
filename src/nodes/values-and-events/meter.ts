import type { NodeContext } from "../../definition/context.ts";
import { roundedText } from "../../definition/explain.ts";
import { defineNode } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { RUN_LIMITS } from "../../runtime/engine/limits.ts";
import { rowUid } from "../../runtime/engine/program.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { numberText } from "../../runtime/values/text.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { per, perSuffix } from "../shared/fields.ts";

const limit = (value: number, help: string) =>
  ({ type: "float", mode: "literal", default: value, help }) as const satisfies FieldSpec;

const fields = {
  min: limit(0, "The lowest it goes."),
  max: limit(100, "The highest it goes."),
  start: limit(0, "Where it begins."),
  rate: { type: "float", mode: "rechecked", unit: "/s", default: 0, help: "How fast it moves by itself." },
  amount: { type: "float", default: 1, help: "What `add` adds, and what `set` sets." },
  per,
} as const;

interface Level {
  /** Where it was at `since`, in microseconds. Rows have fired for every mark up to here. */
  value: number;
  since: number;
  rate: number;
  /** The next mark or limit on its way and when it gets there, so that rounding cannot make it fall short. */
  goal: { value: number; at: number } | null;
  /** The `once` rows that have fired. */
  spent: string[];
}

type Meter = NodeContext<typeof fields, Level>;
type Limits = Meter["fields"];

function clamped(value: number, { min, max }: Limits): number {
  return Math.min(max, Math.max(min, value));
}

function valueAt({ value, since, rate, goal }: Level, micros: number, limits: Limits): number {
  const [from, at] = goal && micros >= goal.at ? [goal.value, goal.at] : [value, since];
  return clamped(from + (rate * (micros - at)) / MICROS, limits);
}

/** The rows that a move from `from` to `to` crosses, in travel order. */
function crossed(
  { rows, memory }: Pick<Meter, "rows" | "memory">,
  from: number,
  to: number,
): { id: string; at: number; once: boolean }[] {
  const direction = Math.sign(to - from);
  return (rows as { id: string; at: number; when: string; once: boolean }[])
    .filter(
      (row) =>
        (row.when === "rising" ? from < row.at && row.at <= to : from >= row.at && row.at > to) &&
        !memory.spent.includes(rowUid(row)),
    )
    .sort((a, b) => (a.at - b.at) * direction);
}

function travel(node: Meter, target: number): void {
  const { memory, fields: limits } = node;
  const from = memory.value;
  const to = clamped(target, limits);
  for (const row of crossed(node, from, to)) {
    if (row.once) memory.spent.push(rowUid(row));
    node.fire(row.id, { mark: row.at });
  }
  if (to !== from && (to === limits.max || to === limits.min)) node.fire(to === limits.max ? "full" : "empty");
  Object.assign(memory, { value: to, since: node.micros, goal: null });
}

function catchUp(node: Meter): void {
  travel(node, valueAt(node.memory, node.micros, node.fields));
}

/** Sets the alarm for the next mark or limit at the present rate. */
function bookGoal(node: Meter): void {
  const { memory, fields: limits } = node;
  const run = node.firstRun!;
  const end = memory.rate > 0 ? limits.max : limits.min;
  const mark = crossed(node, memory.value, end)[0]?.at;
  const seconds = ((mark ?? end) - memory.value) / memory.rate;
  if (memory.value === end || !(Math.abs(seconds) <= RUN_LIMITS.secondsPerWait)) return run.cancelAlarm();
  // Falling means going below the mark, so the goal is the least step under it.
  const value = mark === undefined ? end : memory.rate > 0 ? mark : mark - Math.max(1, Math.abs(mark)) * Number.EPSILON;
  const micros = durationMicros(Math.abs(seconds));
  memory.goal = { value, at: node.micros + micros };
  run.wakeAfter(micros, "arrive");
}

/** Makes this signal the one that the rate is read with, and that crossings carry. */
function adoptSignal(node: Meter): void {
  const { memory } = node;
  const faulting = node.firstRun?.watcher?.faulting ?? false;
  node.firstRun?.end();
  Object.assign(node.hold(null).watch("rate", "rateChanged"), { last: memory.rate, faulting });
  bookGoal(node);
}

/** Ten tenths make one: a sum that misses a mark or a limit only by rounding lands on it. */
function added({ rows, fields: { min, max } }: Meter, value: number, amount: number): number {
  const sum = value + amount;
  const stops = [min, max, ...rows.map(({ at }) => at as number)];
  return stops.find((stop) => Math.abs(sum - stop) < Math.abs(amount) * 1e-9) ?? sum;
}

function moveTo(node: Meter, target: (value: number) => number): void {
  catchUp(node);
  travel(node, target(node.memory.value));
  adoptSignal(node);
}

const CROSSED = { help: "This row's `mark` was crossed.", adds: { mark: "float" } } as const;
const LIMITS = { full: { help: "It has arrived at `max`." }, empty: { help: "It has arrived at `min`." } };

export const meter = defineNode({
  type: "meter",
  title: "Meter",
  icon: "gauge",
  kind: "state",
  help: "A number between two limits that fires as it crosses marks. Under a rate, crossing times are computed, not polled.",
  keywords: [
    "health",
    "progress",
    "bar",
    "capture",
    "threshold",
    "counter",
    "charge",
    "increase",
    "decrease",
    "per player",
  ],
  fields,
  rows: {
    label: "mark",
    help: "Each row is a mark and an output. Every mark crossed fires, in travel order.",
    fields: {
      at: limit(50, "Where the mark is."),
      when: {
        type: "text",
        mode: "literal",
        choices: ["rising", "falling"],
        default: "rising",
        help: "`rising` is from below to at or above. `falling` is from at or above to below.",
      },
      once: { type: "bool", mode: "literal", default: false, help: "It fires only once, until a reset." },
    },
    output: CROSSED,
  },
  inputs: {
    add: { help: "Adds `amount`." },
    set: { help: "Goes to `amount`." },
    reset: { reads: ["rate"], help: "Goes back to `start`, firing nothing, and re-arms the `once` rows." },
  },
  outputs: LIMITS,
  shape(node) {
    if (node.literal("rate") === 0) return {};
    // Under a rate an output can fire long after an input, and with no key, before any.
    const timed = { spontaneous: !node.has("per"), waits: true };
    const outputs = [...node.rows.map(({ id }) => [id, CROSSED] as const), ...Object.entries(LIMITS)];
    return { outputs: Object.fromEntries(outputs.map(([id, output]) => [id, { ...output, ...timed }])) };
  },
  check(node) {
    return Number(node.literal("min")) > Number(node.literal("max"))
      ? { code: "bad-value", field: "max", message: "The max is below the min.", fix: "Swap them." }
      : undefined;
  },
  link: (node) => node.literal("rate") !== 0 && !node.has("per"),
  memory: (limits): Level => ({ value: clamped(limits.start, limits), since: 0, rate: 0, goal: null, spent: [] }),
  readouts: {
    value: {
      type: "float",
      help: "Where it is now.",
      read(node) {
        const value = valueAt(node.memory, node.micros, node.fields);
        const { rate } = node.memory;
        if (rate !== 0 && value !== (rate > 0 ? node.fields.max : node.fields.min)) node.continuous();
        return value;
      },
    },
  },
  summary: (node) =>
    `${node.show("min")} to ${node.show("max")}${node.literal("rate") === 0 ? "" : ` at ${node.show("rate")}`}${perSuffix(node)}`,
  explain: {
    fired: (_node, { output }) => (Object.hasOwn(LIMITS, output) ? `became ${output}` : `crossed its mark ${output}`),
    holding(node, _run, output) {
      const { value, since, rate } = node.memory;
      const [end, endOutput] = rate > 0 ? [node.fields.max, "full"] : [node.fields.min, "empty"];
      const goal = output === endOutput ? end : crossed(node, value, end).find(({ id }) => id === output)?.at;
      if (rate === 0 || value === end || goal === undefined) return undefined;
      const text = `is ${rate > 0 ? "rising" : "falling"} towards ${numberText(goal)}`;
      return { text, due: since + Math.round(((goal - value) / rate) * MICROS) };
    },
    waiting: ({ memory, micros, fields: limits }) => `stands at ${roundedText(valueAt(memory, micros, limits), 3)}`,
  },
  status: ({ memory, micros, fields: limits }) =>
    `${numberText(Math.round(valueAt(memory, micros, limits) * 10) / 10)} of ${limits.max}`,
  // A meter is memory rather than a wait.
  outlastsState: true,
  on: {
    add: (node, { amount }) => moveTo(node, (value) => added(node, value, amount)),
    set: (node, { amount }) => moveTo(node, () => amount),
    reset(node) {
      Object.assign(node.memory, {
        value: clamped(node.fields.start, node.fields),
        since: node.micros,
        goal: null,
        spent: [],
      });
      adoptSignal(node);
    },
  },
  steps: {
    start(node) {
      const runsFromTheStart = node.linked === true;
      // Its marks or limits may have been edited.
      for (const run of node.allRuns()) run.resume("arrive", null);
      if (runsFromTheStart && !node.firstRun) adoptSignal(node);
    },
    bringBack(node, micros: number) {
      for (const key of node.slots.keys()) {
        const level = node.memoryAt(key);
        level.since += micros;
        if (level.goal) level.goal.at += micros;
      }
    },
    rateChanged(node, rate: number) {
      catchUp(node);
      node.memory.rate = rate;
      bookGoal(node);
    },
    arrive(node) {
      catchUp(node);
      bookGoal(node);
    },
  },
});
