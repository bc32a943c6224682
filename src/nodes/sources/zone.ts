import { listText } from "../../definition/explain.ts";
import { defineNode } from "../../definition/node.ts";
import { signalFor } from "../../runtime/engine/signal.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { ZONES } from "../../runtime/world/zones.ts";

export const zone = defineNode({
  type: "zone",
  title: "Zone",
  icon: "square-dashed",
  kind: "source",
  help: "Fires as entities' bodies enter and leave a zone of the scene. Every enter gets an exit, even if the entity is removed or this node's state is left.",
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
  link: (node) => node.declarations.zones.get(node.name("zone"))!.index,
  services: [ZONES],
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
    start: ({ engine, position }) => engine.service(ZONES).switchOn(engine.nodes[position]!),
    stop(node) {
      const { engine } = node;
      engine.service(ZONES).switchOff(engine.nodes[node.position]!);
      // These last exits must not undo the change of state that causes them.
      engine.stateLocks++;
      for (const entity of node.memory) node.fire("exit", {}, signalFor(entity));
      node.forget();
      node.next("unlock");
    },
    unlock({ engine }) {
      engine.stateLocks--;
    },
    crossed(node, isIn: boolean) {
      const { engine, memory } = node;
      const entity = node.who!;
      if (isIn === memory.has(entity)) return;
      if (isIn) memory.add(entity);
      else memory.delete(entity);
      engine.service(ZONES).noteCrossed(engine.nodes[node.position]!, entity, isIn);
      node.fire(isIn ? "enter" : "exit");
    },
  },
  // Format 1 also kept a watch for every entity.
  migrate: (saved) => ({ ...saved, slots: saved.slots.filter(({ key }) => key === null) }),
});
