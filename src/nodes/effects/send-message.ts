import { proseArguments, sendFitted } from "../../runtime/messages/fit-text.ts";
import { toHost } from "../../runtime/values/host.ts";
import type { Value } from "../../runtime/values/types.ts";
import { defineSender, profileProblem, RECIPIENTS, send } from "../shared/define-sender.ts";
import { ARGUMENT_ROWS } from "../shared/fields.ts";
import { message, messageArguments, messageChoices } from "../shared/message-fields.ts";
import { audienceOf, toSuffix } from "../shared/recipients.ts";

export const sendMessage = defineSender({
  type: "sendMessage",
  title: "Send Message",
  icon: "mail",
  help: "Sends a message that the file declares, or a standard one with every field in your hands.",
  keywords: ["usermessage", "custom", "network", "client", "rpc", "saytext2"],
  starter: { fields: { message: "SayText" }, rows: [{ id: "text", value: "Hello" }] },
  fields: { message, ...RECIPIENTS },
  rows: ARGUMENT_ROWS,
  shape: (node) => ({ fields: messageChoices(node), arguments: new Map(Object.entries(messageArguments(node))) }),
  summary: (node) => `send ${node.show("message")}${toSuffix(node)}`,
  check(node) {
    const { data } = node.declarations;
    const given = new Map(node.rows.filter(({ id }) => !node.has(id)).map(({ id, value }) => [id, value]));
    const known = Object.entries(messageArguments(node)).map(
      ([arg, type]) => [arg, data.read(type, given.get(arg)) ?? data.zeroOf(type)] as const,
    );
    return profileProblem(node, node.name("message"), Object.fromEntries(known), (row) => ({ row }));
  },
  link: (node) => Object.keys(messageArguments(node)),
  on: {
    in(node, values) {
      const args = (node.linked as string[]).map((arg, i) => [arg, toHost(values.rows[i] as Value)] as const);
      const name = node.fields.message;
      sendFitted(Object.fromEntries(args), proseArguments(name), (fitted) =>
        send(node, name, fitted, audienceOf(node, values)),
      );
      node.fire("out");
    },
  },
});
