import { type FlowNode, placeOf, type Port } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";
import { spread } from "./never-started.ts";

export function findNeverStopped({ nodes, ports }: Flow, reached: ReadonlySet<Port>, reporter: Reporter): void {
  const gets = (node: FlowNode, input: string): boolean => reached.has(node.inputs.get(input)!);
  const stoppable = nodes.filter(
    (node) => node.inputs.has("stop") && !node.document.muted && node.scope.broken.size === 0,
  );
  const keyUses = new Map<string, number>();
  for (const node of stoppable)
    if (gets(node, "in") || gets(node, "stop")) keyUses.set(keyOf(node), (keyUses.get(keyOf(node)) ?? 0) + 1);
  // Another node with its key stops it or replaces it, and a computed key may be anyone's.
  const endsByKey = (node: FlowNode): boolean =>
    node.view.has("key") && (node.view.literal("key") === undefined || keyUses.get(keyOf(node))! > 1);
  const endless = stoppable.filter(
    (node) => node.type.lasts?.(node.view) && gets(node, "in") && !gets(node, "stop") && !endsByKey(node),
  );
  if (endless.length === 0) return;

  const reachedInPlay = spread(
    ports.filter((port) => port.spontaneous && !isStart(port.node)),
    new Set(),
  );
  for (const node of endless) {
    const { type, view, document } = node;
    // An effect in the world that only Start begins, such as a hum or a lamp.
    const isScenery = type.precache !== undefined && !reachedInPlay.has(node.inputs.get("in")!);
    const endsWithEntity =
      (view.literal("follow") === true && view.has("entity")) ||
      (type.precache !== undefined && (view.declarations.hasSelf || node.scope.level !== undefined));
    if (isScenery || endsWithEntity || document.note) continue;
    reporter.warn(
      placeOf(node),
      "never-stopped",
      "This effect lasts, and nothing stops it.",
      'Wire a signal to its "stop", or say in its note why it stays.',
    );
  }
}

function keyOf({ type, view }: FlowNode): string {
  return `${type.type} ${view.show("key")}`;
}

function isStart({ type, view, state }: FlowNode): boolean {
  const source = type.source?.(view);
  return source?.kind === "conditional" && source.seconds === 0 && !source.repeat && !view.has("if") && !state;
}
