import { defineNode } from "../../definition/node.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import { hookedMessage } from "../shared/message-fields.ts";

export const blockMessage = /* @__PURE__ */ withRole(
  "edit",
  defineNode({
    type: "blockMessage",
    title: "Block Message",
    icon: "ban",
    kind: "state",
    side: "server",
    help: "Inside an intercepting hook, keeps the message from being sent.",
    keywords: ["usermessage", "hook", "drop", "cancel", "suppress", "mute"],
    fields: {
      keepHooks: {
        type: "bool",
        mode: "literal",
        default: false,
        advanced: true,
        help: "The other hooks still see it. Post hooks always do.",
      },
    },
    summary: () => "block the message",
    on: {
      in(node) {
        hookedMessage(node.engine).block(node.fields.keepHooks);
        node.fire("out");
      },
    },
  }),
);
