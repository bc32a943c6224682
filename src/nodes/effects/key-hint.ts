import { defineText } from "../shared/define-text.ts";

export const keyHint = defineText({
  type: "keyHint",
  title: "Key Hint",
  icon: "keyboard",
  help: "Shows a hint about the controls for twelve seconds. `%+use%` stands for the key bound to that command. Empty text hides it.",
  keywords: ["tip", "prompt", "button", "binding", "keyhinttext", "usermessage"],
  message: "KeyHintText",
  verb: "prompt",
  sample: "%+use% Open",
  build: ({ text }) => ({ hints: [text] }),
});
