import { defineNode } from "../../definition/node.ts";

export const branch = defineNode({
  type: "branch",
  title: "Branch",
  icon: "split",
  kind: "condition",
  help: "Sends the signal one of two ways.",
  keywords: ["if", "else", "condition", "test", "check"],
  starter: { fields: { if: true } },
  fields: { if: { type: "bool", help: "The condition. A number counts as true from 0.5 up." } },
  outputs: { true: { help: "The condition holds." }, false: { help: "It does not." } },
  summary: (node) => `if ${node.show("if")}`,
  explain: { fired: (node, { output }) => `found “${node.show("if")}” ${output}` },
  emit: (code) => `if(${code.field("if")}){${code.go("true")}}${code.go("false")}`,
});
