import type { FlowNode } from "../../compiler/check/flow.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { EMPTY_SIGNAL } from "../../runtime/engine/signal.ts";
import { readOperands, type Seen } from "../trace/observed-values.ts";
import { compileProbe } from "../trace/probe.ts";
import type { Witness } from "../trace/trace-recorder.ts";
import { sourceOf } from "../trace/traced-program.ts";
import { timeLeft } from "./pending.ts";
import { conditionText, type Line, listText, secondsText } from "./words.ts";

const MOST_ENTITIES = 4;

/** The id of the state around a node, if that state is not active. */
export function inactiveState(witness: Witness, { state }: FlowNode): string | undefined {
  return state && !witness.behaviourOf(state)?.open ? state.document.id : undefined;
}

/** A re-checked condition as it stands, for each signal or entity that it is being checked for. */
function conditionLine(witness: Witness, node: FlowNode): Line {
  const runs = witness.behaviourOf(node)?.allRuns().slice(0, MOST_ENTITIES);
  if (runs?.length === 0) return { node, text: `has nothing tagged ${node.view.name("each")} to watch` };
  const signals = runs?.map(({ signal }) => signal) ?? [EMPTY_SIGNAL];
  const seen = signals.flatMap((signal) =>
    readOperands("if", witness.place(node, signal)).map(([label, value]): Seen => [
      signal.who ? label.replace(/\bwho\b/g, () => signal.who!.id) : label,
      value,
    ]),
  );
  let holds = witness.history.nodes.get(node)?.values.get("if") ?? node.view.literal("if");
  try {
    const source = sourceOf(node, "if");
    if (source)
      holds = signals.some((signal) =>
        compileProbe(source, witness.place(node, signal), "bool")(witness.engine, signal),
      );
  } catch {
    // It reads a formula, or faults, so its last check is the best that is known.
  }
  return { node, text: `finds ${conditionText(node)} ${holds ? "true" : "false"} now`, seen };
}

/** What a node that can fire by itself is waiting for. */
export function idleLine(witness: Witness, node: FlowNode): Line | undefined {
  const { type, view } = node;
  const says = (text: string): Line => ({ node, text });
  const state = inactiveState(witness, node);
  const last = witness.history.nodes.get(node)?.latest;
  const next = witness.conditionalOf(node)?.nextCheck;
  if (node.document.muted) return says("is muted");
  if (!node.scope.runs) return says("is in a subgraph that nothing uses");
  if (state) return says(`is not listening, because its state ${state} is not active`);
  if (next === NONE) return says(`fires only once${last ? `, and did at ${secondsText(last.micros)}` : ""}`);
  const left = next === undefined ? "" : secondsText(timeLeft(next, witness.engine.scheduler.now));
  switch (type.type) {
    case "after":
    case "every":
    case "start":
      return says(`is due in ${left}`);
    case "when": {
      const line = conditionLine(witness, node);
      return { ...line, text: `${line.text}, and looks again in ${left}` };
    }
    case "watch": {
      const line = conditionLine(witness, node);
      return { ...line, text: `${line.text}, and fires only when that changes` };
    }
    case "waitUntil":
      return conditionLine(witness, node);
    case "zone": {
      const inside = [...(witness.behaviourOf(node)!.stateAt(null).memory as ReadonlySet<{ id: string }>)].map(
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
