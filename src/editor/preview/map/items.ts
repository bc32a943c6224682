/** The things in a scene, behind one interface: each is a box on the plan that can be added, moved and removed. */
import { newUid } from "../../../document/identity.ts";
import type { SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import { SHAPE_KEYS, type ShapeName } from "../../../document/zone-shape.ts";
import { FreshNames } from "../../../refactor/edits/scope.ts";
import { round } from "../../../runtime/engine/operations.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { edit } from "../../stores/document.ts";
import type { SceneItemPlace } from "../../stores/inspected.ts";
import { appearanceOf } from "../room/appearance.ts";
import { type Box, boxAround, byAxis, centreOf, type Point, sizeOf } from "../room/boxes.ts";
import { hallOf, positionOf } from "../room/layout.ts";
import { circle, footprintOf, shapeNameOf, unturnedBox, zoneBox } from "../room/zone-form.ts";

export type Kind = SceneItemPlace["kind"];

export type Item = SceneItemPlace;

export type Entry<K extends Kind> = NonNullable<SceneDocument[K]>[number];

interface KindRules<K extends Kind> {
  readonly noun: string;
  /** The size of one that is placed with a click. */
  readonly size: Vec3;
  readonly resizable: boolean;
  nameOf?(entry: Entry<K>): string;
  boxOf(entry: Entry<K>, scene: SceneDocument): Box;
  reshape(entry: Entry<K>, box: Box, resized: boolean): void;
  create(box: Box, scene: SceneDocument): Entry<K>;
}

export const GRID = 16;
const LIGHT_SIZE: Vec3 = [24, 24, 0];

/** A part that is no number becomes 0, so that moving a damaged item mends it. */
const copy = (vector: Vec3): [number, number, number] => byAxis((i) => Number(vector[i]) || 0);
const corners = ({ min, max }: Box) => ({ min: copy(min), max: copy(max) });
const boxed = {
  resizable: true,
  boxOf: corners,
  reshape: (entry: Box, box: Box) => void Object.assign(entry, corners(box)),
};
const pointed = (size: Vec3) => ({
  size,
  resizable: false,
  boxOf: ({ position }: { position: Vec3 }) => boxAround(position, size),
  reshape: (entry: { position: Vec3 }, box: Box) => void (entry.position = centreOf(box)),
});

/** A box takes these corners. A sphere or a prism only moves with them. */
function fitZone(zone: ZoneDocument, box: Box): void {
  if (shapeNameOf(zone) === "box") return void Object.assign(zone, corners(box));
  const old = unturnedBox(zone);
  const moved = (value: number, i: 0 | 1 | 2): number => round(value + box.min[i] - old.min[i], 3);
  if (shapeNameOf(zone) === "sphere") zone.center = byAxis((i) => moved(zone.center![i], i));
  else zone.points = zone.points!.map(([x, y]) => [moved(x, 0), moved(y, 1)]);
}

/** Gives a zone another shape, over about the same ground. */
export function setZoneShape(zone: ZoneDocument, shape: ShapeName): void {
  const rounded = ({ min, max }: Box): Box => ({
    min: byAxis((i) => round(min[i], 0)),
    max: byAxis((i) => round(max[i], 0)),
  });
  const box = rounded(zoneBox(zone));
  const outline = shapeNameOf(zone) === "sphere" ? circle(zone.center!, zone.radius ?? GRID, 8) : footprintOf(zone);
  for (const key of SHAPE_KEYS) delete zone[key];
  const [width, depth] = sizeOf(box);
  Object.assign(
    zone,
    {
      box: corners(box),
      sphere: { center: centreOf(box), radius: Math.max(GRID, Math.min(width, depth) / 2) },
      prism: { points: outline.map(([x, y]) => [round(x, 0), round(y, 0)]), bottom: box.min[2], top: box.max[2] },
    }[shape],
  );
}

const KINDS: { [K in Kind]: KindRules<K> } = {
  zones: {
    resizable: true,
    boxOf: unturnedBox,
    reshape: fitZone,
    noun: "Zone",
    size: [128, 128, 128],
    nameOf: ({ name }) => name,
    create: (box, { zones = [] }) => ({
      name: new FreshNames(zones.map(({ name }) => name)).take("zone"),
      uid: newUid(),
      ...corners(box),
    }),
  },
  walls: {
    ...boxed,
    noun: "Wall",
    size: [GRID, 128, 176],
    create: (box, { walls }) => ({ ...corners(box), material: walls?.at(-1)?.material ?? "concrete" }),
  },
  props: {
    noun: "Prop",
    size: [48, 48, 48],
    resizable: true,
    nameOf: ({ id }) => id,
    boxOf: (prop, { kinds }) =>
      boxAround(positionOf(prop), appearanceOf({ props: [prop], kinds }, { tags: [], ...prop }).size),
    reshape(prop, box, resized) {
      (prop.values ??= {}).position = centreOf(box);
      if (resized) prop.size = copy(sizeOf(box));
    },
    create: (box, { props = [] }) => ({
      id: new FreshNames(props.map(({ id }) => id)).take("crate"),
      uid: newUid(),
      values: { position: centreOf(box) },
      size: copy(sizeOf(box)),
      look: "crate",
      material: "wood",
    }),
  },
  spawns: { ...pointed(PLAYER_SIZE), noun: "Spawn point", create: (box) => ({ position: copy(centreOf(box)) }) },
  lights: {
    ...pointed(LIGHT_SIZE),
    noun: "Light",
    create: ({ min, max }, scene) => ({
      position: copy(centreOf({ min, max })).with(2, hallOf(scene).max[2] - 16) as never,
    }),
  },
};

export const rulesOf = (kind: Kind): KindRules<Kind> => KINDS[kind];

/** Largest first, so that drawing them in order hides none. */
export function itemsOf(scene: SceneDocument): Item[] {
  return (Object.keys(KINDS) as Kind[])
    .flatMap((kind) => (scene[kind] ?? []).map((_, index) => ({ kind, index })))
    .map((item) => ({ item, size: sizeOf(boxOf(scene, item)) }))
    .sort((a, b) => b.size[0] * b.size[1] - a.size[0] * a.size[1])
    .map(({ item }) => item);
}

export const entryOf = (scene: SceneDocument, { kind, index }: Item): Entry<Kind> | undefined => scene[kind]?.[index];

export function boxOf(scene: SceneDocument, item: Item): Box {
  return rulesOf(item.kind).boxOf(entryOf(scene, item)!, scene);
}

/** Such as "Wall 3" or "Zone vault". */
export function titleOf(scene: SceneDocument, item: Item): string {
  const rules = rulesOf(item.kind);
  return `${rules.noun} ${rules.nameOf?.(entryOf(scene, item)!) ?? item.index + 1}`;
}

export const snap = (value: number): number => Math.round(value / GRID) * GRID + 0;

export function shifted({ min, max }: Box, [x, y]: Point): Box {
  return { min: [min[0] + x, min[1] + y, min[2]], max: [max[0] + x, max[1] + y, max[2]] };
}

/** The box between two corners on the plan, as high as another and at least one square wide. */
export function stretched(heights: Box, from: Point, to: Point): Box {
  const min = byAxis((i) => (i === 2 ? heights.min[i] : Math.min(from[i], to[i])));
  return { min, max: byAxis((i) => (i === 2 ? heights.max[i] : Math.max(from[i], to[i], min[i] + GRID))) };
}

/** The box of a new item: dragged out between two points, or of the usual size where there was only a click. */
export function drawnBox(kind: Kind, from: Point, to: Point): Box {
  const { size, resizable } = rulesOf(kind);
  const usual = boxAround([...to, size[2] / 2], size);
  return resizable && (from[0] !== to[0] || from[1] !== to[1]) ? stretched(usual, from, to) : usual;
}

export function addItem(kind: Kind, box: Box): Item {
  const { noun, ...rules } = rulesOf(kind);
  let index = 0;
  edit(`Add ${noun.toLowerCase()}`, (document) => {
    const scene = (document.scene ??= {});
    const entry = rules.create(box, scene);
    index = ((scene[kind] ??= []) as Entry<Kind>[]).push(entry) - 1;
  });
  return { kind, index };
}

/** Changes an item in a draft of its scene. */
export type Change = (scene: SceneDocument) => void;

export function reshaping(item: Item, box: Box, resized: boolean): Change {
  return (scene) => rulesOf(item.kind).reshape(entryOf(scene, item)!, box, resized);
}

export function changeItem({ kind }: Item, verb: string, change: Change): void {
  edit(`${verb} ${rulesOf(kind).noun.toLowerCase()}`, ({ scene }) => change(scene!));
}

export function removeItem({ kind, index }: Item): void {
  edit(`Delete ${rulesOf(kind).noun.toLowerCase()}`, ({ scene }) => void scene![kind]!.splice(index, 1));
}

const NUDGES = new Map<string, Point>([
  ["ArrowLeft", [-GRID, 0]],
  ["ArrowRight", [GRID, 0]],
  ["ArrowUp", [0, GRID]],
  ["ArrowDown", [0, -GRID]],
]);

/** How far an arrow key moves something. */
export const nudgeOf = (key: string): Point | undefined => NUDGES.get(key);
