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
  useMemo,
  useRef,
  useState,
  type WheelEvent,
} from "react";
import { useAnalysis } from "../../stores/analysis.ts";
import { useDocument } from "../../stores/document.ts";
import "./map.css";
import { selectOnMap, useMapSelection } from "../../stores/inspected.ts";
import { useView } from "../../stores/view.ts";
import { IconButton } from "../../ui/Button.tsx";
import { scrollOf } from "../../ui/input.ts";
import { useSize } from "../../ui/use-size.ts";
import { boundsOf, type Box, type Point } from "../scene/boxes.ts";
import { fitCamera, pinned, type PlanCamera, rectOf, toPlan } from "../scene/camera.ts";
import { useArtChanges } from "../scene/drawn-files.ts";
import { isHighlighted, useHighlights } from "../scene/highlights.ts";
import { reliefOf } from "../scene/relief.ts";
import { Backdrop } from "./Backdrop.tsx";
import { pixelOf, startDrag } from "./drag.ts";
import { editedScene, itemWith, useMappedScene } from "./edited-scene.ts";
import { removeSelected } from "./ItemDetails.tsx";
import { addItem, drawnBox, entryOf, type Item, itemsOf, type Kind, snap } from "./items.ts";
import { LinkHelp, LinkLayer, LinkTargets } from "./LinkLayer.tsx";
import { LiveLayer } from "./LiveLayer.tsx";
import { Elsewhere, PointedAt } from "./MapNote.tsx";
import { SceneItem } from "./SceneItem.tsx";

const TOOLS: readonly { kind: Kind | null; label: string; icon: LucideIcon; help?: string }[] = [
  { kind: null, label: "Select and move", icon: MousePointer2 },
  { kind: "walls", label: "Draw a wall", icon: BrickWall, help: "Drag to draw a wall." },
  { kind: "zones", label: "Draw a zone", icon: SquareDashed, help: "Drag to draw a zone. Then choose its shape." },
  { kind: "props", label: "Place a prop", icon: BoxIcon, help: "Click to place a prop, or drag out its size." },
  { kind: "spawns", label: "Place a spawn point", icon: MapPin, help: "Click where a player starts." },
  { kind: "lights", label: "Place a light", icon: Lightbulb, help: "Click to hang a light." },
];

const keyOf = (item: Item | undefined): string => `${item?.kind} ${item?.index}`;

function SceneMap(): ReactElement {
  const shown = useMappedScene();
  const { space, extent } = shown;
  const scene = editedScene(shown);
  const highlights = useHighlights();
  const sheet = useRef<HTMLDivElement>(null);
  const size = useSize(sheet);
  /** What the map was fitted to. It does not follow edits, which would move things under the pointer. */
  const [fitted, setFitted] = useState(extent);
  const [moved, setMoved] = useState<PlanCamera | null>(null);
  const [tool, setTool] = useState<Kind | null>(null);
  const [drawing, setDrawing] = useState<Box | null>(null);
  const [handleLayer, setHandleLayer] = useState<SVGElement | null>(null);
  const chosen = useMapSelection(({ item }) => item);
  const diagnostics = useAnalysis((analysis) => analysis.diagnostics);
  const troubled = new Set(diagnostics.map((problem) => keyOf(itemWith(problem))));
  const selected = chosen && entryOf(scene, chosen) ? chosen : null;
  const modelled = useArtChanges(() => reliefOf(shown)?.bounds);
  const camera = useMemo(() => {
    const whole = boundsOf([fitted, modelled ?? fitted].flatMap(({ min, max }) => [min, max]));
    return moved ? { ...moved, ...size } : fitCamera(space, whole, size);
  }, [moved, size, space, fitted, modelled]);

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
    setMoved(pinned(camera, toPlan(camera, pixel), pixel, camera.zoom * 2 ** (-scrollOf(event.nativeEvent).dy / 400)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented) return;
    const middle = snapped([size.width / 2, size.height / 2]);
    if (event.key === "Enter" && tool) add(tool, drawnBox(tool, middle, middle));
    else if (event.key === "Escape") (tool ? setTool : selectOnMap)(null);
    else if (selected && (event.key === "Delete" || event.key === "Backspace")) removeSelected(selected);
    else return;
    event.preventDefault();
  };
  const fit = (): void => {
    setFitted(extent);
    setMoved(null);
  };
  const namesItem = ({ kind, index }: Item): boolean =>
    kind === "zones"
      ? highlights.zones.has(scene.zones![index]!.name)
      : kind === "props" && isHighlighted(scene.props![index]!, highlights);

  return (
    <section className="map" aria-label="Map">
      <div className="map-tools" role="group" aria-label="Map tools">
        {TOOLS.filter(({ kind }) => kind !== "lights" || !space.isFlat).map(({ kind, label, icon }) => (
          <IconButton key={label} icon={icon} label={label} pressed={tool === kind} onClick={() => setTool(kind)} />
        ))}
        <IconButton icon={Scan} label="Fit the map" onClick={fit} />
      </div>
      <div className="map-sheet" ref={sheet}>
        <Backdrop shown={shown} camera={camera} highlights={highlights} />
        <svg
          role="group"
          aria-label="Floor plan"
          tabIndex={0}
          data-tool={tool ?? undefined}
          onPointerDown={onPointerDown}
          onWheel={onWheel}
          onKeyDown={onKeyDown}
        >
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
          <LinkLayer scene={shown.scene} camera={camera} />
          <LiveLayer shown={shown} camera={camera} highlights={highlights} />
          <g ref={setHandleLayer} />
          <LinkTargets scene={shown.scene} camera={camera} />
          {drawing && <rect className="map-drawing" {...rectOf(camera, drawing)} />}
        </svg>
        <Elsewhere />
        {!tool && shown.scene.readFrom !== undefined && <PointedAt shown={shown} camera={camera} sheet={sheet} />}
        <LinkHelp />
        {tool && <p className="map-help">{TOOLS.find(({ kind }) => kind === tool)!.help}</p>}
      </div>
    </section>
  );
}

/** The scene from above, to be edited, with the players and entities of the moment on it. */
export function MapView(): ReactElement {
  const [opening, level] = [useDocument((state) => state.opening), useView((view) => view.level)];
  const { readFrom, space } = useMappedScene().scene;
  // Each of these is another place, to which the map is fitted afresh.
  return <SceneMap key={JSON.stringify([opening, level, readFrom, space])} />;
}
