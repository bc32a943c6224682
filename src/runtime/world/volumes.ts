/** The shapes of zones, and how a body overlaps them. A body is a box along the axes, given by its centre and half sizes. */
import { cos, sin } from "../engine/maths.ts";
import type { ZoneShape } from "../engine/program.ts";
import type { Vec3 } from "../values/types.ts";
import { toYUp } from "./space.ts";

/** Edges count as inside, even where turning a box has rounded them. */
const SLACK = 1e-9;

export interface Volume {
  /** The box along the axes that holds it. */
  readonly min: Vec3;
  readonly max: Vec3;
  /** For a body whose centre is the three numbers from `at`. Passed one by one, they would become garbage. */
  overlaps(centre: readonly number[], at: number, half: Vec3): boolean;
  /** Adds each part of the way along a line, as a fraction, at which a body might start or stop overlapping it. */
  addCuts(from: Vec3, way: Vec3, half: Vec3, cuts: number[]): void;
}

/** A direction, and the stretch along it that a convex shape takes up. */
type Slab = readonly [x: number, y: number, z: number, low: number, high: number];

function reach([x, y, z]: Slab, half: Vec3): number {
  return Math.abs(x) * half[0] + Math.abs(y) * half[1] + Math.abs(z) * half[2];
}

/** A convex shape and a body overlap unless one of the directions that could separate them does. */
function overlapsSlabs(slabs: readonly Slab[], centre: readonly number[], at: number, half: Vec3): boolean {
  for (let i = 0; i < slabs.length; i++) {
    const slab = slabs[i]!;
    const along = slab[0] * centre[at]! + slab[1] * centre[at + 1]! + slab[2] * centre[at + 2]!;
    const margin = Math.abs(slab[0]) * half[0] + Math.abs(slab[1]) * half[1] + Math.abs(slab[2]) * half[2] + SLACK;
    if (along < slab[3] - margin || along > slab[4] + margin) return false;
  }
  return true;
}

function addSlabCuts(slabs: readonly Slab[], from: Vec3, way: Vec3, half: Vec3, cuts: number[]): void {
  for (const slab of slabs) {
    const [start, speed] = [dot(slab, from), dot(slab, way)];
    if (speed !== 0)
      cuts.push((slab[3] - reach(slab, half) - start) / speed, (slab[4] + reach(slab, half) - start) / speed);
  }
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a[0]! * b[0]! + a[1]! * b[1]! + a[2]! * b[2]!;
}

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

const AXES: readonly Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

function slabsOf(directions: readonly Vec3[], corners: readonly Vec3[]): Slab[] {
  return directions.flatMap((direction): Slab[] => {
    const length = Math.sqrt(dot(direction, direction));
    if (length < 1e-6) return [];
    const unit: Vec3 = [direction[0] / length, direction[1] / length, direction[2] / length];
    const along = corners.map((corner) => dot(unit, corner));
    return [[...unit, Math.min(...along), Math.max(...along)]];
  });
}

/** A box's own axes once it is turned by pitch, yaw and roll in degrees. */
function turnedAxes(angles: Vec3, yUp?: boolean): Vec3[] {
  const [[sp, cp], [sy, cy], [sr, cr]] = angles.map((degrees) => [
    sin((degrees * Math.PI) / 180),
    cos((degrees * Math.PI) / 180),
  ]) as [[number, number], [number, number], [number, number]];
  const axes: [Vec3, Vec3, Vec3] = [
    [cp * cy, cp * sy, -sp],
    [sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, sr * cp],
    [cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp],
  ];
  return yUp ? toYUp(axes).map(toYUp) : axes;
}

/** The eight corners of a box. Bit 0 of a corner's index is for its own x, bit 1 for y and bit 2 for z. */
export function cornersOf(min: Vec3, max: Vec3, angles?: Vec3, yUp?: boolean): Vec3[] {
  const axes = angles && turnedAxes(angles, yUp);
  return Array.from({ length: 8 }, (_, corner) => {
    const plain = min.map((least, axis) => (corner & (1 << axis) ? max[axis]! : least));
    const centre = min.map((least, axis) => (least + max[axis]!) / 2);
    const turned =
      axes &&
      centre.map((middle, i) =>
        axes.reduce((sum, own, axis) => sum + own[i]! * (plain[axis]! - centre[axis]!), middle),
      );
    return (turned ?? plain) as unknown as Vec3;
  });
}

class Box implements Volume {
  readonly min: Vec3;
  readonly max: Vec3;
  private readonly slabs: readonly Slab[];

  constructor(min: Vec3, max: Vec3, angles?: Vec3, yUp?: boolean) {
    const own = angles ? turnedAxes(angles, yUp) : [];
    const crossed = own.flatMap((axis) => AXES.map((other) => cross(axis, other)));
    const [x, y, z] = (this.slabs = slabsOf([...AXES, ...own, ...crossed], cornersOf(min, max, angles, yUp)));
    this.min = [x![3], y![3], z![3]];
    this.max = [x![4], y![4], z![4]];
  }

  overlaps(centre: readonly number[], at: number, half: Vec3): boolean {
    return overlapsSlabs(this.slabs, centre, at, half);
  }

  addCuts(from: Vec3, way: Vec3, half: Vec3, cuts: number[]): void {
    addSlabCuts(this.slabs, from, way, half, cuts);
  }
}

class Sphere implements Volume {
  readonly min: Vec3;
  readonly max: Vec3;

  constructor(
    private readonly centre: Vec3,
    private readonly radius: number,
  ) {
    this.min = [centre[0] - radius, centre[1] - radius, centre[2] - radius];
    this.max = [centre[0] + radius, centre[1] + radius, centre[2] + radius];
  }

  overlaps(centre: readonly number[], at: number, half: Vec3): boolean {
    const own = this.centre;
    const gapX = Math.max(0, Math.abs(centre[at]! - own[0]) - half[0]);
    const gapY = Math.max(0, Math.abs(centre[at + 1]! - own[1]) - half[1]);
    const gapZ = Math.max(0, Math.abs(centre[at + 2]! - own[2]) - half[2]);
    return Math.sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ) <= this.radius + SLACK;
  }

  /** On each axis the body is short of the centre, level with it or past it. In each case the gap is a quadratic. */
  addCuts(from: Vec3, way: Vec3, half: Vec3, cuts: number[]): void {
    for (let sides = 1; sides < 27; sides++) {
      let [a, b, c] = [0, 0, -this.radius * this.radius];
      for (let axis = 0, rest = sides; axis < 3; axis++, rest = Math.floor(rest / 3)) {
        if (rest % 3 === 0) continue;
        const gap = from[axis]! - this.centre[axis]! + (rest % 3 === 1 ? half[axis]! : -half[axis]!);
        a += way[axis]! * way[axis]!;
        b += gap * way[axis]!;
        c += gap * gap;
      }
      const root = Math.sqrt(Math.max(0, b * b - a * c));
      if (a > 0) cuts.push((-b - root) / a, (-b + root) / a);
    }
  }
}

class Prism implements Volume {
  readonly min: Vec3;
  readonly max: Vec3;
  private readonly height: readonly Slab[];
  /** Each side of the outline, as a convex shape of its own. */
  private readonly sides: readonly (readonly Slab[])[];

  constructor(
    private readonly points: readonly (readonly [number, number])[],
    bottom = -Infinity,
    top = Infinity,
    private readonly yUp?: boolean,
  ) {
    const at = (x: number, y: number, height = 0): Vec3 => (yUp ? [x, height, y] : [x, y, height]);
    const level = [at(1, 0), at(0, 1)];
    const corners = points.map((point) => at(...point));
    const [x, y] = slabsOf(level, corners);
    this.min = at(x![3], y![3], bottom);
    this.max = at(x![4], y![4], top);
    this.height = [[...at(0, 0, 1), bottom, top]];
    this.sides = points.map((a, i) => {
      const b = points[(i + 1) % points.length]!;
      return slabsOf([...level, at(a[1] - b[1], b[0] - a[0])], [at(...a), at(...b)]);
    });
  }

  /** The body touches a side, or else is wholly inside or wholly outside, as its centre is. */
  overlaps(centre: readonly number[], at: number, half: Vec3): boolean {
    const { points, sides } = this;
    if (!overlapsSlabs(this.height, centre, at, half)) return false;
    const x = centre[at]!;
    const across = centre[at + (this.yUp ? 2 : 1)]!;
    let isInside = false;
    for (let i = 0; i < points.length; i++) {
      if (overlapsSlabs(sides[i]!, centre, at, half)) return true;
      const a = points[i]!;
      const b = points[(i + 1) % points.length]!;
      if (a[1] > across !== b[1] > across && x < a[0] + ((across - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
        isInside = !isInside;
    }
    return isInside;
  }

  addCuts(from: Vec3, way: Vec3, half: Vec3, cuts: number[]): void {
    for (const slabs of [this.height, ...this.sides]) addSlabCuts(slabs, from, way, half, cuts);
  }
}

const volumes = /* @__PURE__ */ new WeakMap<ZoneShape, Volume>();

export function volumeOf(shape: ZoneShape): Volume {
  let volume = volumes.get(shape);
  if (!volume) {
    if ("points" in shape) volume = new Prism(shape.points, shape.bottom, shape.top, shape.yUp);
    else
      volume =
        "center" in shape
          ? new Sphere(shape.center, shape.radius)
          : new Box(shape.min, shape.max, shape.angles, shape.yUp);
    volumes.set(shape, volume);
  }
  return volume;
}

/** The stretches of a line over which a body overlaps a volume, as fractions of the way, in order. */
export function spansAlong(volume: Volume, from: Vec3, to: Vec3, half: Vec3): [enter: number, exit: number][] {
  const way: Vec3 = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const all = [0, 1];
  volume.addCuts(from, way, half, all);
  const cuts = [...new Set(all.filter((part) => part >= 0 && part <= 1))].sort((a, b) => a - b);
  const isIn = (part: number): boolean =>
    volume.overlaps([from[0] + way[0] * part, from[1] + way[1] * part, from[2] + way[2] * part], 0, half);
  const spans: [number, number][] = [];
  for (const [i, cut] of cuts.entries()) {
    const next = cuts[i + 1];
    const goesOn = next !== undefined && isIn((cut + next) / 2);
    if (!goesOn && !isIn(cut)) continue;
    const last = spans[spans.length - 1];
    if (last?.[1] === cut) last[1] = goesOn ? next : cut;
    else spans.push([cut, goesOn ? next : cut]);
  }
  return spans;
}
