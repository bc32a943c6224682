import { defineNode } from "../../definition/node.ts";
import { hostArgs } from "../../runtime/engine/operations.ts";
import { NO_VALUES } from "../../runtime/engine/signal.ts";
import { own } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS } from "../shared/fields.ts";

export const doNode = defineNode({
  type: "do",
  title: "Do Action",
  icon: "gamepad-2",
  kind: "effect",
  help: "Calls an action that the file declares and the game supplies.",
  keywords: ["call", "game", "function", "command", "host"],
  fields: { action: { type: "text", mode: "literal", refers: "action", help: "A declared action." } },
  rows: ARGUMENT_ROWS,
  shape: (node) => ({ arguments: node.declarations.actions.get(node.name("action"))?.args }),
  summary: (node) => `do ${node.show("action")}`,
  link: (node) => node.declarations.actions.get(node.name("action"))!.index,
  on: {
    in(node, { rows }) {
      const { tables, options } = node.engine;
      const signature = tables.actions[node.linked as number]!;
      const { name } = signature;
      node.output("action", { name, args: hostArgs(signature, rows) });
      // A host with no actions at all, such as a test, reads them from the outputs.
      if (options.actions) {
        const action = own(options.actions, name) ?? node.fail(`The game does not supply the action "${name}".`);
        node.engine.lent = [node.who, ...rows];
        try {
          action(hostArgs(signature, rows) as never, { who: node.who?.id ?? null });
        } finally {
          node.engine.lent = NO_VALUES;
        }
      }
      node.fire("out");
    },
  },
});
