import { TEXT_DESTINATION } from "../../runtime/messages/format/fields.ts";
import { defineText } from "../shared/define-text.ts";

export const centerText = defineText({
  type: "centerText",
  title: "Centre Text",
  icon: "type",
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
