import { defineNode } from "../../definition/node.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import type { Value } from "../../runtime/values/types.ts";
import { message, messageArguments, messageChoices } from "../shared/message-fields.ts";

export const onMessage = /* @__PURE__ */ withRole(
  "receive",
  defineNode({
    type: "onMessage",
    title: "On Message",
    icon: "mail-open",
    kind: "source",
    side: "client",
    help: "Fires when this client gets a message, and puts its arguments on the signal. `who` is the local player.",
    keywords: ["usermessage", "receive", "listen", "network"],
    starter: { fields: { message: "SayText" } },
    fields: { message },
    shape: (node) => ({
      fields: messageChoices(node),
      outputs: { out: { adds: { ...messageArguments(node), who: "entity" } } },
    }),
    summary: (node) => `on message ${node.show("message")}`,
    steps: { received: (node, values: Record<string, Value>) => node.fire("out", values) },
  }),
);
