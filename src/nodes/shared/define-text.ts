/** The nodes that put a line of text in one of the game's own places. */
import type { FieldSpecs, NodeDefinition, NodeType } from "../../definition/node.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { sendFitted } from "../../runtime/messages/fit-text.ts";
import type { MessageName } from "../../runtime/messages/format/fields.ts";
import { defineSender, knownSettings, profileProblem, RECIPIENTS, send, TEXT } from "./define-sender.ts";
import { audienceOf, toSuffix } from "./recipients.ts";

interface TextNode extends Pick<NodeDefinition, "type" | "title" | "icon" | "help" | "keywords"> {
  message: MessageName;
  /** Starts its summary. */
  verb: string;
  /** Its text when it is new. */
  sample: string;
  /** Fields besides `text` and the recipients. */
  extra?: FieldSpecs;
  build(settings: { text: string; color?: string }): ArgumentValues;
}

/* @__NO_SIDE_EFFECTS__ */
export function defineText({ message, verb, sample, extra, ...definition }: TextNode): NodeType {
  const fields = { text: { ...TEXT, default: sample }, ...(extra as object), ...RECIPIENTS };
  return defineSender({
    ...definition,
    fields,
    summary: (node) => `${verb} ${node.show("text")}${toSuffix(node)}`,
    check: (node) =>
      profileProblem(node, message, definition.build(knownSettings(node, fields)), () => ({ field: "text" })),
    on: {
      in(node, values) {
        sendFitted(values, ["text"], (fitted) =>
          send(node, message, definition.build(fitted), audienceOf(node, values)),
        );
        node.fire("out");
      },
    },
  });
}
