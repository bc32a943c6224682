/** Finds the mistakes with hooks that the wires alone reveal. The engine catches the rest as they happen. */
import { roleOf } from "../../runtime/messages/roles.ts";
import type { CheckedSide } from "./check-side.ts";
import { type FlowNode, placeOf, type Port } from "./flow.ts";
import type { Reporter } from "./reporter.ts";

const isOn = (node: FlowNode): boolean => !node.document.muted && node.scope.runs;

/** For each event, the outputs of the sources that handle it. */
function handlersOf(nodes: readonly FlowNode[]): Map<unknown, Port[]> {
  const handlers = new Map<unknown, Port[]>();
  for (const node of nodes) {
    const source = node.type.source?.(node.view);
    if (source?.kind !== "callback") continue;
    if (!handlers.has(source.event)) handlers.set(source.event, []);
    handlers.get(source.event)!.push(node.outputs.get("out")!);
  }
  return handlers;
}

/** The nodes that run before the chains of these hooks have ended, each with a hook that leads to it. */
function reachedFrom(hooks: readonly FlowNode[], handlers: ReadonlyMap<unknown, Port[]>): Map<FlowNode, FlowNode> {
  const ports = new Map(hooks.map((hook) => [hook.outputs.get("out")!, hook]));
  const nodes = new Map<FlowNode, FlowNode>();
  // A Map's iterator also visits what is added along the way.
  for (const [port, hook] of ports) {
    const { node } = port;
    const acts = port.isInput && isOn(node);
    if (acts && !nodes.has(node)) nodes.set(node, hook);
    const raisesNow = acts && node.literals.immediate === true && node.view.literal("delay") === 0;
    for (const next of [...port.after, ...((raisesNow && handlers.get(node.literals.event)) || [])])
      if (!ports.has(next) && !(acts && next.spec.waits)) ports.set(next, hook);
  }
  return nodes;
}

export function checkHooks(side: CheckedSide, reporter: Reporter): void {
  const nodes = side.nodes.filter(isOn);
  const hooks = nodes.filter((node) => roleOf(node.type) === "hook");
  const edits = nodes.filter((node) => roleOf(node.type) === "edit" && node.inputs.get("in")!.before.length > 0);
  if (hooks.length + edits.length === 0) return;
  const handlers = handlersOf(nodes);

  const inHooks = reachedFrom(hooks, handlers);
  for (const [node, hook] of inHooks) {
    if (roleOf(node.type) !== "send") continue;
    reporter.error(
      placeOf(node),
      "send-in-hook",
      `This sends a message inside the hook "${hook.document.id}", while the hooked message is still open.`,
      "Put a Delay of 0 seconds before it.",
    );
  }

  const interceptors = hooks.filter(({ literals }) => literals.mode === "intercept");
  const intercepted = new Map<unknown, Map<FlowNode, FlowNode>>();
  for (const node of edits) {
    const { message } = node.literals;
    if (!intercepted.has(message)) {
      const fitting = interceptors.filter(({ literals }) => message === undefined || literals.message === message);
      intercepted.set(message, reachedFrom(fitting, handlers));
    }
    if (intercepted.get(message)!.has(node)) continue;
    const hook = inHooks.get(node);
    const which = message === undefined ? "an intercepting hook" : `an intercepting hook on ${String(message)}`;
    reporter.add({
      // Without a hook of its own in sight, it may yet be reached by a path that the wires do not show.
      severity: hook ? "error" : "warning",
      code: "edit-outside-hook",
      ...placeOf(node),
      message: `${node.type.title} works only inside ${which}, before any wait.`,
      fix: hook ? `Check the message and mode of "${hook.document.id}".` : "Wire it straight after a Hook Message.",
    });
  }
}
