import { defineNode } from "../../definition/node.ts";

export const log = defineNode({
  type: "log",
  title: "Log",
  icon: "scroll-text",
  kind: "effect",
  help: "Writes a line in the output.",
  keywords: ["print", "debug", "say", "console", "message"],
  starter: { fields: { text: "Hello" } },
  fields: { text: { type: "text", default: "", help: "The line. Any value becomes text." } },
  summary: (node) => `log ${node.show("text")}`,
  on: {
    in(node, { text }) {
      node.engine.output({ at: node.now, kind: "log", text });
      node.fire("out");
    },
  },
});
