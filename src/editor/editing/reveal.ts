import type { Diagnostic } from "../../document/diagnostics.ts";
import { DECLARATION_KINDS, DECLARATION_PATHS } from "../../document/name-ids.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { inspect, type Inspected } from "../stores/inspected.ts";
import { showDock, useLayout } from "../stores/layout.ts";
import { revealNode, showGraph } from "../stores/view.ts";

/** Shows a node on the canvas, and the canvas too if a maximised preview covers it. */
export function goToNode(graph: number, node: string): void {
  if (useLayout.getState().maximised === "preview") useLayout.setState({ maximised: null });
  revealNode(graph, node);
}

/** The declaration that a problem is in, if it is in one. */
export function declarationOf({ path = "" }: Diagnostic): Inspected | undefined {
  const [, list, index] = /^([\w.]+)\[(\d+)\]/.exec(path) ?? [];
  const kind = DECLARATION_KINDS.find((candidate) => DECLARATION_PATHS[candidate].join(".") === list);
  return kind && { kind, index: Number(index) };
}

export function revealProblem(problem: Diagnostic): void {
  const graph = useDocument.getState().document.graphs.findIndex(({ name }) => name === problem.graph);
  const declaration = declarationOf(problem);
  if (graph >= 0 && problem.node !== undefined) goToNode(graph, problem.node);
  else if (graph >= 0) showGraph(graph);
  else if (declaration) inspect(declaration);
}

export function errorsFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
}

let lastShown: Diagnostic | undefined;

export function showNextProblem(): void {
  const problems = errorsFirst(useAnalysis.getState().diagnostics);
  lastShown = problems[(problems.indexOf(lastShown!) + 1) % problems.length];
  showDock("problems");
  if (lastShown) revealProblem(lastShown);
}
