import type { FlowNode } from "../../compiler/check/flow.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { EMPTY_SIGNAL } from "../../runtime/engine/signal.ts";
import { readOperands, type ObservedValue } from "../trace/observed-values.ts";
import { compileProbe } from "../trace/probe.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { sourceOf } from "../trace/traced-program.ts";
import { timeLeft } from "./pending.ts";
import { conditionText, type Sentence, listText, secondsText } from "./words.ts";

const MOST_ENTITIES = 4;

/** The id of the state around a node, if that state is not active. */
export function inactiveState(recorder: TraceRecorder, { state }: FlowNode): string | undefined {
  return state && !recorder.activeNodeOf(state)?.open ? state.document.id : undefined;
}

/** A re-checked condition as it stands, for each signal or entity that it is being checked for. */
function conditionLine(recorder: TraceRecorder, node: FlowNode): Sentence {
  const runs = recorder.activeNodeOf(node)?.allRuns().slice(0, MOST_ENTITIES);
  if (runs?.length === 0) return { node, text: `has nothing tagged ${node.view.name("each")} to watch` };
  const signals = runs?.map(({ signal }) => signal) ?? [EMPTY_SIGNAL];
  const observed = signals.flatMap((signal) =>
    readOperands("if", recorder.place(node, signal)).map(([label, value]): ObservedValue => [
      signal.who ? label.replace(/\bwho\b/g, () => signal.who!.id) : label,
      value,
    ]),
  );
  let holds = recorder.history.nodes.get(node)?.values.get("if") ?? node.view.literal("if");
  try {
    const source = sourceOf(node, "if");
    if (source)
      holds = signals.some((signal) =>
        compileProbe(source, recorder.place(node, signal), "bool")(recorder.engine, signal),
      );
  } catch {
    // It reads a formula, or faults, so its last check is the best that is known.
  }
  return { node, text: `finds ${conditionText(node)} ${holds ? "true" : "false"} now`, observed };
}

/** What a node that can fire by itself is waiting for. */
export function idleLine(recorder: TraceRecorder, node: FlowNode): Sentence | undefined {
  const { type, view } = node;
  const says = (text: string): Sentence => ({ node, text });
  const state = inactiveState(recorder, node);
  const last = recorder.history.nodes.get(node)?.latest;
  const next = recorder.conditionalOf(node)?.nextCheck;
  if (node.document.muted) return says("is muted");
  if (!node.scope.runs) return says("is in a subgraph that nothing uses");
  if (state) return says(`is not listening, because its state ${state} is not active`);
  if (next === NONE) return says(`fires only once${last ? `, and did at ${secondsText(last.micros)}` : ""}`);
  const left = next === undefined ? "" : secondsText(timeLeft(next, recorder.engine.scheduler.now));
  switch (type.type) {
    case "after":
    case "every":
    case "start":
      return says(`is due in ${left}`);
    case "when": {
      const line = conditionLine(recorder, node);
      return { ...line, text: `${line.text}, and looks again in ${left}` };
    }
    case "watch": {
      const line = conditionLine(recorder, node);
      return { ...line, text: `${line.text}, and fires only when that changes` };
    }
    case "waitUntil":
      return conditionLine(recorder, node);
    case "zone": {
      const inside = [...(recorder.activeNodeOf(node)!.stateAt(null).memory as ReadonlySet<{ id: string }>)].map(
        ({ id }) => id,
      );
      const who =
        inside.length > 0
          ? `${listText(inside.slice(0, MOST_ENTITIES))} inside`
          : `no ${view.name("for") || "entity"} inside`;
      return says(`has ${who} ${view.name("zone")}, and fires only as one comes or goes`);
    }
  }
  const awaited = view.name("event") || view.name("message");
  if (awaited)
    return says(`is waiting for ${awaited}, which has not come${last ? ` since ${secondsText(last.micros)}` : " yet"}`);
  return last ? undefined : says("has not fired yet");
}
