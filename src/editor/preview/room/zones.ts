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
import type { Painter } from "../../../adapters/three/painter.ts";
import type { ZoneDocument } from "../../../document/schema.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import { zoneColor } from "./layout.ts";
import { type Edge, edgesOf, footOf, isUpright, type ZoneForm } from "./zone-form.ts";

const FENCE_HEIGHT = 22;
const HIGHLIGHT = new Color("#ffd166");

/** A low fence of light round each zone. */
export function buildZoneFences(zones: readonly ZoneDocument[]): Mesh<BufferGeometry, MeshBasicMaterial> {
  const positions: number[] = [];
  const colors: number[] = [];
  zones.forEach((zone, index) => {
    const color = new Color(zoneColor(index)).toArray();
    for (const [from, to] of footOf(zone)) {
      for (const [[x, y, z], up] of [
        [from, 0],
        [to, 0],
        [to, 1],
        [from, 0],
        [to, 1],
        [from, 1],
      ] as const) {
        positions.push(x, y, z + up * FENCE_HEIGHT);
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

function paintEdges(paint: Painter, edges: readonly Edge[], width: number, color: Color, strength: number): void {
  // A line that lay in the floor would flicker.
  const lifted = ([x, y, z]: Vec3): Vector3 => new Vector3(x, y, z === 0 ? 1 : z);
  for (const edge of edges) paint.ribbon(edge.map(lifted), width, color, strength);
}

/** Its foot, and the whole of it where that does not show its shape. */
export function paintZone(paint: Painter, zone: ZoneDocument, index: number): void {
  const color = new Color(zoneColor(index));
  paintEdges(paint, footOf(zone), 3, color, 0.9);
  if (!isUpright(zone)) paintEdges(paint, edgesOf(zone), 2, color, 0.6);
}

/** Outlines a zone, or an entity's box, that a selected node names. */
export function paintHighlight(paint: Painter, shape: ZoneForm): void {
  paintEdges(paint, edgesOf(shape), 4, HIGHLIGHT, 1.6);
}
