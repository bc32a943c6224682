/** The nodes that put a line of text in one of the game's own places. */
import type { FieldSpecs, NodeDefinition, NodeType } from "../../definition/node.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { type MessageName, TEXT_DESTINATION } from "../../runtime/messages/format/fields.ts";
import { withoutColorCodes } from "../../runtime/messages/screen/chat.ts";
import { defineSender, knownSettings, profileProblem, RECIPIENTS, send, TEXT } from "./define-sender.ts";
import { audienceOf, toSuffix } from "./recipients.ts";

interface TextNode extends Pick<NodeDefinition, "type" | "title" | "help" | "keywords"> {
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
function defineText({ message, verb, sample, extra, ...definition }: TextNode): NodeType {
  const fields = { text: { ...TEXT, default: sample }, ...(extra as object), ...RECIPIENTS };
  return defineSender({
    ...definition,
    fields,
    summary: (node) => `${verb} ${node.show("text")}${toSuffix(node)}`,
    check: (node) =>
      profileProblem(node, message, definition.build(knownSettings(node, fields)), () => ({ field: "text" })),
    on: {
      in(node, values) {
        send(node, message, definition.build(values), audienceOf(node, values));
        node.fire("out");
      },
    },
  });
}

function colorCode(color: string | undefined): string {
  if (color === undefined) return "";
  return color.endsWith("ff") ? `\x07${color.slice(1, 7)}` : `\x08${color.slice(1)}`;
}

export const chat = defineText({
  type: "chat",
  title: "Chat",
  help: "Adds a line to players' chat, from the server.",
  keywords: ["say", "announce", "print", "saytext", "usermessage"],
  message: "SayText",
  verb: "say",
  sample: "Hello",
  extra: {
    color: { type: "color", optional: true, advanced: true, help: "The line's colour, in place of the game's." },
  },
  build: ({ text, color }) => ({ client: 0, text: colorCode(color) + withoutColorCodes(text), chat: false }),
});

export const centerText = defineText({
  type: "centerText",
  title: "Centre Text",
  help: "Shows text in the middle of players' screens for two seconds.",
  keywords: ["center", "announce", "print", "textmsg", "usermessage"],
  message: "TextMsg",
  verb: "announce",
  sample: "Get ready",
  build({ text }) {
    // As a format, "%s1" would be replaced, so such text travels as a param.
    const [format, param] = text.includes("%") ? ["%s1", text] : [text, ""];
    return { dest: TEXT_DESTINATION.CENTER, format, params: [param, "", "", ""] };
  },
});

export const hint = defineText({
  type: "hint",
  title: "Hint",
  help: "Shows a hint box for ten seconds. Empty text hides it.",
  keywords: ["tip", "help", "tutorial", "hinttext", "usermessage"],
  message: "HintText",
  verb: "hint",
  sample: "Find the way out",
  build: ({ text }) => ({ text }),
});

export const keyHint = defineText({
  type: "keyHint",
  title: "Key Hint",
  help: "Shows a hint about the controls for twelve seconds. `%+use%` stands for the key bound to that command. Empty text hides it.",
  keywords: ["tip", "prompt", "button", "binding", "keyhinttext", "usermessage"],
  message: "KeyHintText",
  verb: "prompt",
  sample: "%+use% Open",
  build: ({ text }) => ({ hints: [text] }),
});
