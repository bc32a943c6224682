/** Reads a glTF file. It is loaded only for a level that has one. */
import { LoadingManager, type Material, type Mesh, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";
import { folderOf } from "../../../document/files.ts";
import { pathOfUri } from "../../../levels/gltf/uri.ts";
import type { Urls } from "./drawn-files.ts";
import type { ShownModel } from "./shown-scene.ts";

export interface LevelMesh {
  /** Its `matrixWorld` is in the game's coordinates. */
  readonly mesh: Mesh<Mesh["geometry"], Material>;
  /** The id of the prop that it moves with. */
  readonly prop: string | undefined;
}

/** Their transcoder is larger than the rest of the views, so a model is drawn without such textures. */
const NO_BASIS_TEXTURES = { name: "KHR_texture_basisu", loadTexture: () => Promise.resolve(null) };

/** It asks for nothing but `urls`, whatever addresses the file has in it. */
async function parse(file: string, urls: Urls): Promise<GLTF> {
  const manager = new LoadingManager().setURLModifier((uri) =>
    /^(blob|data):/.test(uri) ? uri : (urls.get(pathOfUri(folderOf(file), uri) ?? "") ?? "blob:missing"),
  );
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register(() => NO_BASIS_TEXTURES as unknown as GLTFLoaderPlugin);
  try {
    return await loader.parseAsync(await (await fetch(urls.get(file)!)).arrayBuffer(), "");
  } finally {
    draco.dispose();
  }
}

/** Every mesh of the level's scene, but for those that only give a zone its shape. */
export async function loadModel(model: ShownModel, urls: Urls): Promise<LevelMesh[]> {
  const { scenes, parser } = await parse(model.file, urls);
  const zones = new Set(model.zones);
  const meshes: LevelMesh[] = [];
  const visit = (each: Object3D, above: string | undefined, isInZone: boolean): void => {
    // A node with several materials is a group of meshes that are no nodes themselves.
    const node = parser.associations.get(each)?.nodes;
    const [prop, isZone] = node === undefined ? [above, isInZone] : [model.props.get(node) ?? above, zones.has(node)];
    if ("isMesh" in each && !isZone) meshes.push({ mesh: each as LevelMesh["mesh"], prop });
    for (const child of each.children) visit(child, prop, isZone);
  };
  const root = scenes[model.scene];
  root?.updateMatrixWorld();
  if (root) visit(root, undefined, false);
  return meshes;
}
