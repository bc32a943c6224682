import { defineNode } from "../../definition/node.ts";
import { toFields } from "../../runtime/messages/arguments.ts";
import { proseArguments, sendFitted } from "../../runtime/messages/fit-text.ts";
import { formatOf } from "../../runtime/messages/formats.ts";
import { withRole } from "../../runtime/messages/roles.ts";
import { toHost } from "../../runtime/values/host.ts";
import { own } from "../../runtime/values/types.ts";
import { hookedMessage, message, messageArguments, messageChoices } from "../shared/message-fields.ts";

const field = { type: "text", mode: "literal", refers: "argument", help: "The argument to change." } as const;
const value = { type: "any", help: "Its new value." } as const;

export const changeMessage = /* @__PURE__ */ withRole(
  "edit",
  defineNode({
    type: "changeMessage",
    title: "Change Message",
    icon: "pencil-line",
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
        fields: {
          ...messageChoices(node),
          field: { ...field, choices: Object.keys(args) },
          value: { ...value, type, ...node.declarations.data.choicesFor(type) },
        },
      };
    },
    summary: (node) => `change ${node.show("field")} to ${node.show("value")}`,
    on: {
      in(node, values) {
        const open = hookedMessage(node.engine);
        const { name } = open;
        if (name !== node.fields.message) node.fail(`The hooked message is ${name}, not ${node.fields.message}.`);
        sendFitted({ [node.fields.field]: toHost(values.value) }, proseArguments(name), (fitted) =>
          open.change(toFields(formatOf(node.engine, name), fitted)),
        );
        node.fire("out");
      },
    },
  }),
);
