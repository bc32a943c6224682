import { defineNode } from "../../definition/node.ts";

export const switchNode = defineNode({
  type: "switch",
  title: "Switch",
  icon: "list-tree",
  kind: "condition",
  help: "Sends the signal out by the first row that is true.",
  keywords: ["case", "else if", "match", "select"],
  starter: {
    rows: [
      { id: "a", if: false },
      { id: "b", if: false },
    ],
  },
  rows: {
    label: "case",
    help: "Each row is a condition and an output.",
    fields: { if: { type: "bool", help: "The condition." } },
    output: { help: "This is the first row that is true." },
  },
  outputs: { else: { help: "No row is true." } },
  summary: (node) => `first of ${node.rows.length}`,
  explain: { fired: (_node, { output }) => (output === "else" ? "found no row true" : `found row ${output} true`) },
  emit: (code, node) => node.rows.map(({ id }) => `if(${code.row(id)}){${code.go(id)}}`).join("") + code.go("else"),
});
