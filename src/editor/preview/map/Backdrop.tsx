import { type ReactElement, useId, useLayoutEffect, useRef } from "react";
import { paintPlan } from "../flat/paint-plan.ts";
import { type PlanCamera, rectOf, toPixels } from "../scene/camera.ts";
import { useArtChanges } from "../scene/drawn-files.ts";
import type { Highlights } from "../scene/highlights.ts";
import type { ShownScene } from "../scene/shown-scene.ts";
import { editedScene } from "./edited-scene.ts";
import { grid } from "./items.ts";
import { useMapEntities } from "./map-moment.ts";

interface BackdropProps {
  readonly shown: ShownScene;
  readonly camera: PlanCamera;
  readonly highlights: Highlights;
}

/** Following the game may take this much of the time, so a crowded map follows it less often. */
const PAINT_SHARE = 0.2;

function Floor({ shown: { hall }, camera }: BackdropProps): ReactElement {
  const id = useId();
  const [x, y] = toPixels(camera, [0, 0]);
  const step = grid() * camera.zoom;
  const square = step * 4 ** Math.max(0, Math.ceil(Math.log2(9 / step) / 2));
  return (
    <svg>
      <pattern id={id} x={x} y={y} width={square} height={square} patternUnits="userSpaceOnUse">
        <path className="map-grid" d={`M0 ${square} V0 H${square}`} />
      </pattern>
      <rect className="map-floor" {...rectOf(camera, hall)} />
      <rect fill={`url(#${id})`} {...rectOf(camera, hall)} />
    </svg>
  );
}

function Painted({ shown, camera, highlights }: BackdropProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const entities = useMapEntities(shown);
  const artChanges = useArtChanges();
  const last = useRef({ camera, highlights, restUntil: 0 });
  useLayoutEffect(() => {
    const paint = (): void => {
      const startedAt = performance.now();
      const { walls = [], zones = [], props = [] } = editedScene(shown);
      const edited = { walls: walls.length, zones: zones.length, props: props.length };
      const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
      const context = canvas.current!.getContext("2d")!;
      if (context.canvas.width !== width || context.canvas.height !== height)
        Object.assign(context.canvas, { width, height });
      context.reset();
      context.scale(devicePixelRatio, devicePixelRatio);
      // The map is no picture of the game, so its tiles stand still.
      if (camera.width > 0) paintPlan(context, { shown, camera, entities, seconds: 0, highlights, edited });
      last.current = { camera, highlights, restUntil: startedAt + (performance.now() - startedAt) / PAINT_SHARE };
    };
    const isByHand = camera !== last.current.camera || highlights !== last.current.highlights;
    const wait = last.current.restUntil - performance.now();
    if (isByHand || wait <= 0) return paint();
    const timer = setTimeout(paint, wait);
    return () => clearTimeout(timer);
  }, [shown, camera, entities, highlights, artChanges]);
  return <canvas ref={canvas} />;
}

/** What the map shows but does not edit: the floor, a level file's contents, and the entities of the moment. */
export function Backdrop(props: BackdropProps): ReactElement {
  return (
    <div className="map-backdrop" aria-hidden>
      {!props.shown.tiles && <Floor {...props} />}
      <Painted {...props} />
    </div>
  );
}
