import { defineNode } from "../../definition/node.ts";
import { PLAYBACK } from "../../runtime/client/service.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import { fail } from "../../runtime/engine/fault.ts";
import type { OpenMessage } from "../../runtime/messages/open-message.ts";
import { MESSAGES } from "../../runtime/messages/outbox.ts";
import { HOOK_MODES, withRole } from "../../runtime/messages/roles.ts";
import { toHost } from "../../runtime/values/host.ts";
import { own } from "../../runtime/values/types.ts";
import { message, messageArguments, messageChoices } from "../shared/message-fields.ts";

function hooked(engine: Engine): OpenMessage {
  return (
    engine.service(MESSAGES).open ?? fail("No message is being hooked. This works only before a hook's first wait.")
  );
}

export const hookMessage = /* @__PURE__ */ withRole(
  "hook",
  defineNode({
    type: "hookMessage",
    title: "Hook Message",
    kind: "source",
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
    services: [PLAYBACK, MESSAGES],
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

const field = { type: "text", mode: "literal", refers: "argument", help: "The argument to change." } as const;
const value = { type: "any", help: "Its new value." } as const;

export const changeMessage = /* @__PURE__ */ withRole(
  "edit",
  defineNode({
    type: "changeMessage",
    title: "Change Message",
    kind: "state",
    side: "server",
    help: "Inside an intercepting hook, changes one argument of the message. Later hooks see the change, and this signal keeps the old value.",
    keywords: ["usermessage", "hook", "edit", "rewrite", "censor"],
    starter: { fields: { message: "SayText", field: "text", value: "…" } },
    fields: { message, field, value },
    shape(node) {
      const args = messageArguments(node);
      const type = own(args, node.name("field")) ?? "any";
      return {
        fields: { ...messageChoices(node), field: { ...field, choices: Object.keys(args) }, value: { ...value, type } },
      };
    },
    summary: (node) => `change ${node.show("field")} to ${node.show("value")}`,
    on: {
      in(node, values) {
        const open = hooked(node.engine);
        const { name } = open.message;
        if (name !== node.fields.message) node.fail(`The hooked message is ${name}, not ${node.fields.message}.`);
        open.change(
          node.engine.service(MESSAGES).catalog.toFields(name, { [node.fields.field]: toHost(values.value) }),
        );
        node.fire("out");
      },
    },
  }),
);

export const blockMessage = /* @__PURE__ */ withRole(
  "edit",
  defineNode({
    type: "blockMessage",
    title: "Block Message",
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
        hooked(node.engine).block(node.fields.keepHooks);
        node.fire("out");
      },
    },
  }),
);
