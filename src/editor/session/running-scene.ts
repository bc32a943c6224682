import type { SceneDocument } from "../../document/schema.ts";
import { useAnalysis } from "../stores/analysis.ts";

export const NO_SCENE: SceneDocument = {};

/** The scene that the run was compiled from. The program's own copy leaves out what is only for show. */
export function runningScene(): SceneDocument {
  return useAnalysis.getState().lastGood?.document.scene ?? NO_SCENE;
}
