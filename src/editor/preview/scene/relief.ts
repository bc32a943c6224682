/** A model's floors, ramps and hills, on the plan: to walk on, and to see from above. */
import type { MeshStandardMaterial } from "three";
import { contextOfSize } from "../../../adapters/shared/flat/canvas.ts";
import { clamp } from "../../../adapters/shared/paint/vector.ts";
import type { Space } from "../../../runtime/world/space.ts";
import type { Box } from "./boxes.ts";
import { meshesOf } from "./level-meshes.ts";
import type { LevelMesh } from "./load-model.ts";
import type { ShownScene } from "./shown-scene.ts";

/** The cosine of the steepest slope that is a floor. */
const STEEPEST = 0.6;
/** Faces are found through a grid of this many cells a side. */
const CELLS = 128;
/** One that reaches into more cells than this is tried for every point instead. */
const MOST_CELLS = 256;
const PICTURE_SIDE = 1024;

/** A triangle that is not upright. */
interface Face {
  /** The x, y and height of each corner. */
  readonly corners: readonly number[];
  readonly box: readonly [left: number, top: number, right: number, bottom: number];
  /** The upward part of its normal, and how much light falls on it. */
  readonly level: number;
  readonly light: number;
  readonly source: LevelMesh;
}

function* facesOf({ up }: Space, source: LevelMesh): Iterable<Face> {
  const { geometry, matrixWorld } = source.mesh;
  const [points, { index }, matrix] = [geometry.attributes.position, geometry, matrixWorld.elements];
  const axes = [0, 3 - up, up];
  for (let first = 0; points && first + 2 < (index ?? points).count; first += 3) {
    const corners: number[] = [];
    for (let i = first; i < first + 3; i++) {
      const at = index ? index.getX(i) : i;
      const [x, y, z] = [points.getX(at), points.getY(at), points.getZ(at)];
      for (const row of axes)
        corners.push(matrix[row]! * x + matrix[row + 4]! * y + matrix[row + 8]! * z + matrix[row + 12]!);
    }
    const [ax = 0, ay = 0, az = 0, bx = 0, by = 0, bz = 0, cx = 0, cy = 0, cz = 0] = corners;
    const east = (by - ay) * (cz - az) - (bz - az) * (cy - ay);
    const across = (bz - az) * (cx - ax) - (bx - ax) * (cz - az);
    const upward = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    const length = Math.hypot(east, across, upward) * Math.sign(upward);
    if (!(upward / length > 0.01)) continue;
    const box = [Math.min(ax, bx, cx), Math.min(ay, by, cy), Math.max(ax, bx, cx), Math.max(ay, by, cy)] as const;
    yield { corners, box, level: upward / length, light: (0.7 * upward - 0.4 * east - 0.4 * across) / length, source };
  }
}

/** NaN for a point that it is not over or under. */
function heightOn({ corners }: Face, x: number, y: number): number {
  const [ax, ay, az] = [corners[0]!, corners[1]!, corners[2]!];
  const [bx, by, cx, cy] = [corners[3]! - ax, corners[4]! - ay, corners[6]! - ax, corners[7]! - ay];
  const area = bx * cy - by * cx;
  const [b, c] = [((x - ax) * cy - (y - ay) * cx) / area, (bx * (y - ay) - by * (x - ax)) / area];
  return b < -1e-9 || c < -1e-9 || b + c > 1 + 1e-9 ? NaN : az + b * (corners[5]! - az) + c * (corners[8]! - az);
}

export class Relief {
  readonly bounds: Box;
  private readonly faces: readonly Face[];
  private readonly cells = new Map<number, Face[]>();
  private readonly large: Face[] = [];
  private painted: HTMLCanvasElement | undefined;

  constructor(space: Space, meshes: readonly LevelMesh[]) {
    const faces = (this.faces = meshes.flatMap((mesh) => [...facesOf(space, mesh)]));
    const end = (part: number, pick: typeof Math.min): number =>
      faces.reduce((best, { box }) => pick(best, box[part]!), faces[0]?.box[part] ?? part >> 1);
    this.bounds = { min: [end(0, Math.min), end(1, Math.min), 0], max: [end(2, Math.max), end(3, Math.max), 0] };
    for (const face of faces.filter(({ level }) => level >= STEEPEST)) {
      const [left, top, right, bottom] = this.cellsOf(face, CELLS);
      if ((right - left + 1) * (bottom - top + 1) > MOST_CELLS) this.large.push(face);
      else
        for (let row = top; row <= bottom; row++)
          for (let cell = row * CELLS + left; cell <= row * CELLS + right; cell++)
            if (!this.cells.get(cell)?.push(face)) this.cells.set(cell, [face]);
    }
  }

  /** The height of each floor that is over or under a point, and the prop that it is part of. */
  floorsAt(x: number, y: number): { height: number; prop: string | undefined }[] {
    const near = this.cells.get(this.cellOf(y, 1, CELLS) * CELLS + this.cellOf(x, 0, CELLS)) ?? [];
    return [...near, ...this.large]
      .map((face) => ({ height: heightOn(face, x, y), prop: face.source.prop }))
      .filter(({ height }) => !Number.isNaN(height));
  }

  /** It covers `bounds`. What is higher is lighter. */
  get picture(): HTMLCanvasElement {
    return (this.painted ??= this.paint());
  }

  private cellOf(value: number, axis: 0 | 1, count: number): number {
    const { min, max } = this.bounds;
    return clamp(Math.floor(((value - min[axis]) / (max[axis] - min[axis])) * count), 0, count - 1);
  }

  private cellsOf({ box }: Face, count: number): [number, number, number, number] {
    return box.map((value, i) => this.cellOf(value, (i & 1) as 0 | 1, count)) as [number, number, number, number];
  }

  private paint(): HTMLCanvasElement {
    const { min, max } = this.bounds;
    const [width, depth] = [(max[0] - min[0]) / PICTURE_SIDE, (max[1] - min[1]) / PICTURE_SIDE];
    const heights = new Float32Array(PICTURE_SIDE ** 2).fill(-Infinity);
    const tops = Array.from<Face | undefined>({ length: heights.length });
    for (const face of this.faces) {
      const [left, top, right, bottom] = this.cellsOf(face, PICTURE_SIDE);
      for (let row = top; row <= bottom; row++)
        for (let column = left, at = row * PICTURE_SIDE + left; column <= right; column++, at++) {
          const height = heightOn(face, min[0] + (column + 0.5) * width, min[1] + (row + 0.5) * depth);
          if (height > heights[at]!) [heights[at], tops[at]] = [height, face];
        }
    }
    const image = new ImageData(PICTURE_SIDE, PICTURE_SIDE);
    const lowest = heights.reduce((least, height) => (height > -Infinity ? Math.min(least, height) : least), Infinity);
    const span = heights.reduce((most, height) => Math.max(most, height - lowest), 1e-6);
    tops.forEach((face, at) => {
      if (!face) return;
      const { r, g, b } = (face.source.mesh.material as MeshStandardMaterial).color;
      const shade = 255 * (0.26 + 0.2 * face.light + 0.3 * Math.sqrt((heights[at]! - lowest) / span));
      image.data.set([0.92 * Math.sqrt(r) * shade, Math.sqrt(g) * shade, 1.12 * Math.sqrt(b) * shade, 255], 4 * at);
    });
    const context = contextOfSize(PICTURE_SIDE, PICTURE_SIDE);
    context.putImageData(image, 0, 0);
    return context.canvas;
  }
}

const reliefs = new WeakMap<readonly LevelMesh[], Relief>();

/** Undefined while the scene has no meshes. */
export function reliefOf(shown: ShownScene): Relief | undefined {
  const meshes = meshesOf(shown);
  if (meshes && !reliefs.has(meshes)) reliefs.set(meshes, new Relief(shown.space, meshes));
  return meshes && reliefs.get(meshes);
}
