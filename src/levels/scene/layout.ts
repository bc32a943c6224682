/** All of a level's scene that does not depend on the game's variables. */
import type { Diagnostic } from "../../document/diagnostics.ts";
import { untaken } from "../../document/identity.ts";
import type { PropDocument, SceneDocument, ZoneDocument } from "../../document/schema.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { HULLS } from "../../runtime/world/body.ts";
import { halfIn, type Space } from "../../runtime/world/space.ts";
import type { Level, LevelObject } from "../model/level.ts";
import { eachAxis } from "../model/shapes.ts";
import { Choices, type StatedChoices } from "./choices.ts";
import { anglesOf, boundsOf, filledOut, hasArea, isUpright, shapeKeyOf, tidy, zoneKeysOf } from "./geometry.ts";
import { Walls } from "./walls.ts";

/** What laying out needs of the file's own scene. */
export interface Wishes extends StatedChoices {
  readonly space: Space;
  /** The names and uids of its own props and zones. */
  readonly names: readonly string[];
  readonly uids: readonly string[];
}

export interface PlacedObject {
  readonly object: LevelObject;
  readonly position: Vec3;
  readonly isZone: boolean;
  /** Absent if it is not one. Its values are only its place. */
  readonly prop?: PropDocument;
}

export interface Layout extends Required<Pick<SceneDocument, "zones" | "walls" | "spawns">> {
  /** By key, in the level's order. */
  readonly objects: ReadonlyMap<string, PlacedObject>;
  readonly byName: ReadonlyMap<string, readonly LevelObject[]>;
  /** Of the lowest prop, wall or spawn point. */
  readonly lowest: number;
  readonly warnings: readonly Diagnostic[];
}

export function layOut(level: Level, wishes: Wishes): Layout {
  const { space } = wishes;
  const choices = new Choices(wishes);
  const walls = new Walls();
  const zones: ZoneDocument[] = [];
  const spawns: Layout["spawns"] = [];
  const objects = new Map<string, PlacedObject>();
  const warnings: Diagnostic[] = [];
  const roles = level.objects.map((object) => ({
    object,
    isProp: choices.isProp(object),
    isZone: choices.isZone(object),
  }));
  const named = roles.flatMap(({ object, isProp, isZone }) => (isProp || isZone ? object : []));
  const ids = idsOf(named, new Set(wishes.names), warnings);
  const takenUids = new Set(wishes.uids);
  /** By key, the id of the nearest prop at or above an object. */
  const owners = new Map<string | undefined, string | undefined>();
  let lowest = Infinity;

  for (const { object, isProp, isZone } of roles) {
    const isSolid = choices.isSolid(object);
    const entry = choices.entryFor(object);
    const shape = isZone || isSolid || entry ? filledOut(object.shape, entry) : object.shape;
    const { min, max } = boundsOf(shape);
    const angles = anglesOf(shape, space);
    const turned = angles.some(Boolean) && { angles };
    const id = ids.get(object)!;
    const uid = object.uid === undefined ? {} : { uid: untaken(object.uid, takenUids) };
    const isSolidProp = isSolid && isProp && choices.isMovable(object) && (level.kind === "model" || isUpright(shape));
    const centre = eachAxis((axis) => (min[axis] + max[axis]) / 2);
    // A body is centred on its position, and that matters most for those that stop or count others.
    const position = tidy(isSolidProp || isZone ? centre : (object.origin ?? centre));
    const parent = owners.get(object.parent);
    owners.set(object.key, isProp ? id : parent);

    if (isZone && hasArea(shape)) zones.push({ name: id, ...zoneKeysOf(shape, space), ...uid });
    if (isSolid && !isSolidProp) walls.addShape(shape);
    if (isSolid || (isProp && !isZone)) lowest = Math.min(lowest, min[space.up]);
    if (choices.isSpawn(object)) {
      // An empty marks where the feet are, and a spawn point is a player's centre.
      const lift = shape.kind === "empty" ? halfIn(space, HULLS.standing)[space.up] : 0;
      spawns.push({ position: tidy(eachAxis((axis) => centre[axis] + (axis === space.up ? lift : 0))), ...turned });
      lowest = Math.min(lowest, min[space.up]);
    }
    // Only a behaviour senses with its own body, and a mesh's shape is no more than its box.
    const isExact = object.className !== "" && hasArea(shape) && (level.kind === "tiles" || isZone);
    const prop: PropDocument = {
      id,
      ...(object.className !== "" && { tags: [object.className] }),
      values: { position, ...turned, ...(parent !== undefined && { parent }) },
      ...(hasArea(shape) && { size: tidy(eachAxis((axis) => max[axis] - min[axis])), solid: isSolidProp }),
      ...(isExact && shapeKeyOf(shape, position, space)),
      ...uid,
    };
    objects.set(object.key, { object, position, isZone, prop: isProp ? prop : undefined });
  }

  const { layers = [], tiles = [] } = level.kind === "tiles" ? level : {};
  for (const layer of layers) walls.addCells(layer, tiles, (tile) => choices.isSolidTile(tile, layer));
  for (const { key, match } of choices.unused(layers)) {
    const message = `Nothing in the level matches "${match}" in the scene's "${key}".`;
    warnings.push({ severity: "warning", code: "no-match", message });
  }
  return { objects, byName: groupedByName(level.objects), zones, walls: walls.merged(), spawns, lowest, warnings };
}

function groupedByName(objects: readonly LevelObject[]): Map<string, LevelObject[]> {
  const byName = new Map<string, LevelObject[]>();
  for (const object of objects) (byName.get(object.name) ?? byName.set(object.name, []).get(object.name)!).push(object);
  return byName;
}

/** An object's name if nothing else has it, and otherwise such as "door#12". */
function idsOf(
  objects: readonly LevelObject[],
  own: ReadonlySet<string>,
  warnings: Diagnostic[],
): Map<LevelObject, string> {
  const byName = groupedByName(objects);
  const taken = new Set([...own, ...byName.keys()]);
  return new Map(
    objects.map((object) => {
      const { name, className, suffix, key, label } = object;
      const isUnique = name.trim() !== "" && byName.get(name)!.length === 1;
      if (isUnique && !own.has(name)) return [object, name];
      const stem = name.trim() || className || "object";
      const id = untaken(taken.has(`${stem}#${suffix}`) ? `${stem}#${key}` : `${stem}#${suffix}`, taken);
      taken.add(id);
      if (isUnique) {
        const message = `The scene lists a "${name}" of its own, so the level's ${label} is called "${id}".`;
        warnings.push({ severity: "warning", code: "name-taken", message, fix: "Rename one of them." });
      }
      return [object, id];
    }),
  );
}
