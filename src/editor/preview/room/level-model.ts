import {
  Euler,
  Group,
  type Material,
  MathUtils,
  type Matrix4,
  Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  Quaternion,
} from "three";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { positionOf } from "../scene/layout.ts";
import type { LevelMesh } from "../scene/load-model.ts";
import type { ShownScene } from "../scene/shown-scene.ts";

/** Metal is black with nothing to reflect, and plain shading is quick even in software. */
function plainCopy(material: Material): MeshLambertMaterial {
  const { color, map, emissive, side, opacity, transparent, alphaTest, vertexColors, flatShading, emissiveMap } =
    material as MeshStandardMaterial;
  const lit = emissive && { emissive, emissiveMap, flatShading };
  return new MeshLambertMaterial({ color, map, side, opacity, transparent, alphaTest, vertexColors, ...lit });
}

function turnOf({ up }: Space, angles: Vec3): Quaternion {
  const [pitch, yaw, roll] = angles.map(MathUtils.degToRad) as [number, number, number];
  return new Quaternion().setFromEuler(
    up === 1 ? new Euler(pitch, yaw, roll, "YXZ") : new Euler(roll, pitch, yaw, "ZYX"),
  );
}

/** A level's glTF file, with each prop's meshes where its entity is. */
export class LevelModel {
  readonly object = new Group();
  /** By the prop's id, for those that have meshes. Each is in the game's coordinates, with its prop at its origin. */
  readonly parts = new Map<string, Group>();
  private readonly materials = new Map<Material, MeshLambertMaterial>();

  constructor(
    readonly meshes: readonly LevelMesh[],
    fromGame: Matrix4,
  ) {
    const { object, materials, parts } = this;
    for (const { mesh, prop } of meshes) {
      if (!materials.has(mesh.material)) materials.set(mesh.material, plainCopy(mesh.material));
      if (prop !== undefined && !parts.has(prop)) parts.set(prop, new Group().add(new Group()));
      // It stands alone, without any skeleton, and keeps its whole transform, which may shear.
      const copy = "isInstancedMesh" in mesh ? (mesh as Mesh).clone(false) : new Mesh(mesh.geometry);
      Object.assign(copy, { material: materials.get(mesh.material), matrixAutoUpdate: false });
      copy.matrix.copy(mesh.matrixWorld);
      (prop === undefined ? object : parts.get(prop)!.children[0]!).add(copy);
    }
    for (const part of parts.values()) object.add(part);
    object.applyMatrix4(fromGame);
  }

  place({ space, props }: ShownScene, entities: ReadonlyMap<string, ShownEntity>): void {
    for (const [id, part] of this.parts) {
      const [entity, prop] = [entities.get(id), props.get(id)];
      part.visible = entity !== undefined;
      if (!entity || !prop) continue;
      const [x, y, z] = positionOf(prop);
      const home = turnOf(space, (prop.values?.angles as Vec3 | undefined) ?? [0, 0, 0]);
      part.children[0]!.position.set(-x, -y, -z);
      part.position.set(...entity.position);
      part.quaternion.multiplyQuaternions(turnOf(space, entity.angles), home.invert());
    }
  }

  dispose(): void {
    this.object.removeFromParent();
    for (const { mesh } of this.meshes) mesh.geometry.dispose();
    for (const material of this.materials.values())
      for (const each of [material, material.map, material.emissiveMap]) each?.dispose();
  }
}
