import { defineNode } from "../../definition/node.ts";
import { DURATION, priority } from "../shared/fields.ts";

export const when = defineNode({
  type: "when",
  title: "When",
  icon: "scan-eye",
  kind: "source",
  help: "Checks a condition once a period, and fires at each check that is true. To fire on a change, use Watch.",
  keywords: ["poll", "conditional", "check", "if", "while"],
  starter: { fields: { if: true } },
  fields: {
    if: { type: "bool", mode: "rechecked", help: "The condition." },
    every: {
      ...DURATION,
      mode: "literal",
      default: 1,
      help: "The time between checks, and before the first. 0 checks every tick.",
    },
    repeat: {
      type: "bool",
      mode: "literal",
      default: true,
      help: "When off, it checks until the condition is true and fires once.",
    },
    priority,
  },
  summary: (node) => `${node.literal("repeat") ? "when" : "once, when"} ${node.show("if")}`,
  explain: {
    fired: (node) => `found “${node.show("if")}” true`,
    waiting: (node) => `finds ${node.condition("if")} now`,
  },
  source: (node) => ({
    kind: "conditional",
    seconds: Number(node.literal("every")),
    repeat: Number(node.literal("repeat")) >= 0.5,
  }),
});
