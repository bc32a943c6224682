import { defineEffect } from "../shared/define-effect.ts";

export const tracer = defineEffect({
  type: "tracer",
  title: "Tracer",
  icon: "move-right",
  help: "A streak that flies along a bullet's path.",
  keywords: ["bullet", "streak", "shot"],
  fields: {
    end: { type: "vec3", default: [512, 0, 64], help: "Where it stops." },
    speed: { type: "float", default: 6000, min: 1, advanced: true, help: "Units a second." },
    color: { type: "color", default: "#ffd98c", advanced: true, help: "Its colour." },
  },
  placed: true,
  summary: (node) => `tracer to ${node.show("end")}`,
});
