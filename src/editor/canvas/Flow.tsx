import {
  Background,
  Position,
  ReactFlow,
  useKeyPress,
  useReactFlowStoreApi,
  type Viewport,
  ViewportPortal,
} from "@xyflow/react";
import { type ReactElement, useCallback, useMemo } from "react";
import { MAX_ZOOM, MIN_ZOOM, useCamera } from "./camera.ts";
import { type FlowNode, NodeCard } from "./card/NodeCard.tsx";
import { FrameBox } from "./Frames.tsx";
import { isFar, useNearby } from "./nearby.ts";
import type { Card } from "./scene/scene.ts";
import { endName, type Wire } from "./scene/wires.ts";
import { currentScene, useCanvas, useGesture } from "./stores.ts";
import { endWire, handleId, startWire } from "./wiring/draw.ts";
import { LooseWire } from "./wiring/LooseWire.tsx";
import { type FlowEdge, WireEdge } from "./wiring/WireEdge.tsx";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { wire: WireEdge };
const MIDDLE_AND_RIGHT = [1, 2];
const SPACE_OPTIONS = { preventDefault: false };

const flowNodes = new WeakMap<Card, FlowNode>();
const flowEdges = new WeakMap<Wire, FlowEdge>();

/** With its size and handles declared, React Flow can leave a node unmounted until it comes into view. */
function flowNode(card: Card, graph: string): FlowNode {
  const known = flowNodes.get(card);
  if (known?.data.graph === graph) return known;
  const { id, x, y, width, height } = card;
  const handles = card.face.ports.map((port) => ({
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

/** React Flow draws the part of the graph that is near the view, pans, and follows a wire being drawn. */
export function Flow(): ReactElement {
  const { cards, wires, frames } = useNearby();
  const graph = useCanvas(({ scene }) => scene.graph.name);
  const move = useGesture((gesture) => gesture.move);
  const panning = useKeyPress("Space", SPACE_OPTIONS);
  const { optionsStore } = useReactFlowStoreApi();

  const nodes = useMemo(
    () =>
      cards.map((card) => {
        const node = flowNode(card, graph);
        if (!move?.nodes.has(card.id)) return node;
        return { ...node, position: { x: card.x + move.shift[0], y: card.y + move.shift[1] }, zIndex: 1 };
      }),
    [cards, graph, move],
  );
  const edges = useMemo(() => wires.map((wire) => flowEdge(wire, graph)), [wires, graph]);
  const backdrop = useMemo(
    () => (
      <>
        <ViewportPortal>
          {frames.map((frame) => (
            <FrameBox key={`${frame.kind} ${frame.id}`} frame={frame} />
          ))}
        </ViewportPortal>
        <Dots />
      </>
    ),
    [frames],
  );

  const onViewportChange = useCallback(
    (viewport: Viewport) => {
      const scene = currentScene();
      // Props would reach React Flow a render too late, after it had mounted every node that it holds.
      if (isFar(scene, viewport.zoom) && !isFar(scene, useCamera.getState().zoom)) {
        optionsStore.getState().setEdges([]);
        optionsStore.getState().setNodes([]);
      }
      useCamera.setState(viewport);
    },
    [optionsStore],
  );

  return (
    <ReactFlow
      className={panning ? "panning" : undefined}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onlyRenderVisibleElements
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      onViewportChange={onViewportChange}
      panOnDrag={panning || MIDDLE_AND_RIGHT}
      zoomOnDoubleClick={false}
      onConnectStart={startWire}
      onConnectEnd={endWire}
      connectionLineComponent={LooseWire}
      connectionRadius={0}
      connectionDragThreshold={3}
      connectOnClick={false}
      // Selecting, moving and keys must work on nodes that React Flow does not hold, so the canvas does them.
      nodesDraggable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
      zoomActivationKeyCode={null}
      attributionPosition="top-right"
    >
      {backdrop}
    </ReactFlow>
  );
}

function Dots(): ReactElement | null {
  const showing = useCamera(({ zoom }) => zoom >= 0.5);
  return showing ? <Background gap={20} size={1.2} color="var(--line-strong)" bgColor="transparent" /> : null;
}
