import { defineNode } from "../../definition/node.ts";

export const consume = defineNode({
  type: "consume",
  title: "Consume Event",
  icon: "ban",
  kind: "state",
  help: "The event being handled goes to no further handler. After a wait there is no such event, and it does nothing.",
  keywords: ["stop propagation", "handled", "absorb", "block"],
  summary: () => "stop the event here",
  explain: { consumes: true },
  on: {
    in(node) {
      if (node.engine.handling) node.engine.handling.consumed = true;
      node.fire("out");
    },
  },
});
