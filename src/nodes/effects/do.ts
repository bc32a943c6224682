import { defineNode, type DynamicShape, type NodeView } from "../../definition/node.ts";
import type { ActiveNode } from "../../runtime/engine/active-node.ts";
import { holdArguments, misfitOf } from "../../runtime/engine/held-arguments.ts";
import { callAction } from "../../runtime/engine/operations.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { type ActionCalls, actionOf, type ActionRun, type Ending } from "../../runtime/game/action-calls.ts";
import { ARGUMENT_ROWS, DURATION } from "../shared/fields.ts";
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

/** A program has this service only if one of its actions waits or has a stand-in. */
function callsOf({ engine }: Pick<Waiter, "engine">): ActionCalls | undefined {
  return engine.actionCalls as ActionCalls | undefined;
}

function begin(node: Waiter, run: ActionRun): void {
  if (run.data.timeout > 0) run.wakeAfter(run.data.timeout, "timeOut");
  callsOf(node)!.call(run, false);
}

function shapeOfCall(node: NodeView): DynamicShape {
  const action = node.declarations.actions.get(node.name("action"));
  if (!action?.waits) return { arguments: action?.args, without: ["running", "elapsed", "remaining"] };
  const { exits, names, types } = action.waits;
  const adds = Object.fromEntries(names.map((name, i) => [name, types[i]!]));
  return {
    arguments: action.args,
    without: ["out"],
    fields: {
      timeout: { ...DURATION, default: 0, advanced: true, help: "When to give up. 0 is never." },
      ...waitFields("stack"),
    },
    inputs: WAIT_INPUTS,
    outputs: {
      ...Object.fromEntries(
        exits.map((exit) => [exit, { waits: true, adds, help: "The game has ended it this way." }]),
      ),
      failed: { waits: true, adds: { reason: "text" }, help: "The game could not do it, for this `reason`." },
      timeout: { waits: true, help: "It gave up." },
      cancelled: CANCELLED,
    },
  };
}

export const doNode = defineNode({
  type: "do",
  title: "Do Action",
  icon: "gamepad-2",
  kind: "effect",
  help: "Calls an action that the file declares and the game supplies. If the action `waits`, so does this node: it can be cancelled or time out, and leaves by the exit that the game chooses.",
  keywords: ["call", "game", "function", "command", "host", "walk", "dialogue", "await"],
  fields: { action: { type: "text", mode: "literal", refers: "action", help: "A declared action." } },
  rows: ARGUMENT_ROWS,
  shape: shapeOfCall,
  ...waitReadouts(timeoutOf),
  summary: (node) => `do ${node.show("action")}${waitSuffix(node)}`,
  explain: explainWait({
    fired: (node, { output, waited }) =>
      `was told after ${waited} that ${node.name("action")} ${output === "failed" ? "had failed" : `ended by ${output}`}`,
    holding: ({ view }, run: ActionRun, output) =>
      holdWithTimeout(`is waiting for the game to end ${view.name("action")}`, run, output),
  }),
  link: (node) => node.declarations.actions.get(node.name("action"))!.index,
  on: {
    in(node, values) {
      const { rows, timeout } = values as typeof values & { timeout?: number };
      const { engine, who, self } = node;
      const active = engine.nodes[node.position] as ActiveNode;
      if (timeout !== undefined)
        return startRun(node, { timeout: durationMicros(timeout), ...holdArguments(actionOf(active), rows) }, begin);
      callAction(active, rows, { who: who?.id ?? null, ...(self && { self: self.id }) });
      callsOf(node)?.standIns?.play(active, rows, who);
      node.fire("out");
    },
    cancel: (node) => cancelRuns(node),
  },
  steps: {
    ...waitSteps(begin),
    ended: (node, { output, values }: Ending) => finishRun(node, node.run!, output, values),
    timeOut: (node) => finishRun(node, node.run!, "timeout"),
    callAgain: (node) => callsOf(node)!.call(node.run as ActionRun, true),
    putAway(node) {
      for (const run of node.allRuns()) callsOf(node)!.cancel(run);
    },
    bringBack(node) {
      for (const run of node.allRuns()) if (run.began !== NONE) run.resume("callAgain", null);
    },
  },
  restored({ slot: { node }, data }) {
    const action = actionOf(node);
    return action.waits ? misfitOf(node, action, data as ActionRun["data"]) : `"${action.name}" no longer waits`;
  },
  ending(run) {
    const calls = callsOf(run.slot.node);
    calls?.cancel(run);
    calls?.standIns?.runEnded(run);
  },
});
