import { defineNode } from "../../definition/node.ts";
import type { RaisedEvent } from "../../runtime/engine/events.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { NO_VALUES, Signal, signalFor } from "../../runtime/engine/signal.ts";
import { own, type Value } from "../../runtime/values/types.ts";
import { all, DURATION, event, eventArguments } from "../shared/fields.ts";
import {
  CANCELLED,
  cancelRuns,
  explainWait,
  finishRun,
  holdWithTimeout,
  startRun,
  timeoutOf,
  WAIT_INPUTS,
  type Waiter,
  waitFields,
  waitReadouts,
  waitSteps,
  waitSuffix,
} from "../shared/runs.ts";

function begin(_node: Waiter, run: Run<{ timeout: number }>): void {
  if (run.data.timeout > 0) run.wakeAfter(run.data.timeout, "timeOut");
}

const OUT = { waits: true, help: "The event came. Its arguments join the waiting signal, which keeps its own `who`." };

export const waitFor = defineNode({
  type: "waitFor",
  title: "Wait For Event",
  icon: "bell-ring",
  kind: "waiting",
  help: "Holds a signal until the next such event. If it is separate by `who`, only that entity's own event counts.",
  keywords: ["listen", "await", "reply", "timeout", "sleep"],
  starter: { fields: { event: "entityAdded" } },
  fields: {
    event,
    if: {
      type: "bool",
      mode: "live",
      sees: "out",
      default: true,
      advanced: true,
      help: "Only an event for which this is true.",
    },
    all,
    timeout: { ...DURATION, default: 0, help: "When to give up. 0 is never." },
    ...waitFields("restart"),
  },
  inputs: WAIT_INPUTS,
  outputs: { out: OUT, timeout: { waits: true, help: "It gave up." }, cancelled: CANCELLED },
  shape: (node) => ({ outputs: { out: { ...OUT, adds: eventArguments(node) } } }),
  ...waitReadouts(timeoutOf),
  check(node) {
    const name = node.show("per").replace(/^\w+\./, "");
    if (name === "who" || node.show("per").startsWith("who.") || !own(eventArguments(node), name)) return undefined;
    const message = `"Separate by" reads the waiting signal's "${name}", never the event's, so every such event will count.`;
    return {
      severity: "warning",
      code: "key-not-compared",
      field: "per",
      message,
      fix: `Compare the two in "if", as in ${name} == earlierNode.${name}.`,
    };
  },
  summary: (node) => `wait for ${node.show("event")}${waitSuffix(node)}`,
  explain: explainWait({
    holding({ view }, run: Run<{ timeout: number }>, output) {
      const filter = view.has("if") ? ` with “${view.show("if")}” true` : "";
      return holdWithTimeout(`is waiting for ${view.name("event")}${filter}`, run, output);
    },
  }),
  link: (node) => node.declarations.events.get(node.name("event"))!.index,
  on: {
    in: (node, { timeout }) => startRun(node, { timeout: durationMicros(timeout) }, begin),
    cancel: (node) => cancelRuns(node),
  },
  steps: {
    ...waitSteps(begin),
    heard(node, raised: RaisedEvent) {
      // An event whose `who` gives no key, as none gives no `who.team`, matches no run.
      const keyFor = (signal: Signal): Value | undefined =>
        node.engine.check({ faulting: true }, node.reader("per"), signal);
      const { who } = raised;
      const runs = !node.canRead("per")
        ? node.runs()
        : node.reader("per").readsSignalValues
          ? node.allRuns().filter(({ slot, signal }) => slot.key === keyFor(new Signal(who, null, NO_VALUES, signal)))
          : (node.slotAt(keyFor(signalFor(who)) as Value)?.runs() ?? []);
      for (const run of runs) if (run.began !== NONE && run.place < raised.place) run.resume("consider", raised);
    },
    consider(node, raised: RaisedEvent) {
      const { consumed, type, args } = raised;
      raised.beginHandler(node.engine, NONE);
      const values = Object.fromEntries(type.signature.names.map((name, i) => [name, args[i] as Value]));
      if (!consumed && node.read("if", node.leaving("out", values, node.signal)))
        finishRun(node, node.run!, "out", values);
    },
    timeOut: (node) => finishRun(node, node.run!, "timeout"),
  },
});
