/** The parts of glTF's JSON, and of its physics extensions, that are read. */
import { z } from "zod";
import { valueAt } from "../../document/name-ids.ts";
import { LEVEL_LIMITS } from "../model/limits.ts";
import { coordinate, count, label } from "../model/text.ts";

const vec3 = z.tuple([coordinate, coordinate, coordinate]);
const index = count.optional();
const length = coordinate.optional();
/** -1 is a mesh that has not been chosen. */
const meshIndex = z.int().min(-1).optional();

const measures = z.object({
  size: vec3.optional(),
  /** Half of `size`, in the first drafts. */
  extents: vec3.optional(),
  radius: length,
  radiusTop: length,
  radiusBottom: length,
  height: length,
  sizeX: length,
  sizeZ: length,
  mesh: meshIndex,
});

/** Its measures are under a key named for its type, or in the first drafts beside it. */
const shape = z.preprocess(
  (json) => ({ ...(json as object), ...(valueAt(json, [String(valueAt(json, ["type"]))]) as object | undefined) }),
  measures.extend({ type: z.string().default(""), isTrigger: z.boolean().optional() }),
);
const shapes = z.object({ shapes: z.array(shape).default([]) }).optional();

const geometry = z.object({ shape: meshIndex, node: index, mesh: index, convexHull: z.boolean().optional() });
const volume = geometry.extend({ geometry: geometry.optional(), nodes: z.array(count).optional() }).optional();
const body = z
  .object({
    collider: volume,
    trigger: volume,
    motion: z.object({ type: z.string().optional() }).optional(),
    /** In the first drafts, what the shapes below it are. */
    type: z.string().optional(),
  })
  .optional();

const node = z.object({
  name: label,
  children: z.array(count).default([]),
  mesh: index,
  camera: index,
  matrix: z.array(coordinate).length(16).optional(),
  translation: vec3.default([0, 0, 0]),
  rotation: z.tuple([coordinate, coordinate, coordinate, coordinate]).default([0, 0, 0, 1]),
  scale: vec3.default([1, 1, 1]),
  extras: z.unknown().optional(),
  extensions: z
    .object({
      OMI_physics_body: body,
      KHR_physics_rigid_bodies: body,
      OMI_physics_shape: z.object({ shape: index }).optional(),
      OMI_collider: z.object({ collider: index }).optional(),
      OMI_spawn_point: z.unknown().optional(),
      KHR_lights_punctual: z.unknown().optional(),
    })
    .default({}),
});

const named = z.array(z.object({ uri: z.string().optional() })).default([]);

export const gltf = z.object({
  asset: z.object({ version: z.string() }),
  scene: index,
  scenes: z.array(z.object({ name: label, nodes: z.array(count).default([]) })).default([]),
  nodes: z.array(z.unknown()).max(LEVEL_LIMITS.objects).pipe(z.array(node)).default([]),
  meshes: z
    .array(z.object({ primitives: z.array(z.object({ attributes: z.object({ POSITION: index }) })).default([]) }))
    .default([]),
  accessors: z.array(z.unknown()).default([]),
  skins: z.array(z.object({ joints: z.array(count).default([]) })).default([]),
  buffers: named,
  images: named,
  extensions: z
    .object({
      OMI_physics_shape: shapes,
      KHR_implicit_shapes: shapes,
      KHR_collision_shapes: shapes,
      OMI_collider: z.object({ colliders: z.array(shape).default([]) }).optional(),
    })
    .default({}),
});

export const positions = z.object({
  count,
  componentType: count,
  normalized: z.boolean().default(false),
  min: vec3.optional(),
  max: vec3.optional(),
});

export type Gltf = z.output<typeof gltf>;
export type GltfNode = z.output<typeof node>;
export type GltfShape = z.output<typeof shape>;
export type GltfGeometry = z.output<typeof geometry>;
