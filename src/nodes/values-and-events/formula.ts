import { defineNode, type Preset } from "../../definition/node.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { TYPED_ROW } from "../shared/fields.ts";

function preset(title: string, expr: string, type: ValueType, keywords: string[]): Preset {
  const rows = ["a", "b"].filter((id) => new RegExp(`\\b${id}\\b`).test(expr)).map((id) => ({ id, type }));
  return { title, help: `Gives ${expr}.`, keywords, fields: { value: { expr } }, rows };
}

export const formula = defineNode({
  type: "formula",
  title: "Formula",
  icon: "sigma",
  kind: "state",
  role: "formula",
  help: "Computes a value for whatever is wired to it, afresh for each signal that reads it.",
  keywords: ["math", "expression", "calculate", "value", "constant"],
  presets: [
    {
      title: "Get Variable",
      help: "Gives a variable, or any other name.",
      keywords: ["read"],
      fields: { value: { expr: "now" } },
    },
    preset("Add", "a + b", "float", ["plus", "sum"]),
    preset("Subtract", "a - b", "float", ["minus"]),
    preset("Multiply", "a * b", "float", ["times", "scale"]),
    preset("Divide", "a / b", "float", ["ratio"]),
    preset("Compare", "a > b", "float", ["greater", "less", "equal", "if"]),
    preset("And", "a && b", "bool", ["both", "logic"]),
    preset("Or", "a || b", "bool", ["either", "logic"]),
    preset("Not", "!a", "bool", ["invert", "logic"]),
    preset("Distance", "distance(a, b)", "vec3", ["near", "far", "range"]),
  ],
  starter: { fields: { value: { expr: "a" } }, rows: [{ id: "a", type: "float" }] },
  fields: { value: { type: "any", help: "An expression, which sees each row by its id." } },
  rows: { label: "input", help: "Each row is a value that the expression can use.", fields: TYPED_ROW },
  inputs: {},
  outputs: {},
  summary: (node) => node.show("value"),
});
