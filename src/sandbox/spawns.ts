/** Where players stand when they join. */
import type { SceneDocument } from "../document/schema.ts";
import { isList, type Vec3 } from "../runtime/values/types.ts";
import { HULLS } from "../runtime/world/body.ts";
import { overlaps } from "../runtime/world/geometry.ts";
import { playerHalfIn, type Scene } from "../runtime/world/scene.ts";
import { type Space, toYUp } from "../runtime/world/space.ts";

export interface Spawn {
  readonly position: Vec3;
  readonly angles?: Vec3;
}

/** How many rings of places round a point are tried, each a player further out than the last. */
const RINGS = 32;
/** The room that is left between players, as a share of one's width. */
const ELBOW_ROOM = 0.75;
/** In Half-Life's units: where the players stand in a scene that gives no hint, apart from each other. */
const ROUND_THE_ORIGIN = [
  [-192, 0],
  [96, 144],
  [96, -144],
  [-96, 168],
] as const;
/** How far from a level file's first thing a player stands, in the same units. */
const STAND_BACK = 200;
/** In pixels. A 2D level begins at the origin. */
const FLAT_START: Vec3 = [48, 48, 0];

/** Whether a player could stand here without being inside any of these others. */
export function isClearOf(players: readonly Vec3[], place: Vec3, hull: Vec3 = HULLS.standing): boolean {
  return players.every((other) => hull.some((half, axis) => Math.abs(other[axis]! - place[axis]!) >= 2 * half));
}

/** Players take the spawn points in turn, passing over any that a player stands on, unless all are taken. */
export function nextSpawn(scene: Scene, space: Space, players: readonly Vec3[]): Spawn | undefined {
  const { spawns = [] } = scene;
  const inTurn = spawns.map((_, i) => spawns[(players.length + i) % spawns.length]!);
  return inTurn.find(({ position }) => isClearOf(players, position, playerHalfIn(scene, space))) ?? inTurn[0];
}

/** The next spawn point if it is free, and otherwise a free place near it, or near where a player might start. */
export function freeSpawn(scene: SceneDocument, space: Space, players: readonly Vec3[]): Spawn {
  const spawn = nextSpawn(scene, space, players);
  if (spawn && isClearOf(players, spawn.position, playerHalfIn(scene, space))) return spawn;
  const { position, angles } = spawn ?? guessedSpawn(scene, space, players.length);
  return { position: freePlaceNear(scene, space, position, players), angles };
}

const placeOf = ({ values }: NonNullable<SceneDocument["props"]>[number]): Vec3 | undefined =>
  isList(values?.position) ? (values.position as Vec3) : undefined;

/** In a level file, by its first thing that has a class, which is likely to be where players can go. */
function guessedSpawn(scene: SceneDocument, space: Space, turn: number): Spawn {
  const { up, units, isFlat } = space;
  const { props = [], walls = [], ground = 0, readFrom } = scene;
  const standing = (point: Vec3): Vec3 =>
    point.with(up, isFlat ? 0 : ground + playerHalfIn(scene, space)[up]) as unknown as Vec3;
  const inSpace = (x: number, y: number): Vec3 =>
    up === 1 ? toYUp([x / units, y / units, 0]) : [x / units, y / units, 0];
  const [thing, wall] = [props.find(({ tags }) => tags?.length) ?? props[0], walls[walls.length >> 1]];
  const hint = readFrom !== undefined && ((thing && placeOf(thing)) ?? wall?.min);
  if (isFlat) return { position: standing(hint || FLAT_START) };
  // A yaw of 0 faces it from here.
  const back = inSpace(STAND_BACK, 0);
  if (hint) return { position: standing([hint[0] - back[0], hint[1], hint[2] - back[2]]), angles: [0, 0, 0] };
  const [x, y] = ROUND_THE_ORIGIN[turn % ROUND_THE_ORIGIN.length]!;
  const towardsOrigin = Math.round((Math.atan2(y, x) * 180) / Math.PI + 180) % 360;
  return { position: standing(inSpace(x, y)), angles: [0, towardsOrigin, 0] };
}

/** Steps across a plane, nearest first. Of those as near, the ones along the second axis come first. */
const OFFSETS = Array.from({ length: (2 * RINGS + 1) ** 2 }, (_, i): [number, number] => [
  (i % (2 * RINGS + 1)) - RINGS,
  RINGS - Math.floor(i / (2 * RINGS + 1)),
]).sort(([a, b], [c, d]) => a * a + b * b - c * c - d * d);

/** The nearest place at the same height that is clear of walls, props and these players, or else the point itself. */
export function freePlaceNear(scene: SceneDocument, space: Space, point: Vec3, players: readonly Vec3[]): Vec3 {
  const half = playerHalfIn(scene, space);
  const across = 3 - space.up;
  const step = Math.max(half[0], half[across]!);
  const each = (vector: Vec3, change: (part: number, axis: number) => number): Vec3 =>
    vector.map(change) as unknown as Vec3;
  const reach = each(half, (length) => length + RINGS * step);
  // What is only under the feet, or is low enough to step onto, is not in the way.
  const body = each(half, (length, axis) => (axis === space.up ? length / 2 : length));
  const roomy = each(half, (length) => length * (1 + ELBOW_ROOM));
  const props = (scene.props ?? []).flatMap((prop) => {
    const [middle, size] = [placeOf(prop), prop.size ?? HULLS.point];
    // One that can be walked through is left clear too, unless it is a whole area.
    if (!middle || (prop.solid === false && size[0] > 8 * step)) return [];
    return {
      min: each(middle, (part, i) => part - size[i]! / 2),
      max: each(middle, (part, i) => part + size[i]! / 2),
    };
  });
  const scenery = [...(scene.walls ?? []), ...props].filter((box) => overlaps(box, point, reach));
  for (const offset of OFFSETS) {
    // In 2D they stand side by side.
    const [x, y] = space.isFlat ? [offset[1], offset[0]] : offset;
    const place = each(point, (part, axis) => part + step * (axis === 0 ? x : axis === across ? y : 0));
    if (isClearOf(players, place, roomy) && !scenery.some((box) => overlaps(box, place, body))) return place;
  }
  return point;
}
