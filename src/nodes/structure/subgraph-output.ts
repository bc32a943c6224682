import { defineNode } from "../../definition/node.ts";
import { TYPED_ROW } from "../shared/fields.ts";

export const subgraphOutput = defineNode({
  type: "output",
  title: "Output",
  icon: "log-out",
  kind: "structure",
  role: "subgraphOutput",
  help: "A way out of a subgraph, named by this node's id. The signal gets back the values it came in with, and these rows.",
  keywords: ["exit", "return", "result", "subgraph"],
  rows: { label: "result", help: "Each row is a value that goes out with the signal.", fields: TYPED_ROW },
  outputs: {},
  summary: (node) => `output ${node.id}`,
  emit: (code) => code.cross(),
});
