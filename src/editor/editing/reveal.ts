import { create } from "zustand";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { fullGraphName, graphNamed } from "../../document/name-ids.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { inspect, type SceneItemPlace, selectOnMap } from "../stores/inspected.ts";
import { showDock, showPane, uncover, useLayout } from "../stores/layout.ts";
import { revealNode, showGraph, showLevel } from "../stores/view.ts";
import { declarationOf, errorsFirst, levelIndexOf, sceneItemOf } from "./problem-places.ts";

/** Shows a node on the canvas, and the canvas too if a maximised preview covers it. */
export function goToNode(graph: number, node: string): void {
  uncover("canvas");
  revealNode(graph, node);
}

export function showOnMap(item: SceneItemPlace): void {
  if (useLayout.getState().previewMode === "views") useLayout.setState({ previewMode: "map" });
  showPane("Column");
  selectOnMap(item);
}

export function revealProblem(problem: Diagnostic): void {
  const graph = graphNamed(useDocument.getState().document, fullGraphName(problem));
  const level = levelIndexOf(problem);
  if (level !== null) showLevel(level);
  const declaration = declarationOf(problem);
  const item = sceneItemOf(problem);
  if (graph >= 0 && problem.node !== undefined) goToNode(graph, problem.node);
  else if (graph >= 0) showGraph(graph);
  else if (item && declaration?.kind !== "zone") {
    showLevel(level);
    showOnMap(item);
  } else if (declaration) inspect(declaration);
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
