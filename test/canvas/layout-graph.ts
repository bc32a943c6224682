import { arrange } from "../../src/editor/canvas/geometry/arrange.ts";
import { dagreGrid } from "../../src/editor/canvas/geometry/dagre-grid.ts";
import { applyLayout, planLayout } from "../../src/editor/canvas/layout/plan.ts";
import { buildDiagram } from "../../src/editor/canvas/model/diagram.ts";
import { everything } from "../../src/editor/canvas/model/selection.ts";
import type { GraphScope } from "../../src/refactor/edits/scope.ts";

/** Lays out a whole graph in place, as the editor's Tidy does. It needs no browser. */
export function layoutGraph(scope: GraphScope): void {
  const diagram = buildDiagram(scope);
  const plan = planLayout(diagram, everything(diagram));
  applyLayout(scope, diagram, plan, arrange(plan.boxes, plan.links, dagreGrid));
}
