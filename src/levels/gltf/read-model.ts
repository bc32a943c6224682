import { folderOf } from "../../document/files.ts";
import { notAmong } from "../../document/spelling.ts";
import { isList, isRecord } from "../../runtime/values/types.ts";
import type { LevelObject, LevelValue, ModelLevel, Properties } from "../model/level.ts";
import { Budget, refuse } from "../model/limits.ts";
import { type Basis, basisIn, basisOfBox, type Box, boxRound, type DeepShape, unionOf } from "../model/shapes.ts";
import { shaped } from "../model/text.ts";
import { isOn, wordsOf } from "../model/words.ts";
import { type Gltf, gltf as schema } from "./schema.ts";
import { pathOfUri } from "./uri.ts";
import { basisOf, memberOf, type Volume, Volumes } from "./volumes.ts";

const ZONE_WORDS = new Set(["zone", "trigger", "sensor", "volume"]);
/** Godot's suffixes and Unreal's prefixes for a convex collider. */
const CONVEX_WORDS = new Set(["convcol", "convcolonly", "ucx", "ubx"]);
const SOLID_WORDS = new Set([
  "col",
  "colonly",
  "collider",
  "colliders",
  "collision",
  "collisions",
  "wall",
  "walls",
  "floor",
  ...CONVEX_WORDS,
]);
const FARTHEST = 1e12;

/** A node, with what it takes from those above it. */
interface Placed {
  readonly index: number;
  readonly parent?: Placed;
  readonly world: Basis;
  /** The nearest node, itself included, that physics can move. */
  readonly mover?: number;
  readonly isInTrigger: boolean;
}

/** `wanted` is the name of one of the file's scenes. */
export function readModel(json: unknown, path: string, wanted: string | undefined): ModelLevel {
  const version = shaped(schema.pick({ asset: true }), json).asset.version;
  if (!version.startsWith("2.")) refuse(`This is version ${version.slice(0, 20)} of glTF, and only version 2 is read.`);
  const gltf = shaped(schema, json);
  const scene = wanted === undefined ? (gltf.scene ?? 0) : gltf.scenes.findIndex(({ name }) => name === wanted);
  if (scene < 0) {
    const names = gltf.scenes.map(({ name }) => name).filter(Boolean);
    refuse(`There is no scene "${wanted}".`, notAmong({ kind: "scene", name: wanted! }, names).fix);
  }
  const files = [...gltf.buffers, ...gltf.images].flatMap(({ uri }) => pathOfUri(folderOf(path), uri) ?? []);
  return { kind: "model", objects: objectsOf(gltf, placeNodes(gltf, scene)), scene, files };
}

/** Parents first. */
function placeNodes({ nodes, scenes }: Gltf, scene: number): Placed[] {
  const children = new Set(nodes.flatMap((node) => node.children));
  const roots =
    scenes.length > 0 ? memberOf(scenes, scene, "scene").nodes : [...nodes.keys()].filter((i) => !children.has(i));
  const pending = roots.map((index): [number, Placed?] => [index]).reverse();
  const placed = new Map<number, Placed>();
  for (let next; (next = pending.pop());) {
    const [index, parent] = next;
    const node = memberOf(nodes, index, "node");
    if (placed.has(index)) refuse(`The file is damaged: node ${index} has two parents, or is its own ancestor.`);
    const world = parent ? basisIn(parent.world, basisOf(node)) : basisOf(node);
    if (![world.centre, ...world.axes].flat().every((part) => Math.abs(part) < FARTHEST))
      refuse(`Node ${index} is too large, or too far away.`);
    const { OMI_physics_body: omi, KHR_physics_rigid_bodies: khr } = node.extensions;
    const motion = omi?.motion?.type ?? omi?.type ?? (khr?.motion ? "dynamic" : undefined);
    const moves = motion !== undefined && motion !== "static" && motion !== "trigger";
    const isInTrigger = motion === undefined ? parent?.isInTrigger === true : motion === "trigger";
    const self: Placed = { index, parent, world, mover: moves ? index : parent?.mover, isInTrigger };
    placed.set(index, self);
    for (const child of node.children.toReversed()) pending.push([child, self]);
  }
  return [...placed.values()];
}

function objectsOf(gltf: Gltf, all: readonly Placed[]): LevelObject[] {
  const budget = new Budget();
  const volumes = new Volumes(gltf);
  const joints = new Set(gltf.skins.flatMap((skin) => skin.joints));
  const shapeOf = ({ world }: Placed, volume: Volume | undefined): DeepShape =>
    volume ? { kind: volume.kind, ...basisIn(world, basisOfBox(volume)) } : { kind: "empty", ...world };

  const physics = all.map((placed) => {
    const node = gltf.nodes[placed.index]!;
    const draft = volumes.ofDraftShape(node);
    const isTrigger = draft?.isTrigger || placed.isInTrigger;
    return {
      trigger: volumes.ofBody(node, "trigger") ?? (isTrigger ? draft?.volume : undefined),
      collider: volumes.ofBody(node, "collider") ?? (isTrigger ? undefined : draft?.volume),
    };
  });
  // The colliders below a node that moves are that node's body.
  const bodies = new Map<number, Box[]>();
  for (const [i, placed] of all.entries()) {
    const { mover } = placed;
    const { collider } = physics[i]!;
    if (collider && mover !== undefined)
      (bodies.get(mover) ?? bodies.set(mover, []).get(mover)!).push(boxRound(shapeOf(placed, collider)));
  }

  /** The nodes that are, or are below, a group that is called such as "Walls". */
  const inSolidGroup = new Set<Placed | undefined>();
  const namesSeen = new Map<string, number>();
  return all.map((placed, i): LevelObject => {
    const { index, parent, mover } = placed;
    const { name, mesh, children, camera, extras, extensions } = gltf.nodes[index]!;
    const { trigger, collider } = physics[i]!;
    const properties = propertiesOf(isRecord(extras) ? extras : {}, budget);
    const stated = ["class", "type"]
      .map((key) => properties.get(key)?.value)
      .find((value) => typeof value === "string");
    const words = wordsOf(`${name} ${stated ?? ""}`);
    const hasAny = (set: ReadonlySet<string>): boolean =>
      words.some((word) => set.has(word)) ||
      [...properties].some(([key, { value }]) => set.has(key.toLowerCase()) && isOn(value));
    const body = bodies.get(index);
    const volume = trigger ?? collider ?? volumes.ofMesh(mesh);
    const isMarker =
      !volume && children.length === 0 && camera === undefined && !extensions.KHR_lights_punctual && !joints.has(index);
    const isZone = trigger !== undefined || (!collider && (volume !== undefined || isMarker) && hasAny(ZONE_WORDS));
    const isConvex = words.some((word) => CONVEX_WORDS.has(word)) || properties.get("collider")?.value === "convex";
    const isGroup = !volume && children.length > 0;
    if (inSolidGroup.has(parent) || (isGroup && words.length === 1 && hasAny(SOLID_WORDS))) inSolidGroup.add(placed);
    const isSolidMesh = volume !== undefined && !isZone && (inSolidGroup.has(placed) || hasAny(SOLID_WORDS));
    const isSolidShape = collider ? mover === undefined : isSolidMesh;
    const nth = (namesSeen.get(name) ?? 0) + 1;
    namesSeen.set(name, nth);
    return {
      key: `node ${index}`,
      suffix: String(nth),
      label: `node ${index}`,
      name,
      // Blender calls a copy "Guard.001".
      className: stated ?? name.replace(/\.\d+$/, ""),
      properties,
      parent: parent && `node ${parent.index}`,
      node: index,
      isGroup: isGroup && !body,
      origin: placed.world.centre,
      shape: body && !collider ? { kind: "box", ...basisOfBox(unionOf(body)) } : shapeOf(placed, volume),
      isProp: isZone || mover === index || properties.size > 0 || (isMarker && name !== ""),
      isZone,
      isSolid: body !== undefined || (isSolidShape && (isConvex || !volume?.mayBeHollow)),
      isSpawn: extensions.OMI_spawn_point !== undefined,
      isMovable: mover === index || stated !== undefined,
    };
  });
}

function propertiesOf(extras: Record<string, unknown>, budget: Budget): Properties {
  const valueOf = (value: unknown): LevelValue => {
    budget.spend("properties");
    if (isList(value)) return value.map(valueOf);
    if (!isRecord(value)) return value as LevelValue;
    // This is how Blender writes a property that points to another object.
    return value.type === "Object" && typeof value.name === "string"
      ? value.name
      : { members: propertiesOf(value, budget) };
  };
  return new Map(Object.entries(extras).map(([name, value]) => [name, { type: typeof value, value: valueOf(value) }]));
}
