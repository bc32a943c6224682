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
import type { SceneDocument, ZoneDocument } from "../../../document/schema.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { zoneColor } from "../scene/layout.ts";
import { spaceOfScene } from "../scene/plan.ts";
import { type Edge, edgesOf, footOf, isUpright, type ZoneForm } from "../scene/zone-form.ts";
import { fromPlan } from "./room-space.ts";

const FENCE_HEIGHT = 22;
const HIGHLIGHT = new Color("#ffd166");

function inRoom(space: Space, edges: readonly Edge[]): Edge[] {
  return edges.map(([from, to]) => [fromPlan(space, from), fromPlan(space, to)]);
}

function footIn(scene: SceneDocument, zone: ZoneDocument): Edge[] {
  const space = spaceOfScene(scene);
  return inRoom(space, footOf(space, zone, scene.ground ?? 0));
}

/** A low fence of light round each zone. */
export function buildZoneFences(scene: SceneDocument): Mesh<BufferGeometry, MeshBasicMaterial> {
  const { zones = [] } = scene;
  const positions: number[] = [];
  const colors: number[] = [];
  zones.forEach((zone, index) => {
    const color = new Color(zoneColor(index)).toArray();
    for (const [from, to] of footIn(scene, zone)) {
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
  const look = { blending: AdditiveBlending, side: DoubleSide, forceSinglePass: true, depthWrite: false, fog: false };
  const fences = new Mesh(geometry, new MeshBasicMaterial({ ...look, transparent: true, vertexColors: true }));
  fences.visible = zones.length > 0;
  return fences;
}

function paintEdges(paint: Painter, edges: readonly Edge[], width: number, color: Color, strength: number): void {
  // A line that lay in the floor would flicker.
  const lifted = ([x, y, z]: Vec3): Vector3 => new Vector3(x, y, z + 1);
  for (const edge of edges) paint.ribbon(edge.map(lifted), width, color, strength);
}

/** Its foot, and the whole of it where that does not show its shape. */
export function paintZone(paint: Painter, scene: SceneDocument, zone: ZoneDocument, index: number): void {
  const space = spaceOfScene(scene);
  const color = new Color(zoneColor(index));
  paintEdges(paint, footIn(scene, zone), 3, color, 0.9);
  if (!isUpright(zone)) paintEdges(paint, inRoom(space, edgesOf(space, zone)), 2, color, 0.6);
}

/** Outlines a zone, or an entity's box, that a selected node names. */
export function paintHighlight(paint: Painter, space: Space, shape: ZoneForm): void {
  paintEdges(paint, inRoom(space, edgesOf(space, shape)), 4, HIGHLIGHT, 1.6);
}
