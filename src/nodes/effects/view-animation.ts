import { defineEffect } from "../shared/define-effect.ts";

export const viewAnimation = defineEffect({
  type: "viewAnimation",
  title: "View Animation",
  icon: "hand",
  help: "Animates the weapon that a player sees in their own hands.",
  keywords: ["weapon", "viewmodel", "first person", "reload", "sequence"],
  fields: { animation: { type: "text", refers: "animation", default: "fire", help: "The name of the animation." } },
  to: "who",
  summary: (node) => `animate ${node.show("animation")}`,
});
