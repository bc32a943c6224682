import { defineEffect } from "../shared/define-effect.ts";
import { follow, lasting, LIFE, SIZE } from "../shared/effect-fields.ts";

export const sprite = defineEffect({
  type: "sprite",
  title: "Sprite",
  icon: "image",
  help: "A flat picture that faces the viewer, and fades over its life.",
  keywords: ["glow", "flare", "billboard", "halo", "marker"],
  fields: {
    sprite: { type: "text", refers: "sprite", default: "glow", help: "The name of the picture." },
    size: { ...SIZE, default: 32, help: "Its width." },
    color: { type: "color", default: "#ffffff", help: "Its tint." },
    life: { ...LIFE, default: 1 },
    velocity: { type: "vec3", default: [0, 0, 0], advanced: true, help: "How far it drifts each second." },
    lasting,
    follow,
  },
  placed: true,
  lasting: "lasting",
  summary: (node) => `show ${node.show("sprite")}`,
});
