import { defineEffect } from "../shared/define-effect.ts";
import { LIFE, SIZE } from "../shared/effect-fields.ts";

export const tempModel = defineEffect({
  type: "tempModel",
  title: "Temporary Model",
  icon: "box",
  help: "Throws small things that fall, bounce and vanish. They never touch the game.",
  keywords: ["shell", "casing", "brass", "debris", "gib", "eject", "throw"],
  presets: [
    {
      title: "Debris",
      help: "Pieces fly in all directions.",
      keywords: ["break", "shatter"],
      fields: { model: "debris", count: 8, scatter: 200 },
    },
  ],
  fields: {
    model: { type: "text", refers: "model", default: "shell", help: "The name of the model." },
    velocity: { type: "vec3", default: [0, 0, 150], help: "Units a second, at the start." },
    count: { type: "int", default: 1, min: 0, max: 64, advanced: true, help: "How many." },
    scatter: { ...SIZE, default: 0, advanced: true, help: "Up to this much speed is added to each, in any direction." },
    life: { ...LIFE, default: 2.5, advanced: true },
    bounceSound: { type: "text", refers: "sound", default: "", advanced: true, help: "Played when it lands." },
  },
  placed: true,
  summary: (node) => `throw ${node.show("model")}`,
});
