import { type BufferGeometry, Mesh } from "three";
import { type Box, centreOf, sizeOf } from "../scene/boxes.ts";
import { type Lamp, materialColor, wallsAround } from "../scene/layout.ts";
import { block, darker, GLOWING, merged } from "./parts.ts";
import type { Surfaces } from "./surfaces.ts";

const BEAM_SPACING = 192;
const MOST_BEAMS = 64;
/** The ground goes on this far past the hall, for a player who is put outside it. */
const OUTSKIRTS = 4096;

/** The bands painted on a tall concrete wall: the height at which each ends, its colour, and its glow. */
const BANDS = [
  [7, "#30353f", 0],
  [38, "#55728c", 0],
  [41, "#6fd4f5", 0.75],
  [44, "#30353f", 0],
] as const;

function wallParts(wall: Box, material: string): BufferGeometry[] {
  const isPainted = material === "concrete" && wall.min[2] <= 0 && wall.max[2] >= 96;
  const [x, y] = centreOf(wall);
  const [width, depth] = sizeOf(wall);
  let bottom = wall.min[2];
  return [...(isPainted ? BANDS : []), [wall.max[2], materialColor(material), 0] as const].map(([top, color, glow]) => {
    const part = block([x, y, (bottom + top) / 2], [width, depth, top - bottom], color, glow);
    bottom = top;
    return part;
  });
}

function roofParts(hall: Box): BufferGeometry[] {
  const [x, y] = centreOf(hall);
  const [width, depth, height] = sizeOf(hall);
  const beams = Math.min(Math.round(width / BEAM_SPACING), MOST_BEAMS);
  const ceiling = block([x, y, height + 1], [width, depth, 2], "#6a7385");
  // Only its underside is kept, the last of a box's six faces, so that a player above it can see in.
  ceiling.setIndex(Array.from(ceiling.index!.array.slice(30)));
  return [
    ceiling,
    ...Array.from({ length: beams }, (_, i) =>
      block([hall.min[0] + (width * (i + 0.5)) / beams, y, height - 6], [14, depth, 12], "#4c5566"),
    ),
  ];
}

/** Shallow ribs with a lit slot, along the hall's own walls. */
function ribParts(hall: Box): BufferGeometry[] {
  const size = sizeOf(hall);
  return ([0, 1] as const).flatMap((along) => {
    const count = Math.min(Math.round(size[along] / BEAM_SPACING), MOST_BEAMS);
    return Array.from({ length: count * 2 }, (_, i) => {
      const distance = hall.min[along] + (size[along] * ((i % count) + 0.5)) / count;
      const side = (i < count ? hall.min : hall.max)[1 - along]!;
      const rib = (width: number, depth: number, height: number, color: string, glow?: number): BufferGeometry =>
        along === 0
          ? block([distance, side, size[2] / 2], [width, depth, height], color, glow)
          : block([side, distance, size[2] / 2], [depth, width, height], color, glow);
      return [rib(28, 16, size[2], "#566074"), rib(6, 18, size[2] / 2, "#ffc98a", GLOWING)];
    }).flat();
  });
}

/** A panel that hangs from the ceiling. */
function lampParts({ position: [x, y, z], color }: Lamp, ceiling: number): BufferGeometry[] {
  const rod = Math.max(0, ceiling - z);
  return [
    block([x, y, z + 1], [26, 62, 4], "#2b303b"),
    block([x, y, z - 1], [20, 56, 3], darker(color, 1.15), GLOWING),
    block([x, y, z + rod / 2], [2, 2, rod], "#2b303b"),
  ];
}

/**
 * Everything that never moves, as one mesh for each material, ordered so that few pixels are drawn twice. In the open
 * air there is no hall.
 */
export function buildArchitecture(
  walls: readonly (Box & { readonly material: string })[],
  hall: (Box & { readonly floor: string }) | undefined,
  lamps: readonly Lamp[],
  surfaces: Surfaces,
): Mesh[] {
  const parts = new Map<string, BufferGeometry[]>();
  const add = (material: string, more: BufferGeometry[]): void => {
    if (!parts.has(material)) parts.set(material, []);
    parts.get(material)!.push(...more);
  };
  for (const lamp of lamps) add("plain", lampParts(lamp, hall?.max[2] ?? 0));
  for (const wall of walls) add(wall.material, wallParts(wall, wall.material));
  if (hall) {
    for (const wall of wallsAround(hall)) add("concrete", wallParts(wall, "concrete"));
    add("metal", ribParts(hall));
    add("ceiling", roofParts(hall));
    const [[x, y], [width, depth], { floor }] = [centreOf(hall), sizeOf(hall), hall];
    const ground = block([x, y, -1], [width + OUTSKIRTS, depth + OUTSKIRTS, 2], darker(materialColor(floor), 0.72));
    add(floor === "concrete" ? "floor" : floor, [ground]);
  }

  return Array.from(parts, ([material, geometries], order) => {
    const mesh = new Mesh(merged(geometries), surfaces.of(material));
    mesh.renderOrder = mesh.material.transparent ? 0 : order + 1;
    return mesh;
  });
}
