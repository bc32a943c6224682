import { defineEffect } from "../shared/define-effect.ts";
import { SIZE } from "../shared/effect-fields.ts";

export const muzzleFlash = defineEffect({
  type: "muzzleFlash",
  title: "Muzzle Flash",
  icon: "flame",
  help: "A flash at the end of an entity's weapon.",
  keywords: ["gun", "fire", "shoot", "weapon"],
  fields: {
    size: { ...SIZE, default: 12, help: "Its width." },
    color: { type: "color", default: "#ffcc73", advanced: true, help: "Its colour." },
  },
  belongsToEntity: () => true,
});
