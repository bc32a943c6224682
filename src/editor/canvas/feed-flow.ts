import { Position, type useReactFlowStoreApi } from "@xyflow/react";
import type { FlowNode } from "./card/NodeCard.tsx";
import type { FlowEdge } from "./card/WireEdge.tsx";
import type { Card } from "./model/diagram.ts";
import { endName, type Wire } from "./model/wires.ts";
import { useNearby } from "./state/nearby.ts";
import { currentDiagram, useGesture } from "./state/stores.ts";
import { handleId } from "./wiring/draw.ts";

const flowNodes = new WeakMap<Card, FlowNode>();
const flowEdges = new WeakMap<Wire, FlowEdge>();

/** With its size and handles declared, React Flow can leave a node unmounted until it comes into view. */
function flowNode(card: Card, graph: string): FlowNode {
  const known = flowNodes.get(card);
  if (known?.data.graph === graph) return known;
  const { id, x, y, width, height } = card;
  const handles = card.layout.ports.map((port) => ({
    id: handleId(port),
    y: port.y,
    ...(port.side === "input"
      ? { type: "target" as const, position: Position.Left, x: 0 }
      : { type: "source" as const, position: Position.Right, x: width }),
  }));
  const node: FlowNode = {
    id,
    type: "card",
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles,
    data: { card, graph },
  };
  flowNodes.set(card, node);
  return node;
}

function flowEdge(wire: Wire, graph: string): FlowEdge {
  const known = flowEdges.get(wire);
  if (known?.data!.graph === graph) return known;
  const { key, from, to } = wire;
  const edge: FlowEdge = {
    id: key,
    type: "wire",
    source: from.card.id,
    sourceHandle: handleId(from.port),
    target: to.card.id,
    targetHandle: handleId(to.port),
    ariaLabel: `Wire from ${endName(from)} to ${endName(to)}`,
    data: { wire, graph },
  };
  flowEdges.set(wire, edge);
  return edge;
}

/**
 * Keeps React Flow's store holding what is nearby, until the returned function is called. Props would reach it a render
 * late: on a jump to the far view it would first mount every node that it held.
 */
export function feedFlow({ optionsStore }: ReturnType<typeof useReactFlowStoreApi>): () => void {
  const feedNodes = (): void => {
    const graph = currentDiagram().name;
    const { move } = useGesture.getState();
    const nodes = useNearby.getState().cards.map((card) => {
      const node = flowNode(card, graph);
      if (!move?.nodes.has(card.id)) return node;
      return { ...node, position: { x: card.x + move.shift[0], y: card.y + move.shift[1] }, zIndex: 1 };
    });
    optionsStore.getState().setNodes(nodes);
  };
  const feed = (): void => {
    feedNodes();
    optionsStore.getState().setEdges(useNearby.getState().wires.map((wire) => flowEdge(wire, currentDiagram().name)));
  };
  feed();
  const subscriptions = [
    useNearby.subscribe(feed),
    useGesture.subscribe(({ move }, before) => move !== before.move && feedNodes()),
  ];
  return () => subscriptions.forEach((unsubscribe) => unsubscribe());
}
