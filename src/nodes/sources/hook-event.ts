import { defineNode, type NodeView } from "../../definition/node.ts";
import { entityNamed } from "../../runtime/client/entity-view.ts";
import { EVENT_ARGUMENTS, type EventArguments, type Layout } from "../../runtime/effects/event-table.ts";
import { receivedData } from "../../runtime/engine/data.ts";
import { type Find, fromHost } from "../../runtime/values/host.ts";
import { own, type Value, zeroOf } from "../../runtime/values/types.ts";
import { checkEvent, declaredValues, playbackEvent } from "../shared/playback-fields.ts";

function valuesOf(node: NodeView): Layout {
  const standard = EVENT_ARGUMENTS.filter(([name]) => name !== "invoker" && name !== "delay");
  return [...standard, ...declaredValues(node), ["who", "entity"]];
}

export const hookEvent = defineNode({
  type: "hookEvent",
  title: "Hook Event",
  icon: "antenna",
  kind: "source",
  isSingle: true,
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
      const find: Find = (id, type) =>
        type ? receivedData(node.engine, type, id) : typeof id === "string" ? entityNamed(node.engine, id) : undefined;
      const values = (node.linked as Layout).map(([name, type]): [string, Value] => {
        const sent = name === "who" ? args.invoker : own(args, name);
        const value = fromHost(type, sent, find);
        return [name, value ?? zeroOf(type)];
      });
      node.fire("out", Object.fromEntries(values));
    },
  },
});
