/** React Flow as its guide sets it up: controlled state and memoised nodes, with an input for each field. It skips what is out of view, as our canvas has it do. */
import "@xyflow/react/style.css";
import {
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  type ReactFlowInstance,
  useNodesState,
  useReactFlow,
} from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { GraphDocument } from "../../../src/document/schema.ts";
import { ORIGIN, type Peer } from "./peer.ts";

type Card = Node<Record<string, string>>;

const CardView = memo(function CardView({ id, data }: NodeProps<Card>): ReactElement {
  const { updateNodeData } = useReactFlow();
  return (
    <div style={{ width: 240, height: 110, border: "1px solid #888", borderRadius: 8, background: "#fff" }}>
      <Handle type="target" position={Position.Left} />
      <div style={{ padding: 12 }}>{id}</div>
      {Object.entries(data).map(([name, value]) => (
        <input
          key={name}
          className="nodrag"
          value={value}
          onChange={({ target }) => updateNodeData(id, { [name]: target.value })}
        />
      ))}
      <Handle type="source" position={Position.Right} />
    </div>
  );
});

const NODE_TYPES = { card: CardView };
let flow: ReactFlowInstance<Card> | undefined;

function toFlow({ nodes = [], wires = [] }: GraphDocument) {
  return {
    cards: nodes.map(({ id, at, fields = {} }): Card => {
      const data = Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, JSON.stringify(value)]));
      return { id, type: "card", position: { x: at![0], y: at![1] }, data };
    }),
    edges: wires.map(([from, to], i) => ({ id: `w${i}`, source: from.split(".")[0]!, target: to.split(".")[0]! })),
  };
}

function Editor({ cards, edges }: ReturnType<typeof toFlow>): ReactElement {
  const [nodes, , onNodesChange] = useNodesState(cards);
  return (
    <ReactFlow<Card>
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      onlyRenderVisibleElements
      minZoom={0.002}
      defaultViewport={{ x: ORIGIN, y: ORIGIN, zoom: 1 }}
      onNodesChange={onNodesChange}
      onInit={(instance) => (flow = instance as ReactFlowInstance<Card>)}
    />
  );
}

export const reactFlow: Peer = {
  open: (graph, root) => flushSync(() => createRoot(root).render(<Editor {...toFlow(graph)} />)),
  fitAll: () => void flow!.fitView(),
  state: () => JSON.stringify([flow?.getViewport(), flow?.getNodes()[0]!.position]),
};
