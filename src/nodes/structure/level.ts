import { defineNode } from "../../definition/node.ts";

export const level = defineNode({
  type: "level",
  title: "Go To Level",
  icon: "log-in",
  kind: "structure",
  side: "server",
  help: "Leaves the level that is loaded and enters another, once the present chain has ended.",
  keywords: ["load", "map", "scene", "room", "travel", "restart", "change"],
  fields: {
    level: { type: "text", refers: "level", help: "A level of the file. The one that is loaded starts again." },
  },
  summary: (node) => `go to ${node.show("level")}`,
  on: {
    in(node, { level: name }) {
      (node.engine.levels ?? node.fail(`There is no level "${name}".`)).request(name);
      node.fire("out");
    },
  },
});
