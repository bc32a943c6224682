import { messageOf } from "../../../runtime/engine/fault.ts";
import { notify } from "../../stores/notices.ts";
import { noteArtChanged, type Urls, urlsOf } from "./drawn-files.ts";
import type { LevelMesh } from "./load-model.ts";
import type { ShownScene } from "./shown-scene.ts";

/** The views may be on one level and the map on another. */
let recent: { readonly urls: Urls; meshes?: readonly LevelMesh[] }[] = [];

/** Those of the scene's glTF file. Undefined if it has none, until it has loaded, and if it cannot be. */
export function meshesOf({ model }: ShownScene): readonly LevelMesh[] | undefined {
  const urls = model && urlsOf(model);
  if (!model || !urls) return undefined;
  const known = recent.find((each) => each.urls === urls);
  const entry: (typeof recent)[number] = known ?? { urls };
  recent = [entry, ...recent.filter((each) => each !== entry)].slice(0, 2);
  if (known) return known.meshes;
  import("./load-model.ts")
    .then(({ loadModel }) => loadModel(model, urls))
    .then(
      (meshes) => {
        entry.meshes = meshes.length > 0 ? meshes : undefined;
        noteArtChanged();
      },
      (thrown: unknown) => {
        const message = `${model.file} cannot be drawn, so its walls and props are shown as boxes: ${messageOf(thrown)}`;
        notify(message, { tone: "warning", id: "model" });
      },
    );
  return undefined;
}
