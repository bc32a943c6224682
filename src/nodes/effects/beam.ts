import { defineEffect } from "../shared/define-effect.ts";
import { follow, lasting, LIFE, SIZE } from "../shared/effect-fields.ts";

export const beam = defineEffect({
  type: "beam",
  title: "Beam",
  icon: "spline",
  help: "A line of light between two points or entities, or a ring that spreads from a point.",
  keywords: ["laser", "lightning", "ray", "line", "ring", "shockwave"],
  presets: [{ title: "Beam Ring", help: "A ring that spreads outwards.", fields: { shape: "ring" } }],
  fields: {
    shape: {
      type: "text",
      mode: "literal",
      choices: ["line", "ring"],
      default: "line",
      advanced: true,
      help: "A line runs from its position to `end`. A ring lies flat, and grows to `radius`.",
    },
    end: { type: "vec3", default: [0, 0, 128], help: "The far end of a line." },
    endEntity: { type: "entity", default: null, advanced: true, help: "The far end stays on this, in place of `end`." },
    radius: { ...SIZE, default: 128, advanced: true, help: "How far a ring spreads." },
    width: { ...SIZE, default: 2, help: "How thick it is." },
    noise: { ...SIZE, default: 0, advanced: true, help: "How far it strays from straight, like lightning." },
    color: { type: "color", default: "#66ccff", help: "Its colour. The alpha is its brightness." },
    life: { ...LIFE, default: 0.5 },
    lasting,
    follow,
  },
  placed: true,
  lasting: "lasting",
  summary: (node) =>
    node.name("shape") === "ring"
      ? `ring of ${node.show("radius")}`
      : `beam to ${node.show(node.has("endEntity") ? "endEntity" : "end")}`,
});
