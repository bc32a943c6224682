import { defineNode } from "../../definition/node.ts";
import { closestName } from "../../document/spelling.ts";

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
    at: {
      type: "text",
      refers: "arrival",
      default: "",
      help: "The id of a prop in that level, at which the players arrive. By default, its spawn points.",
    },
  },
  check(node) {
    const [name, at] = [node.name("level"), node.name("at")];
    const { document } = node.declarations;
    const target = at ? document.levels?.find((each) => each.name === name) : undefined;
    const ids = [target?.scene, document.scene].flatMap((scene) => scene?.props ?? []).map(({ id }) => id);
    // A level's file has the last word, and may not have been read.
    if (!target || target.scene?.from !== undefined || ids.includes(at)) return undefined;
    const meant = closestName(at, ids);
    const message = `The level "${name}" has no prop "${at}".`;
    return { code: "unknown-arrival", field: "at", message, fix: meant && `Did you mean "${meant}"?` };
  },
  summary: (node) => `go to ${node.show("level")}${node.literal("at") === "" ? "" : ` at ${node.show("at")}`}`,
  on: {
    in(node, { level: name, at }) {
      (node.engine.levels ?? node.fail(`There is no level "${name}".`)).request(name, at);
      node.fire("out");
    },
  },
});
