import { defineNode } from "../../definition/node.ts";
import { PLAYBACK } from "../../runtime/client/service.ts";
import { HOOK_MODES, withRole } from "../../runtime/messages/roles.ts";
import { MESSAGE_HOOKS, MESSAGES } from "../../runtime/messaging.ts";
import { own } from "../../runtime/values/types.ts";
import { message, messageArguments, messageChoices } from "../shared/message-fields.ts";

export const hookMessage = /* @__PURE__ */ withRole(
  "hook",
  defineNode({
    type: "hookMessage",
    title: "Hook Message",
    icon: "mail-search",
    kind: "source",
    isSingle: true,
    side: "server",
    help: "Fires once for each such message that the server sends, with its arguments, its `recipients` and the sender's `who`. Nothing can be sent until its chain ends or waits.",
    keywords: ["usermessage", "intercept", "filter", "spy", "listen"],
    presets: [
      {
        title: "Intercept Message",
        help: "A hook that can change or block a message.",
        fields: { message: "SayText", mode: "intercept" },
      },
    ],
    starter: { fields: { message: "SayText" } },
    fields: {
      message,
      mode: {
        type: "text",
        mode: "literal",
        choices: HOOK_MODES,
        default: "plain",
        help: "`intercept` comes first, and can change or block the message. `plain` only looks. `post` comes afterwards, and learns whether it was `sent`.",
      },
    },
    services: [PLAYBACK, MESSAGES, MESSAGE_HOOKS],
    shape(node) {
      const outcome = node.name("mode") === "post" && { sent: "bool" as const };
      const adds = {
        ...messageArguments(node),
        recipients: "entity[]",
        reliable: "bool",
        ...outcome,
        who: "entity",
      } as const;
      return { fields: messageChoices(node), outputs: { out: { adds } } };
    },
    summary: (node) =>
      `${own({ intercept: "intercept", post: "after" }, node.name("mode")) ?? "hook"} ${node.show("message")}`,
  }),
);
