import { defineNode } from "../../definition/node.ts";
import { NONE, PARENT } from "../../runtime/engine/program.ts";
import { VALUE_TYPES } from "../../runtime/values/types.ts";
import { constantProblem, WHO } from "../shared/fields.ts";

const value = { type: "any", help: "Its new value." } as const;

const SHAPES = new Map(VALUE_TYPES.map((type) => [type, { fields: { value: { ...value, type } } }]));

export const set = defineNode({
  type: "set",
  title: "Set Variable",
  icon: "pencil-line",
  kind: "state",
  help: "Writes a variable. An entity's `position`, `angles` and `parent` can be set too.",
  keywords: ["assign", "store", "write", "increase", "decrease", "add", "subtract", "increment", "teleport", "score"],
  fields: {
    variable: { type: "text", mode: "literal", refers: "variable", help: "The variable to write." },
    value,
    of: {
      type: "entity",
      default: WHO,
      advanced: true,
      label: "whose",
      help: "Whose it is, for a per-entity variable.",
    },
  },
  shape(node) {
    const variable = node.declarations.variables.get(node.name("variable"));
    if (!variable) return {};
    const { type } = variable;
    return SHAPES.get(type) ?? { fields: { value: { ...value, type, ...node.declarations.data.choicesFor(type) } } };
  },
  check(node) {
    const name = node.name("variable");
    const { index, slot, declaration } = node.declarations.variables.get(name)!;
    if (declaration.const) return constantProblem(name, { field: "variable" });
    if (index <= PARENT && node.declarations.side === "client") {
      return {
        code: "wrong-side",
        field: "variable",
        message: `A client can read an entity's ${name}, but not change it.`,
        fix: "Set it in a server graph.",
      };
    }
    if (!node.has("of") || slot !== NONE) return undefined;
    return {
      code: "not-per-entity",
      field: "of",
      message: `The variable "${name}" is not kept for each entity.`,
      fix: "Clear this, or make it a per-entity variable.",
    };
  },
  summary(node) {
    const perEntity = (node.declarations.variables.get(node.name("variable"))?.slot ?? NONE) !== NONE;
    return `${perEntity ? `${node.show("of")}.` : ""}${node.show("variable")} = ${node.show("value")}`;
  },
  emit: (code, node) => code.write(node.name("variable"), code.field("value"), code.field("of")) + code.go("out"),
});
