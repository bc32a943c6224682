import { seededInts } from "../../test/runtime/seeded.ts";
import { formatCount, sized } from "../measure.ts";
import { ARGUMENT, type Instance, type Operand, type Operator, type Plan, type PlanNode } from "./plan.ts";

export interface Workload {
  title: string;
  plan(): Plan;
  /** Makes the function that does one unit of work. */
  drive(instance: Instance, plan: Plan): () => void;
  /** Units of work before the results are compared. */
  checkAfter: number;
  /** What is timed is loading the file, not running it. */
  loading?: boolean;
  /** The same job as a programmer would write it. */
  byHand?: (plan: Plan) => Instance;
}

const random = seededInts("arguments");
const ARGUMENTS = Array.from({ length: 1024 }, () => 1 + random(64));

function emitInTurn(instance: Instance, plan: Plan): () => void {
  const events = plan.nodes.filter(({ op }) => op === "event").map(({ id }) => id);
  let turn = 0;
  return () => instance.emit(events[turn % events.length]!, ARGUMENTS[turn++ & 1023]!);
}

function handWritten(values: Float64Array, plan: Plan, parts: Partial<Instance>): Instance {
  const slots = new Map(plan.variables.map((name, slot) => [name, slot]));
  return {
    emit() {},
    tick() {},
    get: (name) => values[slots.get(name)!]!,
    set: (name, value) => void (values[slots.get(name)!] = value),
    ...parts,
  };
}

/** Stages of eight nodes: `x = argument * 2 + c; c = x > 100 + 7 * stage ? c - argument : x`. */
function dispatch(title: string, stages: number): Workload {
  return {
    title,
    checkAfter: 2000,
    drive: emitInTurn,
    plan() {
      const nodes: PlanNode[] = [{ id: "go", op: "event", next: "branch0" }];
      for (let i = 0; i < stages; i++) {
        const next = i + 1 < stages ? `branch${i + 1}` : undefined;
        nodes.push(
          { id: `c${i}`, op: "get", variable: "c" },
          { id: `twice${i}`, op: "*", a: ARGUMENT, b: 2 },
          { id: `x${i}`, op: "+", a: `twice${i}`, b: `c${i}` },
          { id: `over${i}`, op: ">", a: `x${i}`, b: 100 + 7 * i },
          { id: `less${i}`, op: "-", a: `c${i}`, b: ARGUMENT },
          { id: `branch${i}`, op: "branch", if: `over${i}`, yes: `down${i}`, no: `up${i}` },
          { id: `down${i}`, op: "set", variable: "c", value: `less${i}`, next },
          { id: `up${i}`, op: "set", variable: "c", value: `x${i}`, next },
        );
      }
      return { variables: ["c"], nodes };
    },
    byHand(plan) {
      const values = new Float64Array(1);
      return handWritten(values, plan, {
        emit(_event, argument) {
          let c = values[0]!;
          for (let i = 0; i < stages; i++) {
            const x = argument * 2 + c;
            c = x > 100 + 7 * i ? c - argument : x;
          }
          values[0] = c;
        },
      });
    },
  };
}

const LANES = 12;
const DIAMONDS = 5;

/** Twelve lanes of five diamonds, each `v = v * 0.5 + (v - step)`, summed into a variable. */
const maths: Workload = {
  title: "W2 maths, an event",
  checkAfter: 500,
  drive: emitInTurn,
  plan() {
    const nodes: PlanNode[] = [
      { id: "go", op: "event", next: "store" },
      { id: "sofar", op: "get", variable: "total" },
    ];
    const add = (op: Operator, a: Operand, b: Operand): string =>
      `n${nodes.push({ id: `n${nodes.length + 1}`, op, a, b })}`;
    let total = "sofar";
    for (let lane = 0; lane < LANES; lane++) {
      let value = add("+", ARGUMENT, lane);
      for (let step = 0; step < DIAMONDS; step++) value = add("+", add("*", value, 0.5), add("-", value, step));
      total = add("+", total, value);
    }
    return {
      variables: ["total"],
      nodes: [...nodes, { id: "store", op: "set", variable: "total", value: total }],
      dataflow: true,
    };
  },
  byHand(plan) {
    const values = new Float64Array(1);
    return handWritten(values, plan, {
      emit(_event, argument) {
        for (let lane = 0; lane < LANES; lane++) {
          let value = argument + lane;
          for (let step = 0; step < DIAMONDS; step++) value = value * 0.5 + (value - step);
          values[0]! += value;
        }
      },
    });
  },
};

/** Repeating timers of 0.5 to 60 s in 50 ms steps, at four priorities. Each firing counts. */
function timers(count: number): Workload {
  return {
    title: `W3 ${formatCount(count)} timers, a tick`,
    // No timer is due within a tick of this one, so the peers' rounding cannot matter.
    checkAfter: 122,
    drive: (instance) => () => instance.tick(),
    plan() {
      const roll = seededInts("timers");
      const nodes = Array.from({ length: count }, (_, i): PlanNode[] => [
        { id: `timer${i}`, op: "timer", seconds: (10 + roll(1191)) / 20, priority: roll(4), next: `count${i}` },
        { id: `count${i}`, op: "count", variable: "fired" },
      ]);
      return { variables: ["fired"], nodes: nodes.flat() };
    },
    byHand(plan) {
      const values = new Float64Array(1);
      const periods = Int32Array.from(
        plan.nodes.flatMap((node) => (node.op === "timer" ? [Math.round(node.seconds * 60)] : [])),
      );
      const left = periods.slice();
      return handWritten(values, plan, {
        tick() {
          for (let i = 0; i < left.length; i++) {
            if (--left[i]! > 0) continue;
            left[i] = periods[i]!;
            values[0]!++;
          }
        },
      });
    },
  };
}

const CONDITIONS = sized(10_000, 100);

/** Each `v > 99` is due every tick. A tick writes 100 variables, which leaves about 1% true. */
const conditions: Workload = {
  title: `W4 ${formatCount(CONDITIONS)} conditions, ours sleeping, a tick`,
  checkAfter: 150,
  drive(instance, { variables }) {
    const roll = seededInts("writes");
    const names = Array.from({ length: 1 << 16 }, () => variables[1 + roll(CONDITIONS)]!);
    const values = names.map(() => 1 + roll(100));
    let turn = 0;
    return () => {
      for (let i = 0; i < 100; i++, turn = (turn + 1) & 0xffff) instance.set(names[turn]!, values[turn]!);
      instance.tick();
    };
  },
  plan() {
    const nodes = Array.from({ length: CONDITIONS }, (_, i): PlanNode[] => [
      { id: `get${i}`, op: "get", variable: `v${i}` },
      { id: `over${i}`, op: ">", a: `get${i}`, b: 99 },
      { id: `poll${i}`, op: "poll", if: `over${i}`, next: `count${i}` },
      { id: `count${i}`, op: "count", variable: "fired" },
    ]);
    return { variables: ["fired", ...nodes.map((_, i) => `v${i}`)], nodes: nodes.flat(), dataflow: true };
  },
  byHand(plan) {
    const values = new Float64Array(plan.variables.length);
    return handWritten(values, plan, {
      tick() {
        for (let i = 1; i < values.length; i++) if (values[i]! > 99) values[0]!++;
      },
    });
  },
};

const polling: Workload = {
  ...conditions,
  title: `W4 ${formatCount(CONDITIONS)} conditions, all polled, a tick`,
  plan: () => ({ ...conditions.plan(), poll: true }),
};

const LOADED_STAGES = sized(1250, 5);

/** Triggers of random shape, so that no two share code: trees of branches, writes and sums over 50 variables. */
function mixed(triggers: number): Workload {
  return {
    title: `${triggers} random triggers, an event`,
    checkAfter: 2000,
    drive: emitInTurn,
    plan() {
      const roll = seededInts(`mixed ${triggers}`);
      const variables = Array.from({ length: 50 }, (_, i) => `v${i}`);
      const nodes: PlanNode[] = [];
      let made = 0;
      const add = (node: object): string =>
        (nodes[nodes.push({ id: `n${made++}`, ...node } as PlanNode) - 1] as PlanNode).id;
      const variable = (): string => variables[roll(variables.length)]!;
      // Each sum is halved, which keeps the variables finite.
      const value = (depth: number): Operand => {
        if (depth === 0)
          return [() => ARGUMENT, () => roll(64), () => add({ op: "get", variable: variable() })][roll(3)]!();
        return add({
          op: "*",
          a: add({ op: roll(2) ? "+" : "-", a: value(roll(depth)), b: value(roll(depth)) }),
          b: 0.5,
        });
      };
      const chain = (length: number): string | undefined => {
        if (length <= 0) return undefined;
        if (roll(3) > 0)
          return add({ op: "set", variable: variable(), value: value(1 + roll(3)), next: chain(length - 1) });
        return add({
          op: "branch",
          if: add({ op: ">", a: value(1 + roll(2)), b: roll(32) }),
          yes: chain(length - 1),
          no: chain(length - 3),
        });
      };
      for (let i = 0; i < triggers; i++) {
        const event = { id: `event${i}`, op: "event" as const, next: "" };
        nodes.push(event);
        event.next = chain(3 + roll(6))!;
      }
      return { variables, nodes };
    },
  };
}

export const WORKLOADS: Record<string, Workload> = {
  w1: dispatch("W1 dispatch, an event", 20),
  w2: maths,
  w3: timers(sized(10_000, 100)),
  w3large: timers(sized(100_000, 200)),
  w4: conditions,
  w4polled: polling,
  w5: {
    ...dispatch(`W5 load ${formatCount(LOADED_STAGES * 8 + 1)} nodes`, LOADED_STAGES),
    loading: true,
    checkAfter: 5,
    byHand: undefined,
  },
  mixed: mixed(sized(20, 3)),
  mixedLarge: mixed(sized(300, 6)),
};
