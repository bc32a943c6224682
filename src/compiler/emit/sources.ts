import { type CallbackRow, type ConditionalRow, NONE, type Tables } from "../../runtime/engine/program.ts";
import { durationMicros } from "../../runtime/engine/scheduler.ts";
import type { CheckedSide, LiveField } from "../check/check-side.ts";
import { type FlowNode, isOff, isWhole } from "../check/flow.ts";
import type { ChunkLayout } from "./chunks.ts";

/** The rows of the sources that the engine itself runs. Callbacks come in the order in which they hear an event. */
export function sourceRows(
  side: CheckedSide,
  layout: ChunkLayout,
  readerOf: (node: FlowNode, field: LiveField) => number,
): Pick<Tables, "conditionals" | "callbacks"> {
  const { check } = side;
  const conditionals = new Map<FlowNode, ConditionalRow>();
  const callbacks = new Map<FlowNode, CallbackRow>();
  const starts: FlowNode[] = [];
  const wholeOf = (node: FlowNode): FlowNode | undefined =>
    node.state ? wholeOf(node.state) : isWhole(node) ? node : undefined;
  for (const node of side.nodes) {
    const source = isOff(node) ? undefined : node.type.source?.(node.view);
    if (!source) continue;
    const out = node.outputs.get("out")!;
    const condition = side.liveFields.get(node)!.get("if");
    const always = !condition || condition.code === "true";
    const row = {
      node: node.index,
      priority: Number(node.literals.priority ?? 0),
      state: node.state?.position ?? NONE,
      condition: always ? NONE : readerOf(node, condition),
      text: always ? "true" : node.view.show("if"),
      entry: layout.entryOf(out),
    };
    if (source.kind === "callback") {
      const event = check.declarations.events.get(source.event)!.index;
      callbacks.set(node, { ...row, event, tag: source.tag, layerShape: check.layerShapeOf(out) });
      continue;
    }
    conditionals.set(node, { ...row, periodMicros: durationMicros(source.seconds), repeat: source.repeat });
    if (node.state && always && source.seconds === 0 && !source.repeat) starts.push(node);
  }
  // As when a game opens, the Starts of a behaviour or a level come before those of its states.
  const [first, inStates] = [
    starts.filter(({ state }) => isWhole(state!)),
    starts.filter(({ state }) => !isWhole(state!)),
  ];
  for (const [turn, node] of [...first, ...inTurn(inStates, (each) => conditionals.get(each)!.priority)].entries())
    conditionals.get(node)!.turn = turn;
  const heard = inTurn(
    callbacks.keys(),
    (each) => `${callbacks.get(each)!.event} ${callbacks.get(each)!.priority} ${wholeOf(each)?.index}`,
  );
  return { conditionals: [...conditionals.values()], callbacks: heard.map((node) => callbacks.get(node)!) };
}

/** Orders each group of rivals by itself, in the places that its members had. */
function inTurn(nodes: Iterable<FlowNode>, groupOf: (node: FlowNode) => string | number): FlowNode[] {
  const all = [...nodes];
  if (!all.some(({ state }) => state)) return all;
  const groups = new Map<string | number, FlowNode[]>();
  for (const node of all) if (!groups.get(groupOf(node))?.push(node)) groups.set(groupOf(node), [node]);
  for (const [group, members] of groups) groups.set(group, innerStatesFirst(members).reverse());
  return all.map((node) => groups.get(groupOf(node))!.pop()!);
}

/** Puts each node after those in the states inside its own, and otherwise keeps the order. No state is around them all. */
function innerStatesFirst(nodes: readonly FlowNode[]): FlowNode[] {
  /** For each state, the nodes that lie deeper than it. */
  const within = new Map<FlowNode | undefined, FlowNode[]>();
  for (const node of nodes) {
    for (let { state } = node; state; state = state.state)
      if (!within.get(state.state)?.push(node)) within.set(state.state, [node]);
  }
  const ordered = new Set<FlowNode>();
  const add = (node: FlowNode): void => {
    const deeper = within.get(node.state) ?? [];
    within.delete(node.state);
    deeper.forEach(add);
    ordered.add(node);
  };
  nodes.forEach(add);
  return [...ordered];
}
