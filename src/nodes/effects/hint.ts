import { defineText } from "../shared/define-text.ts";

export const hint = defineText({
  type: "hint",
  title: "Hint",
  icon: "info",
  help: "Shows a hint box for ten seconds. Empty text hides it.",
  keywords: ["tip", "help", "tutorial", "hinttext", "usermessage"],
  message: "HintText",
  verb: "hint",
  sample: "Find the way out",
  build: ({ text }) => ({ text }),
});
