import { defineNode } from "../../definition/node.ts";
import { valueNameProblem } from "../../document/names.ts";

const value = { type: "any", help: "It is computed once, here." } as const;

export const letNode = defineNode({
  type: "let",
  title: "Let",
  icon: "bookmark",
  kind: "state",
  help: "Puts a value on the signal, for the nodes after it. It travels through waits, and no other signal sees it.",
  keywords: ["local", "remember", "capture", "name", "temporary"],
  presets: [
    {
      title: "Roll Dice",
      help: "Rolls once, for all the nodes after it.",
      keywords: ["random", "chance"],
      fields: { name: "roll", value: { expr: "randomInt(1, 6)" } },
    },
  ],
  starter: { fields: { name: "amount", value: 1 } },
  fields: {
    name: { type: "text", mode: "literal", help: "What later nodes call it. `who` changes the signal's entity." },
    value,
  },
  shape: (node) => ({
    ...(node.name("name") === "who" && { fields: { value: { ...value, type: "entity" } } }),
    outputs: { out: { adds: { [node.name("name")]: node.name("name") === "who" ? "entity" : { typeOf: "value" } } } },
  }),
  check(node) {
    const name = node.name("name");
    const problem = name === "who" || !node.has("name") ? undefined : valueNameProblem(name);
    return problem
      ? {
          code: "bad-name",
          field: "name",
          message: `The name "${name}" ${problem}.`,
          fix: "Rename it.",
          subject: { kind: "name", name },
        }
      : undefined;
  },
  summary: (node) => `let ${node.show("name")} = ${node.show("value")}`,
  emit: (code, node) => code.go("out", new Map([[node.name("name"), code.field("value")]])),
});
