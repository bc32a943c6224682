import { produce } from "immer";
import { type KeyboardEvent, type PointerEvent, type ReactElement, useState } from "react";
import { createPortal } from "react-dom";
import type { SceneDocument } from "../../../document/schema.ts";
import { selectOnMap } from "../../stores/inspected.ts";
import { notify } from "../../stores/notices.ts";
import type { Point } from "../scene/boxes.ts";
import { type PlanCamera, toPixels, wayBetween } from "../scene/camera.ts";
import { northOf } from "../scene/plan.ts";
import { startDrag } from "./drag.ts";
import { type Handle, handlesOf } from "./handles.ts";
import {
  boxOf,
  type Change,
  changeItem,
  entryOf,
  type Item,
  nudgeOf,
  reshaping,
  shifted,
  snap,
  titleOf,
} from "./items.ts";
import { ItemShape } from "./ItemShape.tsx";

interface SceneItemProps {
  readonly scene: SceneDocument;
  readonly item: Item;
  readonly camera: PlanCamera;
  readonly selected: boolean;
  /** A selected node names it. */
  readonly highlighted: boolean;
  readonly hasProblem: boolean;
  /** Where its handles are drawn, above everything else. */
  readonly handleLayer: SVGElement | null;
}

type Movable = Pick<Handle, "verb" | "drag">;

const HANDLE_PIXELS = 8;

/** One thing in the scene, to be selected, moved or resized. The file changes once, when a drag ends. */
export function SceneItem({
  scene,
  item,
  camera,
  selected,
  highlighted,
  hasProblem,
  handleLayer,
}: SceneItemProps): ReactElement {
  const [dragged, setDragged] = useState<SceneDocument | null>(null);
  const apply = (verb: string, change: Change): void => {
    const next = produce(scene, change);
    if (JSON.stringify(entryOf(next, item)) !== JSON.stringify(entryOf(scene, item))) changeItem(item, verb, change);
  };
  const drag = (press: PointerEvent<SVGElement>, { verb, drag: changeFor }: Movable, clickActs = false): void => {
    if (press.button !== 0) return;
    startDrag(press, (start) => {
      const changeAt = (pixel: Point): Change => changeFor(wayBetween(camera, start, pixel));
      return {
        move: (pixel) => setDragged(produce(scene, changeAt(pixel))),
        end(pixel) {
          setDragged(null);
          if (pixel) selectOnMap(item);
          if (pixel && (clickActs || pixel !== start)) apply(verb, changeAt(pixel));
        },
      };
    });
  };
  const whole: Movable = {
    verb: "Move",
    drag: ([x, y]) => reshaping(item, shifted(boxOf(scene, item), [snap(x), snap(y)]), false),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = nudgeOf(event.key);
    if (step) apply(whole.verb, whole.drag(step));
    else if (event.key !== "Enter" && event.key !== " ") return;
    selectOnMap(item);
    event.preventDefault();
  };

  const drawHandle = (handle: Handle): ReactElement => {
    const { kind, label, verb, at, nudge = [0, 0] } = handle;
    const [east, north] = [nudge[0], nudge[1] * northOf(camera.space)];
    const [x, y] = toPixels(camera, at);
    const remove = (): void =>
      handle.remove
        ? apply("Remove a point of", handle.remove)
        : notify("An outline needs at least three points.", { tone: "warning" });
    const onHandleKey = (event: KeyboardEvent): void => {
      const step = kind === "new-point" ? event.key === "Enter" && ([0, 0] as const) : nudgeOf(event.key);
      if (step) apply(verb, handle.drag(step));
      else if (kind === "point" && (event.key === "Delete" || event.key === "Backspace")) remove();
      else return;
      event.preventDefault();
    };
    return (
      <g key={label} className="map-handle" data-kind={kind}>
        {kind === "turn" && <path d={`M${x} ${y} l${east} ${-north}`} />}
        <rect
          role="button"
          tabIndex={0}
          aria-label={label}
          x={x + east - HANDLE_PIXELS / 2}
          y={y - north - HANDLE_PIXELS / 2}
          width={HANDLE_PIXELS}
          height={HANDLE_PIXELS}
          onPointerDown={(press) => drag(press, handle, kind === "new-point")}
          onDoubleClick={kind === "point" ? remove : undefined}
          onKeyDown={onHandleKey}
        />
      </g>
    );
  };

  return (
    <>
      <g
        className={`map-item map-${item.kind}`}
        role="button"
        tabIndex={0}
        aria-label={titleOf(scene, item)}
        aria-pressed={selected}
        data-named={highlighted || undefined}
        data-problem={hasProblem || undefined}
        onPointerDown={(press) => drag(press, whole)}
        onKeyDown={onKeyDown}
        // Focusing an item selects it, so that Delete removes the focused one.
        onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && selectOnMap(item)}
      >
        <ItemShape scene={dragged ?? scene} item={item} camera={camera} />
      </g>
      {selected && handleLayer && createPortal(handlesOf(dragged ?? scene, item).map(drawHandle), handleLayer)}
    </>
  );
}
