import { defineEffect } from "../shared/define-effect.ts";
import { follow, lasting, LIFE, SIZE } from "../shared/effect-fields.ts";

export const light = defineEffect({
  type: "light",
  title: "Light",
  icon: "lightbulb",
  help: "Lights up what is around it, and fades over its life.",
  keywords: ["dynamic", "dlight", "elight", "flash", "lamp", "glow"],
  presets: [
    { title: "Entity Light", help: "A light that an entity carries.", fields: { follow: true, lasting: true } },
  ],
  fields: {
    color: { type: "color", default: "#ffd9a0", help: "Its colour. The alpha is its brightness." },
    radius: { ...SIZE, default: 300, help: "How far it reaches." },
    life: { ...LIFE, default: 0.5 },
    lasting,
    follow,
  },
  placed: true,
  lasting: "lasting",
  summary: (node) => (node.literal("lasting") ? "light on" : `light for ${node.show("life")}`),
});
