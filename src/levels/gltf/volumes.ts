/** The space that a node's mesh or physics shape takes up, in the node's own coordinates. No buffer is read. */
import type { Vec3 } from "../../runtime/values/types.ts";
import { LEVEL_LIMITS, refuse } from "../model/limits.ts";
import {
  type Basis,
  basisIn,
  basisOfBox,
  type Box,
  boxRound,
  type DeepShape,
  scaled,
  unionOf,
} from "../model/shapes.ts";
import { refuseNesting, shaped } from "../model/text.ts";
import { type Gltf, type GltfGeometry, type GltfNode, type GltfShape, positions } from "./schema.ts";

export interface Volume extends Box {
  readonly kind: DeepShape["kind"];
  /** It is a mesh with too many corners to be sure that it fills its box. It could be a room, or a hill. */
  readonly mayBeHollow?: boolean;
}

/** A box whose triangles share no corners has this many. */
const MOST_VERTICES_OF_A_BLOCK = 36;

/** By a normalized accessor's component type, what stands for 1. */
const UNITS: Partial<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

export function memberOf<Member>(list: readonly Member[] | undefined, index: number, what: string): Member {
  return list?.[index] ?? refuse(`The file is damaged: it uses ${what} ${index}, and has no such ${what}.`);
}

export function basisOf({ matrix, translation, rotation, scale }: GltfNode): Basis {
  if (matrix) {
    const column = (at: number): Vec3 => [matrix[at]!, matrix[at + 1]!, matrix[at + 2]!];
    return { centre: column(12), axes: [column(0), column(4), column(8)] };
  }
  const [x, y, z, w] = rotation;
  const two = 2 / (x * x + y * y + z * z + w * w || Infinity);
  return {
    centre: translation,
    axes: [
      scaled([1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)], scale[0]),
      scaled([two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)], scale[1]),
      scaled([two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)], scale[2]),
    ],
  };
}

export class Volumes {
  private readonly ofMeshes = new Map<number, Volume | undefined>();
  private readonly ofNodes = new Map<number, Volume | undefined>();

  constructor(private readonly gltf: Gltf) {}

  ofMesh(index: number | undefined): Volume | undefined {
    if (index === undefined || index < 0) return undefined;
    if (!this.ofMeshes.has(index)) {
      let vertices = 0;
      const boxes = memberOf(this.gltf.meshes, index, "mesh").primitives.flatMap(({ attributes: { POSITION } }) => {
        if (POSITION === undefined) return [];
        const json = memberOf(this.gltf.accessors, POSITION, "accessor");
        const { min, max, count, normalized, componentType } = shaped(positions, json, `accessor ${POSITION}`);
        const by = 1 / ((normalized && UNITS[componentType]) || 1);
        vertices += count;
        return min && max ? { min: scaled(min, by), max: scaled(max, by) } : [];
      });
      this.ofMeshes.set(index, round(boxes, vertices > MOST_VERTICES_OF_A_BLOCK));
    }
    return this.ofMeshes.get(index);
  }

  /** Of a node's trigger or collider. Undefined if it has none, or one with no shape of its own. */
  ofBody({ extensions }: GltfNode, part: "trigger" | "collider"): Volume | undefined {
    const { OMI_physics_shape, KHR_implicit_shapes, KHR_collision_shapes } = this.gltf.extensions;
    const [omi, khr] = [extensions.OMI_physics_body?.[part], extensions.KHR_physics_rigid_bodies?.[part]];
    if (omi) return this.ofGeometry(omi, OMI_physics_shape?.shapes, OMI_DEFAULTS);
    const shapes = (KHR_implicit_shapes ?? KHR_collision_shapes)?.shapes;
    return khr && this.ofGeometry(khr.geometry ?? khr, shapes, KHR_DEFAULTS);
  }

  /** In the first drafts a node names a shape, and it or the body above it says whether that is a trigger. */
  ofDraftShape({ extensions }: GltfNode): { volume: Volume | undefined; isTrigger?: boolean } | undefined {
    const { OMI_physics_shape, OMI_collider } = this.gltf.extensions;
    const [shapeIndex, colliderIndex] = [extensions.OMI_physics_shape?.shape, extensions.OMI_collider?.collider];
    const index = shapeIndex ?? colliderIndex;
    if (index === undefined) return undefined;
    const shape = memberOf(
      shapeIndex === undefined ? OMI_collider?.colliders : OMI_physics_shape?.shapes,
      index,
      "shape",
    );
    return { volume: this.ofShape(shape, OMI_DEFAULTS), isTrigger: shape.isTrigger };
  }

  private ofGeometry(geometry: GltfGeometry, shapes: GltfShape[] | undefined, defaults: Defaults): Volume | undefined {
    const { shape = -1, node, mesh, convexHull } = geometry;
    if (shape >= 0) return this.ofShape(memberOf(shapes, shape, "shape"), defaults);
    const volume = node === undefined ? this.ofMesh(mesh) : this.ofNode(node, 0);
    return volume && convexHull ? { ...volume, mayBeHollow: false } : volume;
  }

  /** Its mesh and those below it. */
  private ofNode(index: number, depth: number): Volume | undefined {
    if (depth > LEVEL_LIMITS.nesting) refuseNesting();
    if (!this.ofNodes.has(index)) {
      const { mesh, children } = memberOf(this.gltf.nodes, index, "node");
      const below = children.flatMap((child) => {
        const volume = this.ofNode(child, depth + 1);
        return volume ? boxRound(basisIn(basisOf(this.gltf.nodes[child]!), basisOfBox(volume))) : [];
      });
      const own = this.ofMesh(mesh);
      this.ofNodes.set(index, below.length > 0 ? round(own ? [own, ...below] : below, true) : own);
    }
    return this.ofNodes.get(index);
  }

  private ofShape(shape: GltfShape, defaults: Defaults): Volume | undefined {
    const { type, radius, sizeX, sizeZ } = shape;
    const centred = (kind: Volume["kind"], half: Vec3): Volume => ({ kind, min: scaled(half, -1), max: half });
    if (type === "box") return centred("box", shape.extents ?? scaled(shape.size ?? [1, 1, 1], 0.5));
    if (type === "sphere") return centred("sphere", scaled([1, 1, 1], radius ?? 0.5));
    if (type === "plane") return sizeX && sizeZ ? centred("box", [sizeX / 2, 0, sizeZ / 2]) : undefined;
    if (type !== "capsule" && type !== "cylinder") {
      const volume = this.ofMesh(shape.mesh);
      return volume && type !== "trimesh" ? { ...volume, mayBeHollow: false } : volume;
    }
    const { radiusTop = radius ?? defaults.radius, radiusBottom = radius ?? defaults.radius } = shape;
    const half = (shape.height ?? (radius === undefined ? defaults[type] : defaults.cylinder)) / 2;
    // A capsule's height leaves out its ends, except in the drafts that gave it one radius.
    const [top, bottom] = type === "capsule" && radius === undefined ? [radiusTop, radiusBottom] : [0, 0];
    const widest = Math.max(radiusTop, radiusBottom);
    return { kind: "cylinder", min: [-widest, -half - bottom, -widest], max: [widest, half + top, widest] };
  }
}

/** A radius, and the height of each shape. */
type Defaults = Readonly<Record<"radius" | "capsule" | "cylinder", number>>;
const OMI_DEFAULTS: Defaults = { radius: 0.5, capsule: 1, cylinder: 2 };
const KHR_DEFAULTS: Defaults = { radius: 0.25, capsule: 0.5, cylinder: 0.5 };

function round(boxes: readonly Box[], mayBeHollow: boolean): Volume | undefined {
  return boxes.length > 0 ? { kind: "box", ...unionOf(boxes), mayBeHollow } : undefined;
}
