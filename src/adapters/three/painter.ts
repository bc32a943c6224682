import { Color, Euler, Group, MathUtils, Matrix4, Vector3 } from "three";
import { brightened, type Rgb } from "../shared/paint/color.ts";
import { MOST_BOXES, MOST_DECALS, MOST_SPRITES, type Paint } from "../shared/paint/paint.ts";
import type { Shape } from "../shared/paint/shapes.ts";
import type { Point } from "../shared/paint/vector.ts";
import { createAtlases, Quads } from "./quads.ts";

export interface PaintedLight {
  readonly position: Vector3;
  readonly radius: number;
  /** Already multiplied by its brightness. */
  readonly color: Color;
}

const across = new Vector3();
const up = new Vector3();
const centre = new Vector3();
const facing = new Vector3();
const lastEdge = new Vector3();
const turned = new Euler();
const basis = new Matrix4();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/** Paints with three.js's meshes. */
export class Painter implements Paint {
  readonly object = new Group();
  readonly eye = new Vector3();
  /** The lights of the frame. */
  readonly lights: PaintedLight[] = [];
  private readonly cameraRight = new Vector3();
  private readonly cameraUp = new Vector3();
  private readonly atlases = createAtlases();
  private readonly solids = new Quads(MOST_BOXES * 6, this.atlases, {});
  private readonly decals = new Quads(MOST_DECALS, this.atlases, {
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -2,
  });
  private readonly sprites = new Quads(MOST_SPRITES, this.atlases, { transparent: true, depthWrite: false });
  private readonly pools = [this.solids, this.decals, this.sprites];

  constructor() {
    this.sprites.mesh.renderOrder = 2;
    this.object.add(...this.pools.map(({ mesh }) => mesh));
  }

  /** Replaces the picture with what `paint` draws, for a camera with this matrix in the painter's space. */
  frame(camera: Matrix4, paint: () => void): void {
    this.eye.setFromMatrixPosition(camera);
    this.cameraRight.setFromMatrixColumn(camera, 0).normalize();
    this.cameraUp.setFromMatrixColumn(camera, 1).normalize();
    this.lights.length = 0;
    paint();
    for (const pool of this.pools) pool.flush();
  }

  sprite(shape: Shape, position: Point, size: number, color: Rgb, opacity = 1, turn = 0): void {
    const cos = (Math.cos(turn) * size) / 2;
    const sin = (Math.sin(turn) * size) / 2;
    across.copy(this.cameraRight).multiplyScalar(cos).addScaledVector(this.cameraUp, sin);
    up.copy(this.cameraUp).multiplyScalar(cos).addScaledVector(this.cameraRight, -sin);
    // Drawn a little nearer than it is, so that the surface it sits on does not slice it.
    const distance = this.eye.distanceTo(position);
    const nearer = 1 - Math.min(size / 3, 20, distance / 2) / (distance || 1);
    centre.copy(this.eye).lerp(position, nearer);
    this.sprites.addAround(centre, across.multiplyScalar(nearer), up.multiplyScalar(nearer), shape, color, opacity);
  }

  streak(shape: Shape, from: Point, to: Point, width: number, color: Rgb, opacity = 1): void {
    across.subVectors(to, from);
    this.edgeAt(from, across, width, lastEdge);
    this.edgeAt(to, across, width, up);
    this.sprites.add(from, lastEdge, to, up, shape, color, opacity);
  }

  ribbon(points: readonly Point[], width: number, color: Rgb, opacity = 1): void {
    points.forEach((point, i) => {
      const previous = points[i - 1];
      lastEdge.copy(up);
      this.edgeAt(point, across.subVectors(points[i + 1] ?? point, previous ?? point), width, up);
      if (previous) this.sprites.add(previous, lastEdge, point, up, "band", color, opacity);
    });
  }

  decal(shape: Shape, position: Point, normal: Point, size: number, color: Rgb, opacity = 1, turn = 0): void {
    facing.copy(normal);
    const isLevel = Math.abs(normal.z) > 0.9;
    across
      .set(isLevel ? 1 : 0, 0, isLevel ? 0 : 1)
      .cross(normal)
      .applyAxisAngle(facing, turn)
      .setLength(size / 2);
    up.crossVectors(normal, across);
    this.decals.addAround(centre.copy(position).addScaledVector(facing, 0.1), across, up, shape, color, opacity);
  }

  box(position: Point, size: Point, rotation: Point, color: Rgb): void {
    const { x, y, z } = rotation;
    basis.makeRotationFromEuler(rotation instanceof Euler ? rotation : turned.set(x, y, z)).extractBasis(...axes);
    const halves = [size.x / 2, size.y / 2, size.z / 2];
    for (let face = 0; face < 6; face++) {
      const [out, first, second] = [face % 3, (face + 1) % 3, (face + 2) % 3];
      const side = face < 3 ? 1 : -1;
      const normal = axes[out]!;
      centre.copy(position).addScaledVector(normal, side * halves[out]!);
      across.copy(axes[first]!).multiplyScalar(halves[first]!);
      up.copy(axes[second]!).multiplyScalar(halves[second]!);
      // As if lit from above.
      const shade = brightened(color, 0.6 + side * (0.38 * normal.z + 0.18 * normal.x));
      this.solids.addAround(centre, across, up, "solid", shade, 1);
    }
  }

  light(position: Point, radius: number, color: Rgb, brightness = 1): void {
    if (radius > 0 && brightness > 0)
      this.lights.push({
        position: new Vector3().copy(position),
        radius,
        color: new Color(color.r, color.g, color.b).multiplyScalar(brightness),
      });
  }

  /** The lights that matter most from where the camera is, for a renderer that can afford only so many. */
  strongestLights(count: number): PaintedLight[] {
    const weight = ({ position, radius, color }: PaintedLight): number =>
      ((color.r + color.g + color.b) * radius) / (radius + position.distanceTo(this.eye));
    return this.lights.toSorted((a, b) => weight(b) - weight(a)).slice(0, count);
  }

  dispose(): void {
    for (const pool of this.pools) pool.dispose();
    for (const atlas of this.atlases) atlas.dispose();
  }

  /** Half of a line's width, across the camera's view of it. It neither vanishes far off nor fills the view close up. */
  private edgeAt(point: Point, along: Vector3, width: number, edge: Vector3): void {
    const distance = edge.subVectors(point, this.eye).length();
    edge.cross(along).setLength(MathUtils.clamp(width, distance * 0.006, distance * 0.14) / 2);
  }
}
