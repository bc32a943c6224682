/** Models are built from tinted parts, merged into one geometry for each material. */
import { BoxGeometry, BufferAttribute, type BufferGeometry, Color, CylinderGeometry, IcosahedronGeometry } from "three";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import type { Vec3 } from "../../../runtime/values/types.ts";

export const GLOWING = 1;

/** `glow` is how far it shines by itself, from 0 to 1. */
function tinted(geometry: BufferGeometry, centre: Vec3, color: string, glow: number): BufferGeometry {
  const { r, g, b } = new Color(color).convertLinearToSRGB();
  const tints = new Float32Array(geometry.attributes.position!.count * 4);
  for (let i = 0; i < tints.length; i += 4) tints.set([r, g, b, glow], i);
  return geometry
    .deleteAttribute("uv")
    .setAttribute("tint", new BufferAttribute(tints, 4))
    .translate(...centre);
}

export function block(centre: Vec3, size: Vec3, color: string, glow = 0): BufferGeometry {
  return tinted(new BoxGeometry(...size), centre, color, glow);
}

/** An upright cylinder that fills the size. */
export function drum(centre: Vec3, size: Vec3, color: string, glow = 0): BufferGeometry {
  const geometry = new CylinderGeometry(0.5, 0.5, 1, 24).rotateX(Math.PI / 2);
  return tinted(geometry.scale(...size), centre, color, glow);
}

export function ball(centre: Vec3, size: Vec3, color: string, glow = 0): BufferGeometry {
  return tinted(mergeVertices(new IcosahedronGeometry(0.5, 2)).scale(...size), centre, color, glow);
}

export function merged(parts: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(parts);
}

export function darker(color: string, share: number): string {
  return `#${new Color(color).multiplyScalar(share ** 2.2).getHexString()}`;
}
