import { Color, type Euler, Group, MathUtils, Matrix4, Vector3 } from "three";
import { Quads } from "./quads.ts";
import { createShapeAtlas, type Shape } from "./shapes.ts";

export const MOST_SPRITES = 4096;
const MOST_DECALS = 512;
const MOST_BOXES = 256;

export interface PaintedLight {
  readonly position: Vector3;
  readonly radius: number;
  /** Already multiplied by its brightness. */
  readonly color: Color;
}

const across = new Vector3();
const up = new Vector3();
const centre = new Vector3();
const lastEdge = new Vector3();
const shade = new Color();
const basis = new Matrix4();
const axes = [new Vector3(), new Vector3(), new Vector3()] as const;

/**
 * What an effect draws with. Everything is drawn afresh for each frame and each camera. Its space has Z up, and a player
 * is 72 units tall. What is drawn first lies on top. It keeps none of the vectors and colours that it is given.
 */
export class Painter {
  readonly object = new Group();
  /** Where the camera is. */
  readonly eye = new Vector3();
  /** The lights of the frame. */
  readonly lights: PaintedLight[] = [];
  private readonly cameraRight = new Vector3();
  private readonly cameraUp = new Vector3();
  private readonly atlas = createShapeAtlas();
  private readonly solids = new Quads(MOST_BOXES * 6, this.atlas, {});
  private readonly decals = new Quads(MOST_DECALS, this.atlas, {
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -2,
  });
  private readonly sprites = new Quads(MOST_SPRITES, this.atlas, { transparent: true, depthWrite: false });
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

  /** A shape that faces the camera, turned by that many radians. */
  sprite(shape: Shape, position: Vector3, size: number, color: Color, opacity = 1, turn = 0): void {
    const cos = (Math.cos(turn) * size) / 2;
    const sin = (Math.sin(turn) * size) / 2;
    across.copy(this.cameraRight).multiplyScalar(cos).addScaledVector(this.cameraUp, sin);
    up.copy(this.cameraUp).multiplyScalar(cos).addScaledVector(this.cameraRight, -sin);
    // Drawn a little nearer than it is, so that the surface it sits on does not slice it.
    const distance = position.distanceTo(this.eye);
    const nearer = 1 - Math.min(size / 3, 20, distance / 2) / (distance || 1);
    centre.lerpVectors(this.eye, position, nearer);
    this.sprites.addAround(centre, across.multiplyScalar(nearer), up.multiplyScalar(nearer), shape, color, opacity);
  }

  /** A shape stretched between two points, with its flat side to the camera. */
  streak(shape: Shape, from: Vector3, to: Vector3, width: number, color: Color, opacity = 1): void {
    across.subVectors(to, from);
    this.edgeAt(from, across, width, lastEdge);
    this.edgeAt(to, across, width, up);
    this.sprites.add(from, lastEdge, to, up, shape, color, opacity);
  }

  /** An unbroken band of light through the points. */
  ribbon(points: readonly Vector3[], width: number, color: Color, opacity = 1): void {
    points.forEach((point, i) => {
      const previous = points[i - 1];
      lastEdge.copy(up);
      this.edgeAt(point, across.subVectors(points[i + 1] ?? point, previous ?? point), width, up);
      if (previous) this.sprites.add(previous, lastEdge, point, up, "band", color, opacity);
    });
  }

  /** A shape that lies on a surface. */
  decal(shape: Shape, position: Vector3, normal: Vector3, size: number, color: Color, opacity = 1, turn = 0): void {
    const isLevel = Math.abs(normal.z) > 0.9;
    across
      .set(isLevel ? 1 : 0, 0, isLevel ? 0 : 1)
      .cross(normal)
      .applyAxisAngle(normal, turn)
      .setLength(size / 2);
    up.crossVectors(normal, across);
    this.decals.addAround(centre.copy(position).addScaledVector(normal, 0.1), across, up, shape, color, opacity);
  }

  /** A solid box, shaded as if lit from above. */
  box(position: Vector3, size: Vector3, rotation: Euler, color: Color): void {
    basis.makeRotationFromEuler(rotation).extractBasis(...axes);
    for (let face = 0; face < 6; face++) {
      const [out, first, second] = [face % 3, (face + 1) % 3, (face + 2) % 3];
      const side = face < 3 ? 1 : -1;
      const normal = axes[out]!;
      centre.copy(position).addScaledVector(normal, (side * size.getComponent(out)) / 2);
      across.copy(axes[first]!).multiplyScalar(size.getComponent(first) / 2);
      up.copy(axes[second]!).multiplyScalar(size.getComponent(second) / 2);
      shade.copy(color).multiplyScalar(0.6 + side * (0.38 * normal.z + 0.18 * normal.x));
      this.solids.addAround(centre, across, up, "solid", shade, 1);
    }
  }

  light(position: Vector3, radius: number, color: Color, brightness = 1): void {
    if (radius > 0 && brightness > 0)
      this.lights.push({ position: position.clone(), radius, color: color.clone().multiplyScalar(brightness) });
  }

  /** The lights that matter most from where the camera is, for a renderer that can afford only so many. */
  strongestLights(count: number): PaintedLight[] {
    const weight = ({ position, radius, color }: PaintedLight): number =>
      ((color.r + color.g + color.b) * radius) / (radius + position.distanceTo(this.eye));
    return this.lights.toSorted((a, b) => weight(b) - weight(a)).slice(0, count);
  }

  dispose(): void {
    for (const pool of this.pools) pool.dispose();
    this.atlas.dispose();
  }

  /** Half of a line's width, across the camera's view of it. It neither vanishes far off nor fills the view close up. */
  private edgeAt(point: Vector3, along: Vector3, width: number, edge: Vector3): void {
    const distance = edge.subVectors(point, this.eye).length();
    edge.cross(along).setLength(MathUtils.clamp(width, distance * 0.006, distance * 0.14) / 2);
  }
}
