import { PARTICLE_STYLES } from "../../runtime/world/assets.ts";
import { defineEffect } from "../shared/define-effect.ts";
import { follow, lasting } from "../shared/effect-fields.ts";

export const particles = defineEffect({
  type: "particles",
  title: "Particles",
  icon: "sparkles",
  help: "A burst of sparks, smoke, fire or blood, or a trail. One that lasts gives off `count` a second.",
  keywords: ["vfx", "burst", "emitter", "impact", "sparks", "blood", "trail"],
  presets: [
    { title: "Explosion", help: "A ball of fire.", keywords: ["blast", "boom"], fields: { style: "explosion" } },
    { title: "Smoke", help: "A puff of smoke.", fields: { style: "smoke" } },
  ],
  fields: {
    style: { type: "text", mode: "literal", choices: PARTICLE_STYLES, default: "sparks", help: "What they look like." },
    count: { type: "int", default: 24, min: 0, max: 1000, help: "How many." },
    direction: {
      type: "vec3",
      default: [0, 0, 0],
      advanced: true,
      help: "The way that they fly, or zero for all round. A trail is this long.",
    },
    scale: { type: "float", default: 1, min: 0, max: 100, advanced: true, help: "Multiplies their size and spread." },
    color: { type: "color", optional: true, advanced: true, help: "In place of the style's own." },
    lasting,
    follow,
  },
  placed: true,
  lasting: "lasting",
  summary: (node) => node.show("style"),
});
