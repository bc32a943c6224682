import { ViewportPortal } from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { useLive } from "../stores/live.ts";
import { useView } from "../stores/view.ts";
import { shifted } from "./geometry/rect.ts";
import type { Frame } from "./model/frames.ts";
import { isChosen } from "./model/selection.ts";
import { useNearby } from "./state/nearby.ts";
import { useCanvas, useGesture } from "./state/stores.ts";

export function Frames(): ReactElement {
  const frames = useNearby((nearby) => nearby.frames);
  return (
    <ViewportPortal>
      {frames.map((frame) => (
        <FrameBox key={`${frame.kind} ${frame.id}`} frame={frame} />
      ))}
    </ViewportPortal>
  );
}

/** A note, a frame or the frame of a state. Presses on it are matched by position, not by DOM events. */
const FrameBox = memo(function FrameBox({ frame }: { frame: Frame }): ReactElement {
  const { kind, id, comment } = frame;
  const selected = useView((view) => isChosen(frame, view));
  const shift = useGesture(({ move }) => (move && isChosen(frame, move) ? move.shift : undefined));
  const sized = useGesture(({ resize }) => (resize?.id === id && resize.kind === kind ? resize : frame));
  const receiving = useGesture(({ intoState }) => kind === "state" && intoState === id);
  const graph = useCanvas(({ diagram }) => diagram.name);
  const isActive = useLive(({ nodes }) => kind === "state" && nodes.get(`${graph}/${id}`)?.isActive);
  const { x, y, width, height } = shifted(sized, shift ?? [0, 0]);
  return (
    <div
      className={`canvas-frame is-${kind} ${selected ? "selected" : ""} ${receiving ? "receiving" : ""} ${isActive ? "active" : ""}`}
      style={{ translate: `${x}px ${y}px`, width, height, color: comment?.color }}
      data-frame={id}
    >
      <div className="frame-text">{comment?.text}</div>
      {kind !== "note" && <div className="frame-corner" data-resize={kind} data-help="Drag to resize" />}
    </div>
  );
});
