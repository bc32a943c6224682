import { defineNode } from "../../definition/node.ts";
import { priority } from "../shared/fields.ts";

export const start = defineNode({
  type: "start",
  title: "Start",
  icon: "play",
  kind: "source",
  help: "Fires once, when the game begins. Inside a state, it fires each time the state is entered.",
  keywords: ["init", "begin", "load", "ready"],
  fields: { priority },
  summary: () => "at the start",
  explain: {
    fired: (_node, { within }) =>
      `fired as ${within === "game" ? "the" : "its"} ${within} ${within === "state" ? "was entered" : "began"}`,
  },
  source: () => ({ kind: "conditional", seconds: 0, repeat: false }),
});
