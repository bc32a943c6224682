import { defineNode } from "../../definition/node.ts";
import { rowType } from "../../definition/shape.ts";
import type { NodeDocument } from "../../document/schema.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS, constantProblem } from "../shared/fields.ts";
import { subgraphInput } from "./subgraph-input.ts";
import { subgraphOutput } from "./subgraph-output.ts";

function typedRows({ rows = [] }: NodeDocument): [string, ValueType][] {
  return rows.map((row) => [row.id, rowType(row)]);
}

export const subgraph = defineNode({
  type: "subgraph",
  title: "Subgraph",
  icon: "layers",
  kind: "structure",
  role: "subgraph",
  help: "Uses a subgraph. Its Input and Output nodes are this node's ports, and each use has its own memory and waits.",
  keywords: ["macro", "function", "reuse", "group", "prefab"],
  fields: {
    graph: { type: "text", mode: "literal", refers: "subgraph", help: "A graph that is marked as a subgraph." },
  },
  rows: {
    ...ARGUMENT_ROWS,
    help: "Each row is a value that an Input node asks for. One that is left out is zero. A row can also set one of the subgraph's variables: from the start, or if it is computed, each time that a signal goes in.",
  },
  inputs: {},
  outputs: {},
  shape(node) {
    const { nodes = [], variables = [] } = node.declarations.subgraphs.get(node.name("graph")) ?? {};
    const computed = variables.flatMap(({ name }) => (node.isComputedRow(name) ? name : []));
    const inputs = nodes.filter(({ type }) => type === subgraphInput.type);
    const outputs = nodes.filter(({ type }) => type === subgraphOutput.type);
    return {
      inputs: Object.fromEntries(
        inputs.map((input) => [
          input.id,
          { help: input.note, reads: [...typedRows(input).map(([id]) => id), ...computed] },
        ]),
      ),
      outputs: Object.fromEntries(
        outputs.map((output) => [output.id, { help: output.note, adds: Object.fromEntries(typedRows(output)) }]),
      ),
      arguments: new Map(inputs.flatMap(typedRows)),
      settings: new Map(variables.map(({ name, type }) => [name, type])),
    };
  },
  check(node) {
    const { nodes = [], variables = [] } = node.declarations.subgraphs.get(node.name("graph"))!;
    const written = variables.find((variable) => variable.const && node.isComputedRow(variable.name));
    if (written) return constantProblem(written.name, { row: written.name });
    const types = new Map<string, ValueType>();
    const inputs = nodes.filter(({ type }) => type === subgraphInput.type);
    for (const [id, type] of inputs.flatMap(typedRows)) {
      if ((types.get(id) ?? type) !== type)
        return {
          code: "mixed-value",
          message: `Two inputs of the subgraph give "${id}" different types.`,
          fix: "Rename one, or give both one type.",
        };
      types.set(id, type);
    }
    return undefined;
  },
  summary: (node) => node.show("graph"),
  emit: (code) => code.cross(),
});
