import { defineNode } from "../../definition/node.ts";
import { requireEntity, WHO } from "../shared/fields.ts";

export const remove = defineNode({
  type: "remove",
  title: "Remove",
  icon: "trash-2",
  kind: "entity",
  side: "server",
  help: "Removes an entity, and drops the waits and memory that nodes keep separately for it. Signals that hold it can still read it.",
  keywords: ["destroy", "kill", "delete", "despawn"],
  fields: { of: { type: "entity", default: WHO, label: "entity", help: "The one to remove." } },
  summary: (node) => `remove ${node.show("of")}`,
  explain: { raises: () => ({ event: "entityRemoved" }) },
  on: {
    in(node, { of }) {
      const { engine } = node;
      const entity = requireEntity(of);
      if (entity.exists) {
        engine.queue(engine.world.remove(entity));
        node.output("removed", { id: entity.id });
      }
      node.fire("out");
    },
  },
});
