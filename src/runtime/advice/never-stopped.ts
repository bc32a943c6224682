import { type FlowNode, placeOf, type Port } from "../compiler/flow.ts";
import type { Flow } from "../compiler/link.ts";
import type { Reporter } from "../compiler/reporter.ts";

export function findNeverStopped({ nodes }: Flow, reached: ReadonlySet<Port>, reporter: Reporter): void {
  const gets = (node: FlowNode, input: string): boolean => reached.has(node.inputs.get(input)!);
  // Nodes of one type that give a key can stop each other's effects.
  const keyOf = ({ type, view }: FlowNode): string | undefined =>
    view.has("key") ? `${type.type} ${view.show("key")}` : undefined;
  const stoppable = nodes.filter((node) => node.inputs.has("stop") && !node.document.muted);
  const stoppedKeys = new Set(stoppable.filter((node) => gets(node, "stop")).flatMap((node) => keyOf(node) ?? []));
  for (const node of stoppable) {
    if (!node.type.lasts?.(node.view) || !gets(node, "in") || gets(node, "stop") || node.scope.broken.size > 0)
      continue;
    if (!stoppedKeys.has(keyOf(node) ?? ""))
      reporter.warn(
        placeOf(node),
        "never-stopped",
        "This effect lasts, and nothing stops it.",
        'Wire a signal to its "stop".',
      );
  }
}
