import type { ReadoutContext } from "../../definition/context.ts";
import { listText } from "../../definition/explain.ts";
import { defineNode, type FieldSpecs } from "../../definition/node.ts";
import { rowUid } from "../../runtime/engine/program.ts";
import { per, perSuffix } from "../shared/fields.ts";

const OUT = { help: "Every row has been seen. It carries the last signal." };

function missingRows({ rows, memory }: Pick<ReadoutContext<FieldSpecs, Set<unknown>>, "rows" | "memory">): string[] {
  return rows.filter((row) => !memory.has(rowUid(row))).map(({ id }) => id as string);
}

export const join = defineNode({
  type: "join",
  title: "Join",
  icon: "merge",
  kind: "condition",
  help: "Fires once every row has had a signal, then starts over. A repeat counts once.",
  keywords: ["wait for all", "and", "both", "together", "multisource"],
  starter: { rows: [{ id: "a" }, { id: "b" }] },
  fields: { per },
  rows: {
    label: "input",
    help: "Each row is an input.",
    fields: {},
    input: { help: "One of the signals that it waits for." },
  },
  inputs: { reset: { help: "Forgets the rows seen so far." } },
  outputs: { out: OUT },
  shape: (node) => ({ outputs: { out: { ...OUT, carries: node.rows.map(({ id }) => id) } } }),
  memory: () => new Set<unknown>(),
  readouts: { missing: { type: "text[]", help: "The rows that have yet to have a signal.", read: missingRows } },
  summary: (node) => `all ${node.rows.length}${perSuffix(node)}`,
  explain: {
    fired: () => "had heard from all its rows",
    waiting: (node) => (node.memory.size > 0 ? `is still waiting for ${listText(missingRows(node))}` : undefined),
  },
  status: ({ memory, rows }) => (memory.size > 0 ? `${memory.size} of ${rows.length}` : undefined),
  on: {
    row(node, _values, input) {
      const seen = node.memory.add(rowUid(node.rows.find(({ id }) => id === input)!));
      if (seen.size < node.rows.length || missingRows(node).length > 0) return;
      node.forget();
      node.fire("out");
    },
    reset: (node) => node.forget(),
  },
});
