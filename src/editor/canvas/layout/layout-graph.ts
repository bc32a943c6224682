import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { arrange } from "../geometry/arrange.ts";
import { dagreGrid } from "../geometry/dagre-grid.ts";
import { buildDiagram } from "../model/diagram.ts";
import { everything } from "../model/selection.ts";
import { applyLayout, planLayout } from "./plan.ts";

/** Lays out a whole graph in place, as the editor's Tidy does. It needs no browser. */
export function layoutGraph(scope: GraphScope): void {
  const diagram = buildDiagram(scope);
  const plan = planLayout(diagram, everything(diagram));
  applyLayout(scope, diagram, plan, arrange(plan.boxes, plan.links, dagreGrid));
}
