import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import { isError } from "../../../document/diagnostics.ts";
import { fullGraphName } from "../../../document/name-ids.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useTheme } from "../../stores/theme.ts";
import { useView } from "../../stores/view.ts";
import { encloses, grown, plus, type Point, type Rect } from "../geometry/rect.ts";
import type { Diagram } from "../model/diagram.ts";
import { cardsOf, isChosen } from "../model/selection.ts";
import { type Camera, screenPoint, useCamera, visibleRect } from "../state/camera.ts";
import { useCanvas, useGesture } from "../state/stores.ts";
import { Painter } from "./paint.ts";

/** In pixels, around the view. */
const MARGIN = 300;
const SETTLE_MS = 120;

/** The part of the graph that the bitmaps hold. */
interface PaintedArea {
  readonly area: Rect;
  readonly zoom: number;
}

function areaToPaint(camera: Camera): PaintedArea {
  return { area: grown(visibleRect(camera), MARGIN / camera.zoom), zoom: camera.zoom };
}

function covers({ area, zoom }: PaintedArea, camera: Camera, { bounds }: Diagram): boolean {
  const stretch = camera.zoom / zoom;
  return stretch > 0.5 && stretch < 2 && (encloses(area, visibleRect(camera)) || !bounds || encloses(area, bounds));
}

/** The graph as two bitmaps, all of it and the selection, which panning, zooming and dragging only move. */
export function FarView(): ReactElement {
  const camera = useCamera();
  const diagram = useCanvas((canvas) => canvas.diagram);
  const nodes = useView((view) => view.nodes);
  const comments = useView((view) => view.comments);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const movedNodes = useGesture(({ move }) => move?.nodes);
  const shift = useGesture(({ move }) => move?.shift);
  const theme = useTheme(({ dark }) => dark);
  const whole = useRef<HTMLCanvasElement>(null);
  const marks = useRef<HTMLCanvasElement>(null);
  const [painted, setPainted] = useState(() => areaToPaint(camera));
  if (!covers(painted, camera, diagram)) setPainted(areaToPaint(camera));

  useEffect(() => {
    if (camera.zoom === painted.zoom) return undefined;
    const timer = setTimeout(() => setPainted(areaToPaint(camera)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [camera, painted]);

  useLayoutEffect(() => {
    const painter = new Painter(whole.current!, painted.area, painted.zoom);
    painter.frames(diagram.frames, true);
    painter.wires(diagram.wires);
    painter.arrows(diagram.arrows);
    painter.cards(diagram.cards.values());
  }, [painted, diagram, theme]);

  useLayoutEffect(() => {
    const painter = new Painter(marks.current!, painted.area, painted.zoom);
    const chosen = cardsOf(diagram, movedNodes ?? nodes);
    const faulty = diagnostics.filter((problem) => fullGraphName(problem) === diagram.name && isError(problem));
    if (movedNodes) painter.cards(chosen);
    else
      painter.outlines(
        cardsOf(
          diagram,
          faulty.map(({ node }) => node ?? ""),
        ),
        "error",
        true,
      );
    painter.outlines([...chosen, ...diagram.frames.filter((frame) => isChosen(frame, { nodes, comments }))], "text");
  }, [painted, diagram, theme, nodes, comments, movedNodes, diagnostics]);

  const transform = (by: Point = [0, 0]): string => {
    const [x, y] = screenPoint(plus([painted.area.x, painted.area.y], by), camera);
    return `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${camera.zoom / painted.zoom})`;
  };
  return (
    <div className="far-view" role="img" aria-label={`Overview of ${diagram.cards.size} nodes`}>
      <canvas ref={whole} style={{ transform: transform() }} />
      <canvas ref={marks} style={{ transform: transform(shift) }} />
    </div>
  );
}
