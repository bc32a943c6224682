import { arrange } from "../geometry/arrange.ts";
import { dagreGrid } from "../geometry/dagre-grid.ts";
import type { LayoutPlan } from "./plan.ts";

addEventListener("message", ({ data }: MessageEvent<LayoutPlan>) =>
  postMessage(arrange(data.boxes, data.links, dagreGrid)),
);
