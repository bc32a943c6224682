/** The points by which the selected thing on the map is resized, turned or redrawn. */
import type { SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import { round } from "../../../runtime/engine/operations.ts";
import { type Box, boxAround, centreOf, type Point, sizeOf } from "../scene/boxes.ts";
import { onPlan, turnOf } from "../scene/plan.ts";
import { isUpright, shapeNameOf } from "../scene/zone-form.ts";
import { mapSpace } from "./edited-scene.ts";
import { boxOf, type Change, grid, type Item, reshaping, rulesOf, snap, stretched } from "./items.ts";

export interface Handle {
  readonly kind: "corner" | "turn" | "radius" | "point" | "new-point";
  readonly label: string;
  /** What an undo calls its change. */
  readonly verb: string;
  readonly at: Point;
  /** How many pixels it is drawn away from `at`, along the plan's axes. */
  readonly nudge?: Point;
  /** What dragging it this far does. */
  drag(by: Point): Change;
  readonly remove?: Change;
}

const TURN_STEP_DEGREES = 5;
const FEWEST_POINTS = 3;

function turned([x, y]: Point, degrees: number): Point {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return [x * cos - y * sin, x * sin + y * cos];
}

const plus = ([x, y]: readonly number[], [dx, dy]: Point): Point => [x! + dx, y! + dy];
const minus = ([x, y]: readonly number[], [dx, dy]: readonly number[]): Point => [x! - dx!, y! - dy!];
const snapped = ([x, y]: Point): Point => [snap(x), snap(y)];

export function handlesOf(scene: SceneDocument, item: Item): Handle[] {
  const box = boxOf(scene, item);
  if (item.kind !== "zones") return rulesOf(item.kind).resizable ? cornerHandles(item, box, 0) : [];
  const zone = scene.zones![item.index]!;
  const changing: Changing = (change) => (draft) => void change(draft.zones![item.index]!);
  switch (shapeNameOf(zone)) {
    case "box":
      return [
        ...(isUpright(zone) ? cornerHandles(item, box, turnOf(mapSpace(), zone.angles?.[1] ?? 0)) : []),
        turnHandle(zone, box, changing),
      ];
    case "sphere":
      return [radiusHandle(zone, changing)];
    case "prism":
      return pointHandles(zone.points!, changing);
  }
}

type Changing = (change: (zone: ZoneDocument) => unknown) => Change;

/** The opposite corner stays where it is, however the box is turned. */
function cornerHandles(item: Item, box: Box, yaw: number): Handle[] {
  const centre = centreOf(box);
  const placed = (own: readonly number[]): Point => plus(centre, turned(minus(own, centre), yaw));
  const cornerAt = (corner: number): Point => [
    (corner & 1 ? box.max : box.min)[0],
    (corner & 2 ? box.max : box.min)[1],
  ];
  return [0, 1, 2, 3].map((corner) => ({
    kind: "corner",
    label: `Corner ${corner + 1}`,
    verb: "Resize",
    at: placed(cornerAt(corner)),
    // Just outside, so that a thin wall can still be taken by its middle.
    nudge: turned([corner & 1 ? 2.5 : -2.5, corner & 2 ? 2.5 : -2.5], yaw),
    drag(by) {
      const own = stretched(box, cornerAt(3 - corner), plus(cornerAt(corner), snapped(turned(by, -yaw))));
      const [x, y] = placed(centreOf(own));
      return reshaping(item, yaw === 0 ? own : boxAround([round(x, 2), round(y, 2), centre[2]], sizeOf(own)), true);
    },
  }));
}

/** A box that is not turned at all has no angles. */
export function setAngle(zone: ZoneDocument, axis: number, degrees: number): void {
  const angles = (zone.angles ?? [0, 0, 0]).with(axis, degrees) as [number, number, number];
  if (angles.some(Boolean)) zone.angles = angles;
  else delete zone.angles;
}

function turnHandle({ angles }: ZoneDocument, box: Box, changing: Changing): Handle {
  const yaw = turnOf(mapSpace(), angles?.[1] ?? 0);
  const arm = turned([sizeOf(box)[0] / 2, 0], yaw);
  return {
    kind: "turn",
    label: "Turn",
    verb: "Turn",
    at: plus(centreOf(box), arm),
    nudge: turned([16, 0], yaw),
    drag(by) {
      const [x, y] = plus(arm, by);
      const steps = Math.round((Math.atan2(y, x) * 180) / Math.PI / TURN_STEP_DEGREES);
      return changing((zone) => setAngle(zone, 1, turnOf(mapSpace(), steps * TURN_STEP_DEGREES) + 0));
    },
  };
}

function radiusHandle({ center, radius = 0 }: ZoneDocument, changing: Changing): Handle {
  return {
    kind: "radius",
    label: "Radius",
    verb: "Resize",
    at: plus(onPlan(mapSpace(), center!), [radius, 0]),
    drag: ([x, y]) => changing((zone) => (zone.radius = Math.max(grid(), snap(Math.hypot(radius + x, y))))),
  };
}

/** Each point, and the middle of each side, from which a new point is drawn out. */
function pointHandles(points: readonly Point[], changing: Changing): Handle[] {
  const placed = (from: Point, by: Point): [number, number] => [...(by.some(Boolean) ? snapped(plus(from, by)) : from)];
  return points.flatMap((point, i): Handle[] => {
    const next = points[(i + 1) % points.length]!;
    const middle: Point = [(point[0] + next[0]) / 2, (point[1] + next[1]) / 2];
    return [
      {
        kind: "point",
        label: `Point ${i + 1}`,
        verb: "Move a point of",
        at: point,
        drag: (by) => changing((zone) => (zone.points![i] = placed(point, by))),
        remove: points.length > FEWEST_POINTS ? changing((zone) => zone.points!.splice(i, 1)) : undefined,
      },
      {
        kind: "new-point",
        label: `Add a point after point ${i + 1}`,
        verb: "Add a point to",
        at: middle,
        drag: (by) => changing((zone) => zone.points!.splice(i + 1, 0, placed(middle, by))),
      },
    ];
  });
}
