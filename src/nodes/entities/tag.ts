import { defineNode } from "../../definition/node.ts";
import { requireEntity, WHO } from "../shared/fields.ts";

export const tag = defineNode({
  type: "tag",
  title: "Tag",
  icon: "tag",
  kind: "entity",
  side: "server",
  help: "Gives an entity a tag, or takes it away.",
  keywords: ["mark", "label", "group", "team"],
  presets: [{ title: "Untag", help: "Takes a tag away from an entity.", fields: { tag: "marked", present: false } }],
  starter: { fields: { tag: "marked" } },
  fields: {
    of: { type: "entity", default: WHO, label: "entity", help: "The one whose tags change." },
    tag: { type: "text", refers: "tag", gives: true, help: "The tag." },
    present: { type: "bool", default: true, help: "Whether it is to have the tag." },
  },
  summary: (node) => `${node.literal("present") === false ? "untag" : "tag"} ${node.show("of")} ${node.show("tag")}`,
  on: {
    in(node, values) {
      const { world } = node.engine;
      const entity = requireEntity(values.of);
      if (world.setTag(entity, values.tag, values.present)) world.announce(entity);
      node.fire("out");
    },
  },
});
