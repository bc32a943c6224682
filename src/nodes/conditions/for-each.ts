import { defineNode } from "../../definition/node.ts";
import { Entity } from "../../runtime/values/entity.ts";
import type { Value } from "../../runtime/values/types.ts";

export const forEach = defineNode({
  type: "forEach",
  title: "For Each",
  icon: "list-ordered",
  kind: "condition",
  help: "Fires once for each member of a list. Waits after it overlap; to space the passes out, use a Timer.",
  keywords: ["loop", "iterate", "all", "list", "per player", "each player"],
  presets: [
    { title: "For Each Player", help: "Fires for every player, as `who`.", fields: { list: { expr: "players()" } } },
    {
      title: "Repeat",
      help: "Fires several times at once.",
      keywords: ["for loop", "times"],
      fields: { list: { expr: "range(3)" } },
    },
  ],
  starter: { fields: { list: { expr: "players()" } } },
  fields: { list: { type: "list", help: "The list, as it is on entry." } },
  outputs: {
    each: {
      label: "next item",
      help: "One member of the list. An entity also becomes `who`, and is skipped if it has been removed.",
      adds: { item: { itemOf: "list" }, index: "int" },
    },
    done: { help: "After the last member, with the signal that came in." },
  },
  summary: (node) => `for each of ${node.show("list")}`,
  explain: { fired: (_node, { output }) => (output === "done" ? "came to the end of its list" : undefined) },
  on: { in: (node, { list }) => node.next("visit", { list, index: 0 }) },
  steps: {
    visit(node, { list, index }: { list: readonly Value[]; index: number }) {
      const item = list[index];
      if (item === undefined) return node.fire("done");
      if (item === null || item instanceof Entity) {
        if (item?.exists !== false) node.fire("each", { item, index, who: item });
      } else node.fire("each", { item, index });
      node.next("visit", { list, index: index + 1 });
    },
  },
});
