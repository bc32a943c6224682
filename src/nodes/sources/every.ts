import { defineNode } from "../../definition/node.ts";
import { DURATION, priority } from "../shared/fields.ts";

export const every = defineNode({
  type: "every",
  title: "Every",
  icon: "repeat",
  kind: "source",
  help: "Fires once a period, for ever, with no drift.",
  keywords: ["repeat", "interval", "loop", "tick", "pulse", "update"],
  fields: {
    seconds: { ...DURATION, mode: "literal", default: 1, help: "The period. 0 fires at the beginning of every tick." },
    priority,
  },
  summary: (node) => (node.literal("seconds") === 0 ? "every tick" : `every ${node.show("seconds")}`),
  explain: {
    fired: (node) => `came due, as it does every ${node.literal("seconds") === 0 ? "tick" : node.show("seconds")}`,
  },
  source: (node) => ({ kind: "conditional", seconds: Number(node.literal("seconds")), repeat: true }),
});
