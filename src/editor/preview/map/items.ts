/** The things in a scene, behind one interface: each is a box on the plan that can be added, moved and removed. */
import { newUid } from "../../../document/identity.ts";
import type { SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import { FreshNames } from "../../../refactor/edits/scope.ts";
import { round } from "../../../runtime/engine/operations.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { edit } from "../../stores/document.ts";
import type { SceneItemPlace } from "../../stores/inspected.ts";
import { appearanceOf } from "../room/appearance.ts";
import { type Box, boxAround, byAxis, centreOf, hallOf, positionOf, sizeOf, zoneBox } from "../room/layout.ts";

export type Kind = SceneItemPlace["kind"];
export type Point = readonly [x: number, y: number];

export type Item = SceneItemPlace;

type Entry<K extends Kind> = NonNullable<SceneDocument[K]>[number];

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
const PLAYER_SIZE: Vec3 = [32, 32, 72];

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

/** Moves and stretches a zone of any shape, so that its box becomes this one. */
function fitZone(zone: ZoneDocument, box: Box): void {
  const old = zoneBox(zone);
  const scale = byAxis((i) => (sizeOf(old)[i] === 0 ? 1 : sizeOf(box)[i] / sizeOf(old)[i]));
  const fit = (value: number, i: 0 | 1 | 2): number => round(box.min[i] + (value - old.min[i]) * scale[i], 3);
  const { min, max, center, radius = 0, points, bottom, top } = zone;
  if (points) {
    zone.points = points.map(([x, y]) => [fit(x, 0), fit(y, 1)]);
    if (bottom !== undefined) zone.bottom = fit(bottom, 2);
    if (top !== undefined) zone.top = fit(top, 2);
  } else if (center) {
    zone.center = byAxis((i) => fit(center[i], i));
    zone.radius = round(radius * Math.min(scale[0], scale[1]), 3);
  } else if (min && max && zone.angles)
    Object.assign(zone, { min: byAxis((i) => fit(min[i], i)), max: byAxis((i) => fit(max[i], i)) });
  else Object.assign(zone, corners(box));
}

const KINDS: { [K in Kind]: KindRules<K> } = {
  zones: {
    resizable: true,
    boxOf: zoneBox,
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

export function reshapeItem(item: Item, box: Box, resized: boolean, gesture?: string): void {
  const rules = rulesOf(item.kind);
  const label = `${resized ? "Resize" : "Move"} ${rules.noun.toLowerCase()}`;
  edit(label, ({ scene }) => rules.reshape(entryOf(scene!, item)!, box, resized), gesture);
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
