import { defineNode } from "../../definition/node.ts";
import { localPlayer } from "../../runtime/client/entity-view.ts";
import { signalValues } from "../../runtime/messages/catalog.ts";
import type { Message } from "../../runtime/messages/format/fields.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import { message, messageArguments, messageChoices } from "../shared/message-fields.ts";

export const onMessage = /* @__PURE__ */ withRole(
  "receive",
  defineNode({
    type: "onMessage",
    title: "On Message",
    icon: "mail-open",
    kind: "source",
    isSingle: true,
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
    steps: {
      received: (node, received: Message) =>
        node.fire("out", { ...signalValues(node.engine, received), who: localPlayer(node.engine) }),
    },
  }),
);
