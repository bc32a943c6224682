import {
  AdditiveBlending,
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import type { Painter } from "../../../adapters/three/paint/painter.ts";
import { type Box, zoneColor } from "./layout.ts";

const FENCE_HEIGHT = 22;
const HIGHLIGHT = new Color("#ffd166");

/** A box's corners seen from above, each with the next. */
function sidesOf({ min, max }: Box): [from: Vector3, to: Vector3][] {
  const corners = [
    [min, min],
    [max, min],
    [max, max],
    [min, max],
  ].map(([x, y]) => new Vector3(x![0], y![1], Math.max(min[2], 0) + 1));
  return corners.map((corner, i) => [corner, corners[(i + 1) % 4]!]);
}

/** A low fence of light round each zone. */
export function buildZoneFences(zones: readonly Box[]): Mesh<BufferGeometry, MeshBasicMaterial> {
  const positions: number[] = [];
  const colors: number[] = [];
  zones.forEach((zone, index) => {
    const color = new Color(zoneColor(index)).toArray();
    for (const [from, to] of sidesOf(zone)) {
      for (const [{ x, y, z }, up] of [
        [from, 0],
        [to, 0],
        [to, 1],
        [from, 0],
        [to, 1],
        [from, 1],
      ] as const) {
        positions.push(x, y, z - 1 + up * FENCE_HEIGHT);
        colors.push(...color, up ? 0 : 0.4);
      }
    }
  });
  const geometry = new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("color", new Float32BufferAttribute(colors, 4));
  const look = { blending: AdditiveBlending, side: DoubleSide, forceSinglePass: true, depthWrite: false };
  const fences = new Mesh(geometry, new MeshBasicMaterial({ ...look, transparent: true, vertexColors: true }));
  fences.visible = zones.length > 0;
  return fences;
}

export function paintZoneEdge(paint: Painter, zone: Box, index: number): void {
  const color = new Color(zoneColor(index));
  for (const side of sidesOf(zone)) paint.ribbon(side, 3, color, 0.9);
}

/** Outlines a box that a selected node names. */
export function paintHighlight(paint: Painter, box: Box): void {
  const raised = (corner: Vector3): Vector3 => corner.clone().setZ(box.max[2]);
  for (const [from, to] of sidesOf(box))
    for (const edge of [
      [from, to],
      [from, raised(from)],
      [raised(from), raised(to)],
    ])
      paint.ribbon(edge, 4, HIGHLIGHT, 1.6);
}
