import type { CuewireDocument } from "../../document/schema.ts";
import { spaceIn } from "../../document/space.ts";
import { zoneShapeOf } from "../../document/zone-shape.ts";
import { isList } from "../../runtime/values/types.ts";
import { HULLS, PLAYER } from "../../runtime/world/body.ts";
import { halfIn } from "../../runtime/world/space.ts";
import { type Volume, volumeOf } from "../../runtime/world/volumes.ts";
import { placeOf } from "../check/flow.ts";
import type { Flow } from "../check/link.ts";
import type { Reporter } from "../check/reporter.ts";

/** A player with no body is a point at waist height, and so walks over a floor plate without being in it. */
export function findLowZones({ nodes }: Flow, document: CuewireDocument, reporter: Reporter): void {
  const { kinds = [], zones = [], walls = [], ground = 0 } = document.scene ?? {};
  const space = spaceIn(document);
  if (space.isFlat || zones.length === 0 || kinds.some(({ tag, size }) => tag === PLAYER && size)) return;
  const { up } = space;
  const waist = halfIn(space, HULLS.standing)[up];
  const lowestPlayer = lowestPlayerIn(document, up);
  const isLow = ({ min, max }: Volume): boolean => {
    if (max[up] - min[up] >= waist) return false;
    const isUnder = (wall: (typeof walls)[number]): boolean =>
      wall.max[up] <= max[up] &&
      [0, 3 - up].every((axis) => wall.min[axis]! <= min[axis]! && wall.max[axis]! >= max[axis]!);
    const floor = walls.filter(isUnder).reduce((highest, wall) => Math.max(highest, wall.max[up]), ground);
    return max[up] >= floor && max[up] < floor + Math.min(waist, lowestPlayer - ground);
  };
  for (const node of nodes) {
    const { type, view } = node;
    if (type.type !== "zone" || view.name("for") !== PLAYER || node.document.muted) continue;
    const zone = view.declarations.zones.get(view.name("zone"))?.declaration;
    const shape = zone && zoneShapeOf(zone, space);
    if (shape && isLow(volumeOf(shape)))
      reporter.warn(
        placeOf(node),
        "low-zone",
        `A player has no body, and so is a point at waist height that passes over the zone "${zone.name}".`,
        `Give the tag "${PLAYER}" a size in the scene's "kinds".`,
      );
  }
}

/** The lowest that the file starts a player, since a game may place them by the feet, or give them a size itself. */
function lowestPlayerIn({ scene, scenarios = [] }: CuewireDocument, up: number): number {
  const added = scenarios.flatMap(({ inputs = [] }) => inputs).filter(({ tags }) => tags?.includes(PLAYER));
  if (added.some(({ size }) => size)) return -Infinity;
  const places = [
    ...(scene?.spawns ?? []).map(({ position }) => position),
    ...added.map(({ values }) => values?.position),
  ];
  return places.reduce<number>(
    (least, place) => (isList(place) ? Math.min(least, Number(place[up] ?? 0)) : least),
    Infinity,
  );
}
