/** Reads a glTF file. It is loaded only for a level that has one. */
import { LoadingManager } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACO_GLTF_CONFIG, DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";
import { folderOf } from "../../../document/files.ts";
import { pathOfUri } from "../../../levels/gltf/uri.ts";
import type { Urls } from "../scene/drawn-files.ts";

/** Their transcoder is larger than the rest of the views, so a model is drawn without such textures. */
const NO_BASIS_TEXTURES = { name: "KHR_texture_basisu", loadTexture: () => Promise.resolve(null) };

/** It asks for nothing but `urls`, whatever addresses the file has in it. */
export async function loadModel(file: string, urls: Urls): Promise<GLTF> {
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
