import type { NodeContext } from "../../definition/context.ts";
import { secondsText } from "../../definition/explain.ts";
import { defineNode, type FieldSpecs } from "../../definition/node.ts";
import type { Key, Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { DURATION, per, perSuffix } from "../shared/fields.ts";

interface GateMemory {
  open: boolean;
  count: number;
  /** When the cooldown ends, in microseconds. */
  readyAt: number;
}

function wouldPass({ open, count, readyAt }: GateMemory, limit: number, micros: number): boolean {
  return open && (limit <= 0 || count < limit) && micros >= readyAt;
}

function announceCooling(
  node: Pick<NodeContext<FieldSpecs, GateMemory>, "memoryAt" | "watched" | "micros" | "hold">,
  key: Key,
): void {
  const { readyAt } = node.memoryAt(key);
  if (node.watched && readyAt > node.micros) node.hold(null, key).wakeAt(readyAt, "cooled");
}

const NOTHING = { reads: [] };

export const gate = defineNode({
  type: "gate",
  title: "Gate",
  icon: "door-open",
  kind: "condition",
  help: "Lets a signal through while it is open, under its limit and not cooling down.",
  keywords: ["enable", "disable", "lock", "limit", "relay", "at most", "per player"],
  presets: [
    {
      title: "Once",
      help: "Lets only the first signal through.",
      keywords: ["do once", "first", "single", "at most", "per player"],
      fields: { limit: 1 },
    },
    {
      title: "Cooldown",
      help: "Lets a signal through, then refuses others for a while.",
      keywords: ["throttle", "rate limit", "wait", "at most", "per player"],
      fields: { cooldown: 3 },
    },
    {
      title: "Counter",
      help: "Counts signals up to a limit, and fires `last` on reaching it.",
      keywords: ["do n", "at most", "count", "times"],
      fields: { limit: 3 },
    },
  ],
  fields: {
    startOpen: { type: "bool", mode: "literal", default: true, advanced: true, help: "Whether it begins open." },
    limit: { type: "int", default: 0, min: 0, help: "How many signals can pass. 0 is no limit." },
    cooldown: { ...DURATION, default: 0, help: "How long it refuses after letting one through." },
    per,
  },
  inputs: {
    in: {},
    open: { ...NOTHING, help: "Opens it." },
    close: { ...NOTHING, help: "Closes it." },
    reset: { ...NOTHING, help: "Clears the count and the cooldown." },
  },
  outputs: {
    out: { help: "The signal passed." },
    last: { help: "Follows the `out` that reaches the limit." },
    refused: { help: "The signal did not pass. That costs nothing." },
  },
  memory: ({ startOpen }): GateMemory => ({ open: startOpen, count: 0, readyAt: 0 }),
  readouts: {
    count: { type: "int", help: "How many have passed.", read: ({ memory }) => memory.count },
    remaining: {
      type: "float",
      help: "Seconds left of the cooldown, or 0.",
      read(node) {
        const left = Math.max(0, node.memory.readyAt - node.micros);
        if (left > 0) node.continuous();
        return left / MICROS;
      },
    },
    ready: {
      type: "bool",
      help: "Whether a signal would pass now.",
      reads: ["limit"],
      read: ({ memory, values, micros }) => wouldPass(memory, values.limit, micros),
    },
  },
  summary(node) {
    const limit = node.literal("limit") === 1 ? "once" : node.literal("limit") !== 0 && `${node.show("limit")} times`;
    const cooldown = node.literal("cooldown") !== 0 && `cooldown ${node.show("cooldown")}`;
    return ([limit, cooldown].filter(Boolean).join(", ") || "while open") + perSuffix(node);
  },
  explain: {
    fired(node, { output, who, memory: { open, readyAt }, micros }) {
      if (output !== "refused") return `let ${who ?? "it"} through`;
      const reason = !open
        ? "it was closed"
        : micros < readyAt
          ? `it was cooling down, with ${secondsText(readyAt - micros)} to go`
          : `it had reached its limit of ${node.show("limit")}`;
      return `refused${who ? ` ${who}` : ""}: ${reason}`;
    },
    // Its runs only time the cooldown.
    holding: () => undefined,
  },
  status({ memory: { open, count, readyAt }, micros }) {
    if (!open) return "closed";
    return micros < readyAt
      ? `cooling ${((readyAt - micros) / MICROS).toFixed(1)} s`
      : count > 0
        ? `${count} passed`
        : undefined;
  },
  // A cooldown is memory rather than a wait.
  outlastsState: true,
  // The end of a cooldown comes before all else at its instant, so that everything then sees `ready`.
  priority: Infinity,
  on: {
    in(node, { limit, cooldown }) {
      const { memory } = node;
      if (!wouldPass(memory, limit, node.micros)) return node.fire("refused");
      memory.readyAt = node.micros + durationMicros(cooldown);
      memory.count++;
      announceCooling(node, node.key);
      node.fire("out");
      if (memory.count === limit) node.fire("last");
    },
    open(node) {
      node.memory.open = true;
    },
    close(node) {
      node.memory.open = false;
    },
    reset(node) {
      node.memory.count = node.memory.readyAt = 0;
      node.firstRun?.end();
    },
  },
  steps: {
    // After an edit, a condition may be reading a cooldown that nothing was set to announce.
    start(node) {
      for (const [key, { first }] of node.slots) if (!first) announceCooling(node, key);
    },
    bringBack(node, micros: number) {
      for (const key of node.slots.keys()) node.memoryAt(key).readyAt += micros;
    },
    // All that end at one instant are ready from then on, so conditions must hear of them together.
    cooled({ run, engine: { scheduler } }) {
      run!.end();
      while (scheduler.firstDue?.priority === Infinity) (scheduler.firstDue as Run).end();
    },
  },
});
