import { ReactFlow, useKeyPress, useReactFlowStoreApi, type Viewport } from "@xyflow/react";
import { memo, type ReactElement, useEffect } from "react";
import { Arrows } from "./Arrows.tsx";
import { LooseWire } from "./card/LooseWire.tsx";
import { NodeCard } from "./card/NodeCard.tsx";
import { WireEdge } from "./card/WireEdge.tsx";
import { ChangeMarks } from "./ChangeMarks.tsx";
import { feedFlow } from "./feed-flow.ts";
import { Frames } from "./Frames.tsx";
import { MAX_ZOOM, MIN_ZOOM, useCamera } from "./state/camera.ts";
import { endWire, startWire } from "./wiring/draw.ts";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { wire: WireEdge };
const MIDDLE_AND_RIGHT = [1, 2];
const SPACE_OPTIONS = { preventDefault: false };

function followViewport(viewport: Viewport): void {
  useCamera.setState(viewport);
}

/** React Flow draws the part of the graph that is near the view, pans, and follows a wire being drawn. */
export const Flow = memo(function Flow(): ReactElement {
  const panning = useKeyPress("Space", SPACE_OPTIONS);
  const stores = useReactFlowStoreApi();
  useEffect(() => feedFlow(stores), [stores]);
  return (
    <ReactFlow
      className={panning ? "panning" : undefined}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onlyRenderVisibleElements
      minZoom={MIN_ZOOM}
      maxZoom={MAX_ZOOM}
      onViewportChange={followViewport}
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
      <Frames />
      <Arrows />
      <ChangeMarks />
    </ReactFlow>
  );
});
