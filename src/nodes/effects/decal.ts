import { defineEffect } from "../shared/define-effect.ts";
import { SIZE } from "../shared/effect-fields.ts";

export const decal = defineEffect({
  type: "decal",
  title: "Decal",
  icon: "stamp",
  help: "Leaves a mark on a surface. A Trace gives the point and the normal.",
  keywords: ["mark", "bullet hole", "scorch", "stain", "spray"],
  fields: {
    decal: { type: "text", refers: "decal", default: "bulletHole", help: "The name of the mark." },
    normal: { type: "vec3", default: [0, 0, 1], help: "The way that the surface faces." },
    size: { ...SIZE, default: 8, advanced: true, help: "Its width." },
  },
  placed: true,
  summary: (node) => `mark ${node.show("decal")}`,
});
