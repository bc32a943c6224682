import { withoutColorCodes } from "../../runtime/messages/screen/chat.ts";
import { defineText } from "../shared/define-text.ts";

function colorCode(color: string | undefined): string {
  if (color === undefined) return "";
  return color.endsWith("ff") ? `\x07${color.slice(1, 7)}` : `\x08${color.slice(1)}`;
}

export const chat = defineText({
  type: "chat",
  title: "Chat",
  icon: "message-square",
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
