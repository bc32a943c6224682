/** The scene that the map edits: what the level being looked at, or else the game, lists itself. */
import type { Diagnostic } from "../../../document/diagnostics.ts";
import type { CuewireDocument, SceneDocument } from "../../../document/schema.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { levelIndexOf, sceneItemOf } from "../../editing/problem-places.ts";
import { edit, useDocument } from "../../stores/document.ts";
import type { SceneItemPlace } from "../../stores/inspected.ts";
import { resolvedDocument, sceneOf, useResolved } from "../../stores/resolved.ts";
import { useView } from "../../stores/view.ts";
import { viewedLevel } from "../scene/levels.ts";
import { type ShownScene, shownScene } from "../scene/shown-scene.ts";

/** All that the map shows: that scene, its level file's contents, and the game's own scene. */
export function mappedScene(): ShownScene {
  return shownScene(resolvedDocument(), viewedLevel());
}

export function useMappedScene(): ShownScene {
  useView(({ level }) => level);
  return useResolved(mappedScene);
}

export const mapSpace = (): Space => mappedScene().space;

const edited = new WeakMap<ShownScene, SceneDocument>();

/** It has the space and the kinds that apply to it, so it is for reading. */
export function editedScene(shown = mappedScene()): SceneDocument {
  const { space, kinds, ground } = shown.scene;
  const own = sceneOf(useDocument.getState().document, useView.getState().level);
  return edited.get(shown) ?? edited.set(shown, { ...own, space, kinds, ground }).get(shown)!;
}

/** The thing in that scene that has a problem, if one does. */
export function itemWith(problem: Diagnostic): SceneItemPlace | undefined {
  const item = sceneItemOf(problem);
  return item && levelIndexOf(problem) === useView.getState().level ? item : undefined;
}

/** That scene in a draft of the file. It is added if there is none. */
export function editedSceneIn(draft: CuewireDocument): SceneDocument {
  return ((draft.levels?.[useView.getState().level ?? -1] ?? draft).scene ??= {});
}

export function editScene(label: string, change: (scene: SceneDocument) => void, gesture?: string): void {
  const apply = (draft: CuewireDocument): void => {
    change(editedSceneIn(draft));
  };
  edit(label, apply, gesture);
}
