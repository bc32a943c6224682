import type { NodeContext } from "../../definition/context.ts";
import { listText } from "../../definition/explain.ts";
import { defineNode, type FieldSpecs } from "../../definition/node.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { signalFor } from "../../runtime/engine/signal.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { ZONES } from "../../runtime/world/zones.ts";

const ZONE = {
  type: "text",
  mode: "literal",
  refers: "zone",
  help: "A zone of the scene. In a behaviour, none means the body of `self`.",
} as const;
const IN_BEHAVIOUR = { fields: { zone: { ...ZONE, optional: true } } };

type ZoneNode = Pick<
  NodeContext<FieldSpecs, Set<Entity>>,
  "engine" | "position" | "memory" | "listening" | "slotAt" | "fire" | "next"
>;

function switchOn(node: ZoneNode): void {
  if (node.listening) node.engine.service(ZONES).switchOn(node.engine.nodes[node.position]!);
}

/** Fires an exit for each of those inside that `leaves`. */
function switchOff(node: ZoneNode, leaves: (entity: Entity) => boolean): void {
  const { engine, memory } = node;
  engine.service(ZONES).switchOff(node.slotAt(null)!);
  // These last exits must not undo the change of state that causes them.
  engine.stateLocks++;
  for (const entity of memory) if (leaves(entity) && memory.delete(entity)) node.fire("exit", {}, signalFor(entity));
  node.next("unlock");
}

export const zone = defineNode({
  type: "zone",
  title: "Zone",
  icon: "square-dashed",
  kind: "source",
  help: "Fires as entities' bodies enter and leave a zone of the scene. Every enter gets an exit, even if the entity is removed or this node's state is left.",
  keywords: ["area", "volume", "trigger", "touch", "overlap", "region", "enter", "exit"],
  fields: {
    zone: ZONE,
    for: {
      type: "text",
      mode: "literal",
      refers: "tag",
      default: "player",
      label: "only tagged",
      help: "Only entities with this tag. Empty counts them all.",
    },
  },
  outputs: {
    enter: { help: "`who` has come in.", adds: { who: "entity" } },
    exit: { help: "`who` has gone out.", adds: { who: "entity" } },
  },
  shape: (node) => (node.declarations.hasSelf ? IN_BEHAVIOUR : {}),
  link: (node) => node.declarations.zones.get(node.name("zone"))?.index ?? NONE,
  services: [ZONES],
  memory: () => new Set<Entity>(),
  readouts: {
    count: { type: "int", help: "How many are inside.", read: ({ memory }) => memory.size },
    occupants: { type: "entity[]", help: "Those inside, in the order they came.", read: ({ memory }) => [...memory] },
  },
  summary: (node) =>
    `${node.name("for") || "anything"} ${node.has("zone") ? `in ${node.show("zone")}` : "touching self"}`,
  explain: {
    fired: (node, { output, who }) =>
      `saw ${who} ${output === "enter" ? "enter" : "leave"} ${node.name("zone") || "its body"}`,
    waiting({ memory, fields }) {
      const inside =
        listText(
          Array.from(memory, ({ id }) => id),
          4,
        ) || `no ${fields.for || "entity"}`;
      return `has ${inside} inside ${fields.zone ?? "its body"}, and fires only as one comes or goes`;
    },
  },
  status: ({ memory }) => (memory.size > 0 ? `${memory.size} inside` : undefined),
  steps: {
    start: switchOn,
    bringBack: switchOn,
    stop: (node) => switchOff(node, () => true),
    putAway: switchOff,
    unlock({ engine }) {
      engine.stateLocks--;
    },
    crossed(node, isIn: boolean) {
      const { engine, memory } = node;
      const entity = node.who!;
      if (isIn === memory.has(entity) || !node.listening) return;
      // A pick-up that has removed itself for one player is not there for the next.
      if (isIn && node.self?.exists === false) return;
      if (isIn) memory.add(entity);
      else memory.delete(entity);
      engine.service(ZONES).noteCrossed(node.slotAt(null)!, entity, isIn);
      node.fire(isIn ? "enter" : "exit");
    },
  },
  forgotten: (slot) => slot.node.engine.service(ZONES).switchOff(slot),
  // Format 1 also kept a watch for every entity.
  migrate: (saved) => ({ ...saved, slots: saved.slots.filter(({ key }) => key === null) }),
});
