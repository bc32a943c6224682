import { defineNode } from "cuewire/runtime";

/** Its memory is plain data, so a saved game keeps a streak. */
export const combo = defineNode({
  type: "combo",
  title: "Combo",
  kind: "condition",
  help: "Counts signals that follow each other closely.",
  fields: { within: { type: "float", unit: "s", min: 0, default: 3, help: "The longest gap that keeps a streak." } },
  outputs: { out: { adds: { streak: "int" }, help: "With the length of the `streak` so far." } },
  summary: (node) => `combo within ${node.show("within")}`,
  memory: () => ({ streak: 0, last: 0 }),
  on: {
    in(node, { within }) {
      const { memory, now } = node;
      memory.streak = now - memory.last <= within ? memory.streak + 1 : 1;
      memory.last = now;
      node.fire("out", { streak: memory.streak });
    },
  },
});
