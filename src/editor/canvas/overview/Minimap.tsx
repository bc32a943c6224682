import { type PointerEvent, type ReactElement, useEffect, useRef } from "react";
import { useTheme } from "../../stores/theme.ts";
import { centreOf, encloses, grown, type Rect } from "../geometry/rect.ts";
import { centreOn, useCamera, visibleRect } from "../state/camera.ts";
import { useCanvas } from "../state/stores.ts";
import { Painter } from "./paint.ts";

const WIDTH = 144;
const HEIGHT = 84;
/** Repainting is put off, so that it does not slow typing. */
const REPAINT_DELAY_MS = 200;

function areaAround(bounds: Rect): Rect {
  const scale = 0.9 * Math.min(WIDTH / bounds.width, HEIGHT / bounds.height);
  const [x, y] = centreOf(bounds);
  return { x: x - WIDTH / scale / 2, y: y - HEIGHT / scale / 2, width: WIDTH / scale, height: HEIGHT / scale };
}

/** It shows only while some of the graph is out of view. Press or drag on it to go there. */
export function Minimap(): ReactElement | null {
  const bounds = useCanvas(({ diagram }) => diagram.bounds);
  const needed = useCamera((camera) => bounds !== undefined && !encloses(grown(visibleRect(camera), 1), bounds));
  return bounds && needed ? <MinimapImage bounds={bounds} /> : null;
}

function MinimapImage({ bounds }: { bounds: Rect }): ReactElement {
  const diagram = useCanvas((canvas) => canvas.diagram);
  const theme = useTheme(({ dark }) => dark);
  const canvas = useRef<HTMLCanvasElement>(null);
  const area = areaAround(bounds);
  useEffect(() => {
    const timer = setTimeout(() => {
      const painted = areaAround(bounds);
      const painter = new Painter(canvas.current!, painted, WIDTH / painted.width);
      painter.frames(diagram.frames, false);
      painter.cards(diagram.cards.values());
    }, REPAINT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [diagram, bounds, theme]);

  const goThere = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect();
    centreOn([area.x + ((clientX - left) / WIDTH) * area.width, area.y + ((clientY - top) / HEIGHT) * area.height]);
  };
  return (
    <div
      className="canvas-minimap"
      role="img"
      aria-label="Minimap"
      style={{ width: WIDTH, height: HEIGHT }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        goThere(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && goThere(event)}
    >
      <canvas ref={canvas} />
      <ViewMarker area={area} />
    </div>
  );
}

function ViewMarker({ area }: { area: Rect }): ReactElement {
  const view = visibleRect(useCamera());
  const scale = WIDTH / area.width;
  const transform = `translate(${(view.x - area.x) * scale}px, ${(view.y - area.y) * scale}px)`;
  return <div style={{ transform, width: view.width * scale, height: view.height * scale }} />;
}
