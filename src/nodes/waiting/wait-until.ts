import { defineNode } from "../../definition/node.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Run } from "../../runtime/engine/run.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import { DURATION } from "../shared/fields.ts";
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

/** Times are microseconds. */
interface ConditionWait {
  heldFor: number;
  timeout: number;
  checkEvery: number;
  /** When the condition became true, or NONE while it is false. */
  trueSince: number;
  faulting: boolean;
}

function look(node: Waiter, run: Run<ConditionWait>): boolean {
  const isTrue = node.engine.check(run.watcher ?? run.data, node.reader("if"), run.signal) === true;
  if (run.watcher) run.watcher.last = isTrue;
  return isTrue;
}

/** Takes in what was seen, if anything was, and then succeeds, times out, or books the next moment that matters. */
function decide(node: Waiter, run: Run<ConditionWait>, isTrue: boolean | undefined, mayTimeOut: boolean): void {
  const { data } = run;
  const { micros } = node;
  if (isTrue !== undefined) data.trueSince = !isTrue ? NONE : data.trueSince === NONE ? micros : data.trueSince;
  const heldAt = data.trueSince === NONE ? Infinity : data.trueSince + data.heldFor;
  if (isTrue && micros >= heldAt) return finishRun(node, run, "out");
  if (mayTimeOut && micros >= timeoutOf(run)) return finishRun(node, run, "timeout");
  const nextLook = data.checkEvery > 0 ? micros + data.checkEvery - ((micros - run.began) % data.checkEvery) : heldAt;
  const next = Math.min(nextLook, timeoutOf(run));
  if (next === Infinity) run.cancelAlarm();
  else run.wakeAt(next, "alarm");
}

function begin(node: Waiter, run: Run<ConditionWait>): void {
  const isTrue = look(node, run);
  decide(node, run, isTrue, false);
  if (run.ended || run.data.checkEvery > 0) return;
  const watcher = run.watch("if", "changed");
  watcher.last = isTrue;
  watcher.faulting = run.data.faulting;
}

export const waitUntil = defineNode({
  type: "waitUntil",
  title: "Wait Until",
  icon: "circle-pause",
  kind: "waiting",
  help: "Holds a signal until a condition is true, or has been true for long enough.",
  keywords: ["hold", "condition", "timeout", "sleep", "while"],
  starter: { fields: { if: true } },
  fields: {
    if: { type: "bool", mode: "rechecked", help: "The condition." },
    heldFor: { ...DURATION, default: 0, help: "How long it must stay true without a break." },
    timeout: { ...DURATION, default: 0, help: "When to give up. 0 is never." },
    checkEvery: {
      ...DURATION,
      mode: "literal",
      default: 0,
      advanced: true,
      help: "Looks only on entry and once in this period. 0 sees every change.",
    },
    ...waitFields("restart"),
  },
  inputs: WAIT_INPUTS,
  outputs: {
    out: { waits: true, help: "The condition has held. A hold that ends just at the timeout counts." },
    timeout: { waits: true, help: "It gave up." },
    cancelled: CANCELLED,
  },
  ...waitReadouts(timeoutOf),
  summary: (node) =>
    `until ${node.show("if")}${node.literal("heldFor") === 0 ? "" : ` for ${node.show("heldFor")}`}${waitSuffix(node)}`,
  explain: explainWait({
    holding(node, run: Run<ConditionWait>, output) {
      const { trueSince, heldFor, checkEvery } = run.data;
      const text = `is waiting, and finds ${node.condition("if")} now`;
      const isHolding = output === "out" && trueSince !== NONE && checkEvery === 0;
      return isHolding ? { text, due: trueSince + heldFor } : holdWithTimeout(text, run, output);
    },
  }),
  on: {
    in(node, { heldFor, timeout }) {
      const wait: ConditionWait = {
        heldFor: durationMicros(heldFor),
        timeout: durationMicros(timeout),
        checkEvery: durationMicros(node.fields.checkEvery),
        trueSince: NONE,
        faulting: false,
      };
      startRun(node, wait, begin);
    },
    cancel: (node) => cancelRuns(node),
  },
  steps: {
    ...waitSteps(begin),
    changed: (node, isTrue: boolean) => decide(node, node.run as Run<ConditionWait>, isTrue, false),
    bringBack(node, micros: number) {
      for (const { data } of node.allRuns() as Run<ConditionWait>[])
        if (data.trueSince !== NONE) data.trueSince += micros;
    },
    alarm(node, { checkEvery }: ConditionWait) {
      const run = node.run as Run<ConditionWait>;
      const isTimeToLook = checkEvery === 0 || (node.micros - run.began) % checkEvery === 0;
      decide(node, run, isTimeToLook ? look(node, run) : undefined, true);
    },
  },
});
