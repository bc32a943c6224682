import { listText } from "../../definition/explain.ts";
import { defineNode } from "../../definition/node.ts";
import { per, perSuffix } from "../shared/fields.ts";

const OUT = { help: "Every row has been seen. It carries the last signal." };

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
  summary: (node) => `all ${node.rows.length}${perSuffix(node)}`,
  explain: {
    fired: () => "had heard from all its rows",
    waiting({ memory, view }) {
      const missing = view.rows.map(({ id }) => id).filter((id) => !memory.has(id));
      return memory.size > 0 ? `is still waiting for ${listText(missing)}` : undefined;
    },
  },
  status: ({ memory, rows }) => (memory.size > 0 ? `${memory.size} of ${rows.length}` : undefined),
  on: {
    row(node, _values, input) {
      const seen = node.memory.add(input);
      if (seen.size < node.rows.length || !node.rows.every(({ id }) => seen.has(id))) return;
      node.forget();
      node.fire("out");
    },
    reset: (node) => node.forget(),
  },
});
