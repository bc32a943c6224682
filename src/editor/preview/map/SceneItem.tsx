import { type KeyboardEvent, type PointerEvent, type ReactElement, useState } from "react";
import type { SceneDocument } from "../../../document/schema.ts";
import { same } from "../../../runtime/values/types.ts";
import { selectOnMap } from "../../stores/inspected.ts";
import type { Box } from "../room/layout.ts";
import { type MapCamera, toPixels, toPlan } from "./camera.ts";
import { startDrag } from "./drag.ts";
import {
  boxOf,
  type Item,
  nudgeOf,
  type Point,
  reshapeItem,
  rulesOf,
  shifted,
  snap,
  stretched,
  titleOf,
} from "./items.ts";
import { ItemShape } from "./ItemShape.tsx";

interface SceneItemProps {
  readonly scene: SceneDocument;
  readonly item: Item;
  readonly camera: MapCamera;
  readonly selected: boolean;
  /** A selected node names it. */
  readonly highlighted: boolean;
  readonly hasProblem: boolean;
}

/** One thing in the scene, to be selected, moved or resized. The file changes once, when a drag ends. */
export function SceneItem({ scene, item, camera, selected, highlighted, hasProblem }: SceneItemProps): ReactElement {
  const [dragged, setDragged] = useState<Box | null>(null);
  const saved = boxOf(scene, item);
  const box = dragged ?? saved;

  const drag = (press: PointerEvent<SVGElement>, resized: boolean, boxAt: (from: Point, to: Point) => Box): void => {
    if (press.button !== 0) return;
    startDrag(press, (start) => {
      const boxFor = (pixel: Point): Box => boxAt(toPlan(camera, start), toPlan(camera, pixel));
      return {
        move: (pixel) => setDragged(boxFor(pixel)),
        end(pixel) {
          setDragged(null);
          if (pixel) selectOnMap(item);
          const next = pixel && pixel !== start ? boxFor(pixel) : saved;
          if (!same([next.min, next.max], [saved.min, saved.max])) reshapeItem(item, next, resized);
        },
      };
    });
  };
  const move = (press: PointerEvent<SVGElement>): void =>
    drag(press, false, (from, to) => shifted(saved, [snap(to[0] - from[0]), snap(to[1] - from[1])]));

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = nudgeOf(event.key);
    if (step) reshapeItem(item, shifted(saved, step), false);
    else if (event.key !== "Enter" && event.key !== " ") return;
    selectOnMap(item);
    event.preventDefault();
  };

  const cornerOf = ({ min, max }: Box, corner: number): Point => [
    (corner & 1 ? max : min)[0],
    (corner & 2 ? max : min)[1],
  ];
  const handle = (corner: number): ReactElement => {
    const [x, y] = toPixels(camera, cornerOf(box, corner));
    // Handles sit just outside, so that a thin wall can still be taken by its middle.
    const [left, top] = [corner & 1 ? x - 1 : x - 6, corner & 2 ? y - 6 : y - 1];
    const resize = (press: PointerEvent<SVGElement>): void =>
      drag(press, true, (from, to) => {
        const [cornerX, cornerY] = cornerOf(saved, corner);
        return stretched(saved, cornerOf(saved, 3 - corner), [
          cornerX + snap(to[0] - from[0]),
          cornerY + snap(to[1] - from[1]),
        ]);
      });
    return (
      <rect
        key={corner}
        className="map-handle"
        data-corner={corner}
        x={left}
        y={top}
        width={7}
        height={7}
        onPointerDown={resize}
      />
    );
  };

  return (
    <g
      className={`map-item map-${item.kind}`}
      role="button"
      tabIndex={0}
      aria-label={titleOf(scene, item)}
      aria-pressed={selected}
      data-named={highlighted || undefined}
      data-problem={hasProblem || undefined}
      onPointerDown={move}
      onKeyDown={onKeyDown}
      // Focusing an item selects it, so that Delete removes the focused one.
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && selectOnMap(item)}
    >
      <ItemShape scene={scene} item={item} box={box} camera={camera} />
      {selected && rulesOf(item.kind).resizable && [0, 1, 2, 3].map(handle)}
    </g>
  );
}
