import { create } from "zustand";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { DECLARATION_KINDS, DECLARATION_PATHS } from "../../document/name-ids.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import {
  inspect,
  type InspectedDeclaration,
  SCENE_ITEM_KINDS,
  type SceneItemPlace,
  selectOnMap,
} from "../stores/inspected.ts";
import { showDock, showPane, uncover, useLayout } from "../stores/layout.ts";
import { revealNode, showGraph } from "../stores/view.ts";

/** Shows a node on the canvas, and the canvas too if a maximised preview covers it. */
export function goToNode(graph: number, node: string): void {
  uncover("canvas");
  revealNode(graph, node);
}

/** The declaration that a problem is in, if it is in one. */
export function declarationOf({ path = "" }: Diagnostic): InspectedDeclaration | undefined {
  const [, list, index] = /^([\w.]+)\[(\d+)\]/.exec(path) ?? [];
  const kind = DECLARATION_KINDS.find((candidate) => DECLARATION_PATHS[candidate].join(".") === list);
  return kind && { kind, index: Number(index) };
}

/** The thing on the map that a problem is in, if it is in one. */
export function sceneItemOf({ path = "" }: Diagnostic): SceneItemPlace | undefined {
  const [, list, index] = /^scene\.(\w+)\[(\d+)\]/.exec(path) ?? [];
  const kind = SCENE_ITEM_KINDS.find((candidate) => candidate === list);
  return kind && { kind, index: Number(index) };
}

export function showOnMap(item: SceneItemPlace): void {
  if (useLayout.getState().previewMode === "views") useLayout.setState({ previewMode: "map" });
  showPane("Column");
  selectOnMap(item);
}

export function revealProblem(problem: Diagnostic): void {
  const graph = useDocument.getState().document.graphs.findIndex(({ name }) => name === problem.graph);
  const declaration = declarationOf(problem);
  const item = sceneItemOf(problem);
  if (graph >= 0 && problem.node !== undefined) goToNode(graph, problem.node);
  else if (graph >= 0) showGraph(graph);
  else if (declaration) inspect(declaration);
  else if (item) showOnMap(item);
}

export function errorsFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
}

/** The problem that F4 last went to. Its row takes the focus while `focusing`. */
export const useCurrentProblem = create<{ problem?: Diagnostic; focusing: boolean }>(() => ({ focusing: false }));

export function showNextProblem(): void {
  const problems = errorsFirst(useAnalysis.getState().diagnostics);
  const last = useCurrentProblem.getState().problem;
  const problem = problems[(problems.indexOf(last!) + 1) % problems.length];
  showDock("problems");
  if (!problem) return;
  revealProblem(problem);
  useCurrentProblem.setState({ problem, focusing: true });
}
