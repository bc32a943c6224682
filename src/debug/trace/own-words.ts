/** Asks a node's `explain` hook what it did. */
import type { FlowNode } from "../../compiler/check/flow.ts";
import { secondsText } from "../../definition/explain.ts";
import type { NodeView } from "../../definition/node.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { expressionOf, sourceOf } from "./expression-text.ts";
import { type TraceEntry, waitBefore } from "./trace-entry.ts";
import { kindOfState } from "./traced-program.ts";

/** The node's view, showing formulas written out. */
export function viewOf(node: FlowNode): NodeView {
  const show = (field: string): string => {
    const expression = expressionOf(node, field);
    return expression === sourceOf(node, field) ? node.view.show(field) : expression!;
  };
  return Object.assign(Object.create(node.view) as NodeView, { show });
}

/** A mistake in a game's own hook is shown in place of its words, and does not stop the debugger. */
export function askHook<Answer>(ask: () => Answer, onMistake: (text: string) => Answer): Answer {
  try {
    return ask();
  } catch (thrown) {
    return onMistake(`cannot be explained, because its explain hook threw: ${messageOf(thrown)}`);
  }
}

export function firedText(entry: TraceEntry, memory: unknown): string | undefined {
  const { node, name: output, who, micros } = entry;
  const wait = waitBefore(entry);
  const firing = {
    output,
    who,
    within: kindOfState(node!.state),
    micros,
    memory,
    waited: wait === undefined ? undefined : secondsText(wait),
  };
  return askHook(() => node!.type.explain?.fired?.(viewOf(node!), firing), String);
}
