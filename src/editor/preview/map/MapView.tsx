import {
  Box as BoxIcon,
  BrickWall,
  Lightbulb,
  type LucideIcon,
  MapPin,
  MousePointer2,
  Scan,
  SquareDashed,
} from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useId,
  useRef,
  useState,
  type WheelEvent,
} from "react";
import type { SceneDocument } from "../../../document/schema.ts";
import { sceneItemOf } from "../../editing/problem-places.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { useDocument } from "../../stores/document.ts";
import "./map.css";
import { selectOnMap, useMapSelection } from "../../stores/inspected.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useSize } from "../../ui/use-size.ts";
import type { Box, Point } from "../room/boxes.ts";
import { isHighlighted, useHighlights } from "../room/highlights.ts";
import { extentOf, hallOf } from "../room/layout.ts";
import { fitCamera, type MapCamera, pinned, rectOf, toPixels, toPlan } from "./camera.ts";
import { pixelOf, startDrag } from "./drag.ts";
import { removeSelected } from "./ItemDetails.tsx";
import { addItem, drawnBox, entryOf, GRID, type Item, itemsOf, type Kind, snap } from "./items.ts";
import { LinkHelp, LinkLayer, LinkTargets } from "./LinkLayer.tsx";
import { LiveLayer } from "./LiveLayer.tsx";
import { SceneItem } from "./SceneItem.tsx";

const NO_SCENE: SceneDocument = {};

const TOOLS: readonly { kind: Kind | null; label: string; icon: LucideIcon; help?: string }[] = [
  { kind: null, label: "Select and move", icon: MousePointer2 },
  { kind: "walls", label: "Draw a wall", icon: BrickWall, help: "Drag to draw a wall." },
  { kind: "zones", label: "Draw a zone", icon: SquareDashed, help: "Drag to draw a zone. Then choose its shape." },
  { kind: "props", label: "Place a prop", icon: BoxIcon, help: "Click to place a prop, or drag out its size." },
  { kind: "spawns", label: "Place a spawn point", icon: MapPin, help: "Click where a player starts." },
  { kind: "lights", label: "Place a light", icon: Lightbulb, help: "Click to hang a light." },
];

function Floor({ hall, camera }: { hall: Box; camera: MapCamera }): ReactElement {
  const id = useId();
  const [x, y] = toPixels(camera, [0, 0]);
  const square = GRID * camera.zoom * 4 ** Math.max(0, Math.ceil(Math.log2(9 / (GRID * camera.zoom)) / 2));
  return (
    <>
      <pattern id={id} x={x} y={y} width={square} height={square} patternUnits="userSpaceOnUse">
        <path className="map-grid" d={`M0 ${square} V0 H${square}`} />
      </pattern>
      <rect className="map-floor" {...rectOf(camera, hall)} />
      <rect fill={`url(#${id})`} {...rectOf(camera, hall)} />
    </>
  );
}

const keyOf = (item: Item | undefined): string => `${item?.kind} ${item?.index}`;

function SceneMap(): ReactElement {
  const scene = useDocument(({ document }) => document.scene ?? NO_SCENE);
  const highlights = useHighlights();
  const sheet = useRef<HTMLDivElement>(null);
  const size = useSize(sheet);
  /** What the map was fitted to. It does not follow edits, which would move things under the pointer. */
  const [fitted, setFitted] = useState(() => extentOf(scene));
  const [moved, setMoved] = useState<MapCamera | null>(null);
  const [tool, setTool] = useState<Kind | null>(null);
  const [drawing, setDrawing] = useState<Box | null>(null);
  const [handleLayer, setHandleLayer] = useState<SVGElement | null>(null);
  const chosen = useMapSelection(({ item }) => item);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const troubled = new Set(diagnostics.map((problem) => keyOf(sceneItemOf(problem))));
  const selected = chosen && entryOf(scene, chosen) ? chosen : null;
  const camera = moved ? { ...moved, ...size } : fitCamera(fitted, size);

  const add = (kind: Kind, box: Box): void => {
    selectOnMap(addItem(kind, box));
    setTool(null);
  };
  const snapped = (pixel: Point): Point => [snap(toPlan(camera, pixel)[0]), snap(toPlan(camera, pixel)[1])];
  const onPointerDown = (press: PointerEvent<SVGElement>): void =>
    startDrag(press, (start) => {
      if (!tool || press.button !== 0)
        return {
          move: (pixel) => setMoved(pinned(camera, toPlan(camera, start), pixel)),
          end: (pixel) => pixel === start && selectOnMap(null),
        };
      const boxTo = (pixel: Point): Box => drawnBox(tool, snapped(start), snapped(pixel));
      return {
        move: (pixel) => setDrawing(boxTo(pixel)),
        end(pixel) {
          setDrawing(null);
          if (pixel) add(tool, boxTo(pixel));
        },
      };
    });
  const onWheel = (event: WheelEvent<SVGElement>): void => {
    const pixel = pixelOf(event.currentTarget, event);
    setMoved(pinned(camera, toPlan(camera, pixel), pixel, camera.zoom * 2 ** (-event.deltaY / 400)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented) return;
    const middle = snapped([size.width / 2, size.height / 2]);
    if (event.key === "Enter" && tool) add(tool, drawnBox(tool, middle, middle));
    else if (event.key === "Escape") (tool ? setTool : selectOnMap)(null);
    // On the map, these never mean the nodes that are selected on the canvas.
    else if (event.key !== "Delete" && event.key !== "Backspace") return;
    else if (selected) removeSelected(selected);
    event.preventDefault();
  };
  const fit = (): void => {
    setFitted(extentOf(scene));
    setMoved(null);
  };
  const namesItem = ({ kind, index }: Item): boolean =>
    kind === "zones"
      ? highlights.zones.has(scene.zones![index]!.name)
      : kind === "props" && isHighlighted(scene.props![index]!, highlights);

  return (
    <section className="map" aria-label="Map">
      <div className="map-tools" role="group" aria-label="Map tools">
        {TOOLS.map(({ kind, label, icon }) => (
          <IconButton key={label} icon={icon} label={label} pressed={tool === kind} onClick={() => setTool(kind)} />
        ))}
        <IconButton icon={Scan} label="Fit the map" onClick={fit} />
      </div>
      <div className="map-sheet" ref={sheet}>
        <svg
          role="group"
          aria-label="Floor plan"
          tabIndex={0}
          data-tool={tool ?? undefined}
          onPointerDown={onPointerDown}
          onWheel={onWheel}
          onKeyDown={onKeyDown}
        >
          <Floor hall={hallOf(scene)} camera={camera} />
          {itemsOf(scene).map((item) => (
            <SceneItem
              key={keyOf(item)}
              hasProblem={troubled.has(keyOf(item))}
              scene={scene}
              item={item}
              camera={camera}
              handleLayer={handleLayer}
              selected={item.kind === selected?.kind && item.index === selected.index}
              highlighted={namesItem(item)}
            />
          ))}
          <LinkLayer scene={scene} camera={camera} />
          <LiveLayer scene={scene} camera={camera} highlights={highlights} />
          <g ref={setHandleLayer} />
          <LinkTargets scene={scene} camera={camera} />
          {drawing && <rect className="map-drawing" {...rectOf(camera, drawing)} />}
        </svg>
        <LinkHelp />
        {tool && <p className="map-help">{TOOLS.find(({ kind }) => kind === tool)!.help}</p>}
      </div>
    </section>
  );
}

/** The scene from above, to be edited, with the players and entities of the moment on it. */
export function MapView(): ReactElement {
  return <SceneMap key={useDocument(({ opening }) => opening)} />;
}
