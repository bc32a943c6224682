import { defineNode } from "../../definition/node.ts";
import { rowType } from "../../definition/shape.ts";
import { rowTypeField } from "../shared/fields.ts";

export const subgraphInput = defineNode({
  type: "input",
  title: "Input",
  icon: "log-in",
  kind: "structure",
  role: "subgraphInput",
  help: "A way into a subgraph, named by this node's id. Only `who` and its rows come in with the signal.",
  keywords: ["entry", "parameter", "subgraph"],
  rows: {
    label: "parameter",
    help: "Each row is a value that a use of the subgraph gives.",
    fields: { type: rowTypeField },
  },
  inputs: {},
  shape: (node) => ({ outputs: { out: { adds: Object.fromEntries(node.rows.map((row) => [row.id, rowType(row)])) } } }),
  summary: (node) => `input ${node.id}`,
  // The node that uses the subgraph prints the way in.
  emit: () => "",
});
