import { defineNode, type NodeView } from "../../definition/node.ts";
import { clientOf } from "../../runtime/client/client.ts";
import { type EventArguments, type Layout, STANDARD_ARGUMENTS } from "../../runtime/effects/event-table.ts";
import { fromHost } from "../../runtime/values/host.ts";
import { own, type Value, zeroOf } from "../../runtime/values/types.ts";
import { checkEvent, declaredValues, playbackEvent } from "../shared/playback-fields.ts";

function valuesOf(node: NodeView): Layout {
  const standard = STANDARD_ARGUMENTS.filter(([name]) => name !== "invoker" && name !== "delay");
  return [...standard, ...declaredValues(node), ["who", "entity"]];
}

export const hookEvent = defineNode({
  type: "hookEvent",
  title: "Hook Event",
  icon: "antenna",
  kind: "source",
  side: "client",
  help: "Fires on a player's own machine when a playback event reaches it, with the invoker as `who`. An event can have one hook.",
  keywords: ["playback", "receive", "script", "client"],
  starter: { fields: { event: "shot" } },
  fields: { event: playbackEvent },
  shape: (node) => ({ outputs: { out: { adds: Object.fromEntries(valuesOf(node)) } } }),
  check: (node) => checkEvent(node),
  summary: (node) => `hook ${node.show("event")}`,
  link: valuesOf,
  steps: {
    played(node, args: EventArguments) {
      const { cuePlayer } = clientOf(node.engine)!;
      const values = (node.linked as Layout).map(([name, type]): [string, Value] => {
        const sent = name === "who" ? args.invoker : own(args, name);
        const value = fromHost(type, sent, (id) => (typeof id === "string" ? cuePlayer.entity(id) : undefined));
        return [name, value ?? zeroOf(type)];
      });
      node.fire("out", Object.fromEntries(values));
    },
  },
});
