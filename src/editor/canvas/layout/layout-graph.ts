import type { GraphScope } from "../../../refactor/edits/scope.ts";
import { arrange } from "../geometry/arrange.ts";
import { dagreGrid } from "../geometry/dagre-grid.ts";
import { buildScene } from "../model/diagram.ts";
import { everything } from "../model/selection.ts";
import { applyLayout, planLayout } from "./plan.ts";

/** Lays out a whole graph in place, as the editor's Tidy does. It needs no browser. */
export function layoutGraph(scope: GraphScope): void {
  const scene = buildScene(scope);
  const plan = planLayout(scene, everything(scene));
  applyLayout(scope.graph, scene, plan, arrange(plan.boxes, plan.links, dagreGrid));
}
