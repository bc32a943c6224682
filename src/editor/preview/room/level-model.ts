import {
  Box3,
  Group,
  type Material,
  MathUtils,
  type Matrix4,
  type Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  type Object3D,
  Quaternion,
  Euler,
} from "three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { messageOf } from "../../../runtime/engine/fault.ts";
import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { notify } from "../../stores/notices.ts";
import { noteArtChanged, type Urls } from "../scene/drawn-files.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { positionOf } from "../scene/layout.ts";
import type { ShownModel, ShownScene } from "../scene/shown-scene.ts";

const isMesh = (object: Object3D): object is Mesh<Mesh["geometry"], Material> => "isMesh" in object;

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

/** A level's glTF file, with each prop's meshes where its entity is. It is empty until the file has loaded. */
export class LevelModel {
  readonly object = new Group();
  /** By the prop's id, for those that have meshes. Each is in the game's coordinates, with its prop at its origin. */
  readonly parts = new Map<string, Group>();
  /** The height in the room of its lowest mesh. */
  lowest = Infinity;
  private readonly materials = new Map<Material, MeshLambertMaterial>();
  private isDisposed = false;

  constructor(
    readonly drawing: ShownModel,
    readonly urls: Urls,
    fromGame: Matrix4,
  ) {
    import("./load-model.ts")
      .then(({ loadModel }) => loadModel(drawing.file, urls))
      .then((gltf) => {
        if (this.isDisposed) return;
        this.take(gltf);
        this.object.applyMatrix4(fromGame);
        this.lowest = new Box3().setFromObject(this.object).min.z;
        noteArtChanged();
      })
      .catch((thrown: unknown) => {
        const message = `${drawing.file} cannot be drawn, so only its walls and props are shown: ${messageOf(thrown)}`;
        notify(message, { tone: "warning", id: "model" });
      });
  }

  get hasMeshes(): boolean {
    return this.lowest < Infinity;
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
    this.isDisposed = true;
    this.object.removeFromParent().traverse((each) => isMesh(each) && each.geometry.dispose());
    for (const material of this.materials.values())
      for (const each of [material, material.map, material.emissiveMap]) each?.dispose();
  }

  private take({ scenes, parser }: GLTF): void {
    const { object, materials, parts, drawing } = this;
    const zones = new Set(drawing.zones);
    const visit = (each: Object3D, owner: string | undefined, isZone: boolean): void => {
      const node = parser.associations.get(each)?.nodes;
      if (node !== undefined) [owner, isZone] = [drawing.props.get(node) ?? owner, zones.has(node)];
      for (const child of each.children.slice()) visit(child, owner, isZone);
      if (!isMesh(each) || isZone) return;
      if (!materials.has(each.material)) materials.set(each.material, plainCopy(each.material));
      if (owner !== undefined && !parts.has(owner)) parts.set(owner, new Group().add(new Group()));
      // Each mesh stands alone, with its whole transform as it is, which may shear.
      const mesh = Object.assign(each.clone(false), {
        material: materials.get(each.material),
        matrixAutoUpdate: false,
      });
      mesh.matrix.copy(each.matrixWorld);
      (owner === undefined ? object : parts.get(owner)!.children[0]!).add(mesh);
    };
    const root = scenes[drawing.scene];
    root?.updateMatrixWorld();
    if (root) visit(root, undefined, false);
    for (const part of parts.values()) object.add(part);
  }
}
