import { ReactFlowProvider } from "@xyflow/react";
import "@xyflow/react/base.css";
import "./canvas.css";
import "./card/card.css";
import "./card/lines.css";
import "./card/colours.css";
import "./overlays/overlays.css";
import "./card/wires.css";
import { type ReactElement, useState } from "react";
import { Flow } from "./Flow.tsx";
import { GRID, type Rect } from "./geometry/rect.ts";
import { onDragOver, onDrop } from "./gestures/drop.ts";
import { onKeyDown } from "./gestures/keys.ts";
import { onClickCapture, onDoubleClick, onPress } from "./gestures/pointer.ts";
import { CanvasToolbar } from "./overlays/CanvasToolbar.tsx";
import { ConflictPanel } from "./overlays/ConflictPanel.tsx";
import { HelpTip } from "./overlays/HelpTip.tsx";
import { Overlays } from "./overlays/Overlays.tsx";
import { FarView } from "./overview/FarView.tsx";
import { Minimap } from "./overview/Minimap.tsx";
import { DISTANT_ZOOM, screenPoint, useCamera } from "./state/camera.ts";
import { useNearby } from "./state/nearby.ts";
import { useCanvas, useGesture } from "./state/stores.ts";
import { useSurface } from "./use-surface.ts";

export function Canvas(): ReactElement {
  return (
    <section
      className="canvas"
      aria-label="Canvas"
      onContextMenu={(event) => event.currentTarget.contains(event.target as Node) && event.preventDefault()}
    >
      <ReactFlowProvider>
        <Surface />
      </ReactFlowProvider>
      <FirstSteps />
      <CanvasToolbar />
      <Minimap />
      <ConflictPanel />
      <Overlays />
    </section>
  );
}

function Surface(): ReactElement {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const far = useNearby((nearby) => nearby.far);
  const distant = useCamera(({ zoom }) => zoom < DISTANT_ZOOM);
  useSurface(element);
  return (
    <div
      ref={setElement}
      className={`canvas-surface ${distant ? "distant" : ""}`}
      role="group"
      aria-label="Graph"
      tabIndex={0}
      onPointerDown={onPress}
      onClickCapture={onClickCapture}
      onDoubleClick={onDoubleClick}
      onKeyDown={onKeyDown}
      onDragOver={onDragOver}
      onDrop={onDrop}
    >
      {far ? <FarView /> : <Dots />}
      <Flow />
      <SelectionBox />
      {element && <HelpTip within={element} />}
    </div>
  );
}

/** One painted layer that slides by less than a square, so that a pan does not paint it again. */
function Dots(): ReactElement {
  const { x, y, zoom } = useCamera();
  const step = GRID * zoom * (zoom < DISTANT_ZOOM ? 2 : 1);
  const transform = `translate(${(x - step / 2) % step}px, ${(y - step / 2) % step}px)`;
  return <div className="canvas-dots" style={{ transform, backgroundSize: `${step}px ${step}px`, inset: -step }} />;
}

function SelectionBox(): ReactElement | null {
  const box = useGesture((gesture) => gesture.box);
  return box ? <Box box={box} /> : null;
}

function Box({ box }: { box: Rect }): ReactElement {
  const camera = useCamera();
  const [left, top] = screenPoint([box.x, box.y], camera);
  return (
    <div
      className="selection-box"
      style={{ left, top, width: box.width * camera.zoom, height: box.height * camera.zoom }}
    />
  );
}

function FirstSteps(): ReactElement | null {
  const empty = useCanvas(({ diagram }) => diagram.bounds === undefined);
  if (!empty) return null;
  return (
    <div className="first-steps">
      <h2>Start with something that happens</h2>
      <p>
        Double-click here or press <kbd>Shift+A</kbd>, and add a source such as Start, Every or On Event.
      </p>
      <p>Then drag from its arrow to say what comes next.</p>
    </div>
  );
}
