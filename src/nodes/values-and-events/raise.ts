import { defineNode, type NodeView } from "../../definition/node.ts";
import type { EventDocument } from "../../document/schema.ts";
import { cuePlayerOf } from "../../runtime/client/cue-player.ts";
import { toHost } from "../../runtime/values/host.ts";
import type { Value } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS } from "../shared/fields.ts";

function serverEvent(node: NodeView): EventDocument | undefined {
  return node.declarations.document.events?.find(({ name, side }) => name === node.name("event") && side !== "client");
}

export const raise = defineNode({
  type: "raise",
  title: "Tell Server",
  icon: "upload",
  kind: "state",
  side: "client",
  help: "Raises an event on the server, with this player as `who`. The event must be marked `open`.",
  keywords: ["raise", "request", "command", "rpc", "vote", "send"],
  fields: { event: { type: "text", mode: "literal", refers: "openEvent", help: "A server event that is open." } },
  rows: ARGUMENT_ROWS,
  shape: (node) => ({ arguments: new Map(Object.entries(serverEvent(node)?.args ?? {})) }),
  check(node) {
    if (serverEvent(node)?.open) return undefined;
    const message = `The server has no event "${node.name("event")}" that is open to players.`;
    return {
      code: "closed-event",
      field: "event",
      message,
      fix: 'Declare it with "open": true.',
      subject: { kind: "event", name: node.name("event") },
    };
  },
  summary: (node) => `tell the server ${node.show("event")}`,
  link: (node) => Object.keys(serverEvent(node)!.args ?? {}),
  on: {
    in(node, { rows }) {
      const args = (node.linked as string[]).map((name, i) => [name, toHost(rows[i] as Value)] as const);
      cuePlayerOf(node.engine)!.host.raise!(node.fields.event, Object.fromEntries(args));
      node.fire("out");
    },
  },
});
