import { Ellipsis, FoldVertical, Magnet, Network, Plus, Scan, UnfoldVertical, ZoomIn, ZoomOut } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { useView } from "../../stores/view.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { nextDestination } from "../actions/add.ts";
import { tidy } from "../actions/arrange.ts";
import { outermostStates, toggleFolded } from "../actions/fold.ts";
import { fitAll, openMenu, toggleSnapping, ZOOM_STEP } from "../gestures/commands.ts";
import { useCamera, zoomBy } from "../state/camera.ts";
import { openOverlay, useCanvas } from "../state/stores.ts";

export function CanvasToolbar(): ReactElement {
  const percent = useCamera(({ zoom }) => Math.max(1, Math.round(zoom * 100)));
  const snapping = useCanvas((canvas) => canvas.snapping);
  const diagram = useCanvas((canvas) => canvas.diagram);
  const states = useMemo(() => outermostStates(diagram), [diagram]);
  const isFolded = states.every(({ layout }) => layout.folded);
  const hasSelection = useView(({ nodes, comments, wire }) => nodes.size + comments.size > 0 || wire !== null);
  return (
    <div className="canvas-toolbar">
      <IconButton
        icon={Plus}
        label="Add node"
        keys="Shift+A"
        onClick={() => openOverlay({ kind: "search", ...nextDestination() })}
      />
      <IconButton icon={Network} label="Tidy layout" keys="Shift+L" onClick={tidy} />
      {states.length > 0 && (
        <IconButton
          icon={isFolded ? UnfoldVertical : FoldVertical}
          label={isFolded ? "Unfold the states" : "Fold the states"}
          keys="Shift+F"
          onClick={() => toggleFolded(states)}
        />
      )}
      <IconButton icon={Magnet} label="Snap to grid" pressed={snapping} onClick={toggleSnapping} />
      <IconButton icon={Ellipsis} label="Selection menu" disabled={!hasSelection} onClick={openMenu} />
      <hr />
      <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <Button
        variant="quiet"
        className="canvas-zoom"
        aria-label={`${percent}%. Zoom to 100%`}
        onClick={() => zoomBy(1 / useCamera.getState().zoom)}
      >
        {percent}%
      </Button>
      <IconButton icon={ZoomIn} label="Zoom in" keys="=" onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={Scan} label="Fit all" keys="Home" onClick={fitAll} />
    </div>
  );
}
