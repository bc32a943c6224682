import { defineNode } from "../../definition/node.ts";
import { fail } from "../../runtime/engine/fault.ts";
import { per, perSuffix } from "../shared/fields.ts";

function pickByWeight(weights: readonly number[], roll: number): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  if (total <= 0 || weights.some((weight) => weight < 0))
    fail("The weights must not be negative, and one must be above 0.");
  let left = roll * total;
  const index = weights.findIndex((weight) => (left -= weight) < 0);
  return index >= 0 ? index : weights.map((weight) => weight > 0).lastIndexOf(true);
}

export const pick = defineNode({
  type: "pick",
  title: "Pick",
  icon: "dices",
  kind: "condition",
  help: "Sends each signal out by one of its rows.",
  keywords: ["alternate", "cycle", "multigate", "choose"],
  presets: [
    {
      title: "Random Choice",
      help: "Picks a row by chance.",
      keywords: ["dice", "chance", "luck"],
      fields: { order: "random" },
      rows: [{ id: "a" }, { id: "b" }],
    },
    {
      title: "Flip Flop",
      help: "Takes turns between two outputs.",
      keywords: ["toggle"],
      rows: [{ id: "on" }, { id: "off" }],
    },
  ],
  starter: { rows: [{ id: "a" }, { id: "b" }] },
  fields: {
    order: {
      type: "text",
      mode: "literal",
      choices: ["turn", "random", "shuffle"],
      default: "turn",
      help: "`turn` goes down the rows, `random` goes by weight, and `shuffle` uses each once before any again, never twice running.",
    },
    per,
  },
  rows: {
    label: "choice",
    help: "Each row is an output.",
    fields: { weight: { type: "float", default: 1, min: 0, help: "Its share of the chances. Only `random` uses it." } },
    output: { help: "This row was picked." },
  },
  inputs: { in: {}, reset: { reads: [], help: "Starts over." } },
  outputs: {},
  shape: (node) => (node.literal("order") === "random" ? {} : { inputs: { in: { reads: [] } } }),
  check: (node) =>
    node.rows.length === 0
      ? { code: "no-rows", message: "It has nothing to pick from.", fix: "Add a row." }
      : undefined,
  memory: () => ({ last: -1, unused: [] as number[] }),
  summary: (node) =>
    `one of ${node.rows.length}, ${{ random: "at random", shuffle: "shuffled" }[node.name("order")] ?? "in turn"}${perSuffix(node)}`,
  explain: { fired: (_node, { output }) => `picked ${output}` },
  status: ({ memory, rows }) => (memory.last < 0 ? undefined : `last: ${String(rows[memory.last]?.id)}`),
  on: {
    in(node, { rows: weights }) {
      const { memory, rows } = node;
      if (node.fields.order === "turn") memory.last = (memory.last + 1) % rows.length;
      else if (node.fields.order === "random") memory.last = pickByWeight(weights as number[], node.random());
      else {
        let unused = memory.unused.filter((index) => index < rows.length);
        if (unused.length === 0) unused = rows.map((_, index) => index);
        const choices = unused.length > 1 ? unused.filter((index) => index !== memory.last) : unused;
        memory.last = choices[Math.floor(node.random() * choices.length)]!;
        memory.unused = unused.filter((index) => index !== memory.last);
      }
      node.fire(rows[memory.last]!.id as string);
    },
    reset: (node) => node.forget(),
  },
});
