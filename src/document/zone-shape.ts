import type { ZoneShape } from "../runtime/engine/program.ts";
import { Z_UP } from "../runtime/world/space.ts";
import { FieldError } from "./diagnostics.ts";
import type { ZoneDocument } from "./schema.ts";

const SHAPES = {
  box: { needs: ["min", "max"], takes: ["angles"] },
  sphere: { needs: ["center", "radius"], takes: [] },
  prism: { needs: ["points"], takes: ["bottom", "top"] },
} as const;

export type ShapeName = keyof typeof SHAPES;

export const SHAPE_NAMES = Object.keys(SHAPES) as ShapeName[];
export const SHAPE_KEYS = Object.values(SHAPES).flatMap(({ needs, takes }) => [...needs, ...takes]);

const ADVICE = "A box has min and max, a sphere has center and radius, and a prism has points.";

function keysOf(zone: ZoneDocument, shape: ShapeName): string[] {
  return [...SHAPES[shape].needs, ...SHAPES[shape].takes].filter((key) => zone[key] !== undefined);
}

/** A zone's shape alone, or what is wrong with it. */
export function readZoneShape(zone: ZoneDocument): ZoneShape | FieldError {
  const refuse = (problem: string, fix?: string): FieldError =>
    new FieldError("bad-value", `The zone "${zone.name}" ${problem}.`, fix);
  const [name, other] = SHAPE_NAMES.filter((shape) => keysOf(zone, shape).length > 0);
  if (!name) return refuse("has no shape", ADVICE);
  if (other) return refuse(`has the keys of both a ${name} and a ${other}`, ADVICE);
  const missing = SHAPES[name].needs.find((key) => zone[key] === undefined);
  if (missing) return refuse(`is a ${name}, and has no "${missing}"`, ADVICE);
  const { min, max, radius = 0, points, bottom = -Infinity, top = Infinity } = zone;
  if (min?.some((least, axis) => least > max![axis]!))
    return refuse("has a min above its max, so nothing can be inside it", "Swap them.");
  if (bottom > top) return refuse("has its bottom above its top, so nothing can be inside it", "Swap them.");
  if (radius < 0) return refuse("has a negative radius");
  if (points && points.length < 3) return refuse("needs at least three points");
  return Object.fromEntries(keysOf(zone, name).map((key) => [key, zone[key]])) as ZoneShape;
}

/** Undefined for a zone that has a mistake. Where y is up, `points` are x and z, and a yaw is about y. */
export function zoneShapeOf(zone: ZoneDocument, space = Z_UP): ZoneShape | undefined {
  const shape = readZoneShape(zone);
  if (shape instanceof FieldError) return undefined;
  return space.up === 1 && !("center" in shape) ? { ...shape, yUp: true } : shape;
}

/** Such as "a sphere of radius 64 at (0, 0, 32)". Two shapes that read the same are the same. */
export function shapeText(zone: ZoneDocument): string {
  const shape = zoneShapeOf(zone);
  const at = (point: readonly number[]): string => `(${point.join(", ")})`;
  if (!shape) return "without a shape";
  if ("center" in shape) return `a sphere of radius ${shape.radius} at ${at(shape.center)}`;
  if ("min" in shape)
    return `from ${at(shape.min)} to ${at(shape.max)}${shape.angles ? `, turned by ${at(shape.angles)}` : ""}`;
  return `the outline ${shape.points.map(at).join(" ")} from ${shape.bottom ?? "any depth"} up to ${shape.top ?? "any height"}`;
}
