import { listText } from "../../definition/explain.ts";
import { defineNode } from "../../definition/node.ts";
import { signalFor } from "../../runtime/engine/signal.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { follow, followAll } from "../shared/follow.ts";

export const zone = defineNode({
  type: "zone",
  title: "Zone",
  icon: "square-dashed",
  kind: "source",
  help: "Fires as entities enter and leave a box in the scene. One that is removed while inside leaves it too.",
  keywords: ["area", "volume", "trigger", "touch", "overlap", "region", "enter", "exit"],
  fields: {
    zone: { type: "text", mode: "literal", refers: "zone", help: "A zone of the scene." },
    for: {
      type: "text",
      mode: "literal",
      refers: "tag",
      default: "player",
      help: "Only entities with this tag. Empty counts them all.",
    },
  },
  outputs: {
    enter: { help: "`who` has come in.", adds: { who: "entity" } },
    exit: { help: "`who` has gone out.", adds: { who: "entity" } },
  },
  shape: (node) => ({
    fields: {
      if: {
        type: "bool",
        mode: "rechecked",
        derived: true,
        default: { expr: `inside(who, ${JSON.stringify(node.name("zone"))})` },
        help: "",
      },
    },
  }),
  memory: () => new Set<Entity>(),
  readouts: {
    count: { type: "int", help: "How many are inside.", read: ({ memory }) => memory.size },
    occupants: { type: "entity[]", help: "Those inside, in the order they came.", read: ({ memory }) => [...memory] },
  },
  summary: (node) => `${node.name("for") || "anything"} in ${node.show("zone")}`,
  explain: {
    fired: (node, { output, who }) => `saw ${who} ${output === "enter" ? "enter" : "leave"} ${node.name("zone")}`,
    waiting({ memory, fields }) {
      const inside =
        listText(
          Array.from(memory, ({ id }) => id),
          4,
        ) || `no ${fields.for || "entity"}`;
      return `has ${inside} inside ${fields.zone}, and fires only as one comes or goes`;
    },
  },
  status: ({ memory }) => (memory.size > 0 ? `${memory.size} inside` : undefined),
  steps: {
    start: (node) => followAll(node, node.fields.for),
    stop(node) {
      for (const key of node.slots.keys()) node.forget(key);
    },
    entityChanged(node, entity: Entity) {
      if (!follow(node, entity, node.fields.for) && node.memory.delete(entity))
        node.fire("exit", {}, signalFor(entity));
    },
    changed(node, isInside: boolean) {
      const occupants = node.memoryAt(null);
      if (isInside === occupants.has(node.who!)) return;
      if (isInside) occupants.add(node.who!);
      else occupants.delete(node.who!);
      node.fire(isInside ? "enter" : "exit");
    },
  },
});
