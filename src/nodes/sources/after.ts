import { defineNode } from "../../definition/node.ts";
import { DURATION, priority } from "../shared/fields.ts";

export const after = defineNode({
  type: "after",
  title: "After",
  icon: "alarm-clock",
  kind: "source",
  help: "Fires once, some time after the game begins or its state is entered.",
  keywords: ["delayed", "later", "time limit", "once"],
  fields: { seconds: { ...DURATION, mode: "literal", default: 1, help: "How long after the start." }, priority },
  summary: (node) => `after ${node.show("seconds")}`,
  explain: { fired: (node) => `came due after ${node.show("seconds")}` },
  source: (node) => ({ kind: "conditional", seconds: Number(node.literal("seconds")), repeat: false }),
});
