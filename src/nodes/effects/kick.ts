import { defineEffect } from "../shared/define-effect.ts";

export const kick = defineEffect({
  type: "kick",
  title: "View Kick",
  icon: "chevrons-up",
  help: "Jolts a player's view, which then settles. Their aim is not changed.",
  keywords: ["recoil", "punch", "flinch", "camera"],
  fields: {
    angles: { type: "vec3", default: [-2, 0, 0], help: "Pitch, yaw and roll in degrees. A negative pitch kicks up." },
  },
  to: "who",
  summary: (node) => `kick ${node.show("angles")}`,
});
