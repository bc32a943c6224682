/** The things in a scene, behind one interface: each is a box on the plan that can be added, moved and removed. */
import { newUid } from "../../../document/identity.ts";
import type { PropDocument, SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import { SHAPE_KEYS, type ShapeName } from "../../../document/zone-shape.ts";
import { FreshNames } from "../../../refactor/edits/scope.ts";
import { round } from "../../../runtime/engine/operations.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { bodyOf } from "../../../runtime/world/scene.ts";
import { setOrDelete } from "../../fields/Property.tsx";
import type { SceneItemPlace } from "../../stores/inspected.ts";
import { appearanceOf } from "../scene/appearance.ts";
import { type Box, boxAround, byAxis, centreOf, type Point, sizeOf } from "../scene/boxes.ts";
import { positionOf, sizeIn } from "../scene/layout.ts";
import { boxOnPlan, gridOf, northOf, onPlan } from "../scene/plan.ts";
import { circle, footprintOf, shapeNameOf, unturnedBox, zoneBox } from "../scene/zone-form.ts";
import { editedScene, editScene, mappedScene, mapSpace } from "./edited-scene.ts";

export type Kind = SceneItemPlace["kind"];

export type Item = SceneItemPlace;

export type Entry<K extends Kind> = NonNullable<SceneDocument[K]>[number];

interface KindRules<K extends Kind> {
  readonly noun: string;
  /** The size of one that is placed with a click, in Half-Life's units. */
  readonly size: Vec3;
  readonly resizable: boolean;
  nameOf?(entry: Entry<K>): string;
  boxOf(entry: Entry<K>, scene: SceneDocument): Box;
  reshape(entry: Entry<K>, box: Box, resized: boolean): void;
  /** `scene` is all that the map shows, whose names are taken. */
  create(box: Box, scene: SceneDocument): Entry<K>;
}

const BODY_KEYS = ["size", "solid", "material", "look", "color"] as const;
export type BodyKey = (typeof BODY_KEYS)[number];

/** What edits snap to. */
export const grid = (): number => gridOf(mapSpace());
const LIGHT_SIZE: Vec3 = [24, 24, 0];

/** A part that is no number becomes 0, so that moving a damaged item mends it. */
const copy = (vector: Vec3): [number, number, number] => byAxis((i) => Number(vector[i]) || 0);
const corners = ({ min, max }: Box) => ({ min: copy(min), max: copy(max) });
/** A box on the plan, as the file has one. */
const inGame = (box: Box): ReturnType<typeof corners> => corners(boxOnPlan(mapSpace(), box));
const centreInGame = (box: Box): [number, number, number] => copy(centreOf(inGame(box)));
const boxed = {
  resizable: true,
  boxOf: inGame,
  reshape: (entry: Box, box: Box) => void Object.assign(entry, inGame(box)),
};
const pointed = (size: Vec3) => ({
  size,
  resizable: false,
  boxOf: ({ position }: { position: Vec3 }) => boxAround(onPlan(mapSpace(), position), sizeIn(mapSpace(), size)),
  reshape: (entry: { position: Vec3 }, box: Box) => void (entry.position = centreInGame(box)),
});

/** A box takes these corners. A sphere or a prism only moves with them. */
function fitZone(zone: ZoneDocument, box: Box): void {
  if (shapeNameOf(zone) === "box") return void Object.assign(zone, inGame(box));
  const old = unturnedBox(mapSpace(), zone);
  const way = byAxis((i) => box.min[i] - old.min[i]);
  if (shapeNameOf(zone) === "sphere")
    zone.center = byAxis((i) => round(zone.center![i] + onPlan(mapSpace(), way)[i], 3));
  else zone.points = zone.points!.map(([x, y]) => [round(x + way[0], 3), round(y + way[1], 3)]);
}

/** Gives a zone another shape, over about the same ground. */
export function setZoneShape(zone: ZoneDocument, shape: ShapeName): void {
  const space = mapSpace();
  const rounded = (length: number): number => round(length, grid() < 1 ? 2 : 0);
  const { min, max } = zoneBox(space, zone);
  const box: Box = { min: byAxis((i) => rounded(min[i])), max: byAxis((i) => rounded(max[i])) };
  const isSphere = shapeNameOf(zone) === "sphere";
  const outline = isSphere ? circle(onPlan(space, zone.center!), zone.radius ?? grid(), 8) : footprintOf(space, zone);
  for (const key of SHAPE_KEYS) delete zone[key];
  const [width, depth] = sizeOf(box);
  const heights = !space.isFlat && { bottom: box.min[2], top: box.max[2] };
  Object.assign(
    zone,
    {
      box: inGame(space.isFlat ? { min: [box.min[0], box.min[1], 0], max: [box.max[0], box.max[1], 0] } : box),
      sphere: { center: centreInGame(box), radius: Math.max(grid(), Math.min(width, depth) / 2) },
      prism: { points: outline.map(([x, y]) => [rounded(x), rounded(y)]), ...heights },
    }[shape],
  );
}

/** What gives a prop its size, look and solidity: itself, or its kind. */
export function bodyOfProp(prop: PropDocument): Pick<PropDocument, BodyKey> {
  return bodyOf({ props: [prop], kinds: editedScene().kinds }, { tags: [], ...prop })!;
}

/** A prop has its kind's body or its own, whole. So it takes a copy before any part of it is changed. */
export function takeBodyOfKind(prop: PropDocument): void {
  const body = bodyOfProp(prop);
  if (body === prop) return;
  const { size, look, isSolid } = appearanceOf(editedScene(), prop);
  for (const key of BODY_KEYS) setOrDelete(prop, key, body[key]);
  prop.size = copy(size);
  // A kind with no size is drawn as an orb, and is in nobody's way.
  if (!body.size) Object.assign(prop, { look, solid: isSolid });
}

const KINDS: { [K in Kind]: KindRules<K> } = {
  zones: {
    resizable: true,
    boxOf: (zone) => unturnedBox(mapSpace(), zone),
    reshape: fitZone,
    noun: "Zone",
    size: [128, 128, 128],
    nameOf: ({ name }) => name,
    create: (box, { zones = [] }) => ({
      name: new FreshNames(zones.map(({ name }) => name)).take("zone"),
      uid: newUid(),
      ...inGame(box),
    }),
  },
  walls: {
    ...boxed,
    noun: "Wall",
    size: [16, 128, 176],
    create: (box, { walls }) => ({ ...inGame(box), material: walls?.at(-1)?.material ?? "concrete" }),
  },
  props: {
    noun: "Prop",
    size: [48, 48, 48],
    resizable: true,
    nameOf: ({ id }) => id,
    boxOf: (prop, scene) => boxOnPlan(mapSpace(), boxAround(positionOf(prop), appearanceOf(scene, prop).size)),
    reshape(prop, box, resized) {
      (prop.values ??= {}).position = centreInGame(box);
      if (!resized) return;
      takeBodyOfKind(prop);
      prop.size = copy(sizeOf(inGame(box)));
    },
    create: (box, { props = [] }) => ({
      id: new FreshNames(props.map(({ id }) => id)).take("crate"),
      uid: newUid(),
      values: { position: centreInGame(box) },
      size: copy(sizeOf(inGame(box))),
      look: "crate",
      material: "wood",
    }),
  },
  spawns: { ...pointed(PLAYER_SIZE), noun: "Spawn point", create: (box) => ({ position: centreInGame(box) }) },
  lights: {
    ...pointed(LIGHT_SIZE),
    noun: "Light",
    create(box) {
      const { space, hall } = mappedScene();
      return { position: centreInGame(box).with(space.up, hall.max[2] - 16 / space.units) as never };
    },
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

export const snap = (value: number): number => Math.round(value / grid()) * grid() + 0;

export function shifted({ min, max }: Box, [x, y]: Point): Box {
  return { min: [min[0] + x, min[1] + y, min[2]], max: [max[0] + x, max[1] + y, max[2]] };
}

/** The box between two corners on the plan, as high as another and at least one square wide. */
export function stretched(heights: Box, from: Point, to: Point): Box {
  const min = byAxis((i) => (i === 2 ? heights.min[i] : Math.min(from[i], to[i])));
  return { min, max: byAxis((i) => (i === 2 ? heights.max[i] : Math.max(from[i], to[i], min[i] + grid()))) };
}

/** The box of a new item: dragged out between two points, or of the usual size where there was only a click. */
export function drawnBox(kind: Kind, from: Point, to: Point): Box {
  const { resizable } = rulesOf(kind);
  const { space, scene } = mappedScene();
  const size = sizeIn(space, rulesOf(kind).size);
  const usual = boxAround([...to, (scene.ground ?? 0) + size[2] / 2], size);
  return resizable && (from[0] !== to[0] || from[1] !== to[1]) ? stretched(usual, from, to) : usual;
}

export function addItem(kind: Kind, box: Box): Item {
  const { noun, ...rules } = rulesOf(kind);
  let index = 0;
  const entry = rules.create(box, mappedScene().scene);
  editScene(`Add ${noun.toLowerCase()}`, (scene) => {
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
  editScene(`${verb} ${rulesOf(kind).noun.toLowerCase()}`, change);
}

export function removeItem({ kind, index }: Item): void {
  editScene(`Delete ${rulesOf(kind).noun.toLowerCase()}`, (scene) => void scene[kind]!.splice(index, 1));
}

const NUDGES = new Map<string, Point>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** How far an arrow key moves something. */
export function nudgeOf(key: string): Point | undefined {
  const way = NUDGES.get(key);
  return way && [way[0] * grid(), way[1] * grid() * northOf(mapSpace()) + 0];
}
