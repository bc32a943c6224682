import type { SceneDocument } from "../../../document/schema.ts";
import { own, type Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER, PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { bodyOf } from "../../../runtime/world/scene.ts";
import { playerColor } from "../../session/player-colours.ts";
import type { ShownEntity } from "../scene/entities.ts";
import { colorOr, materialColor } from "./layout.ts";

export interface Appearance {
  readonly look: string;
  readonly size: Vec3;
  readonly color: string;
  readonly material: string;
}

const LOOK_COLORS = {
  crate: materialColor("wood"),
  barrel: "#c8432f",
  door: materialColor("metal"),
  button: "#ff5c5c",
  lamp: "#ffe2a8",
  orb: "#c493fa",
  pad: "#3fd8e8",
  figure: "#e0564a",
};

/** How an entity is drawn. One that the scene says nothing about is a small orb, so that it can still be seen. */
export function appearanceOf(scene: SceneDocument, entity: Pick<ShownEntity, "id" | "tags" | "size">): Appearance {
  if (entity.tags.includes(PLAYER))
    return { look: "figure", size: entity.size ?? PLAYER_SIZE, color: playerColor(entity.id), material: "flesh" };
  const body = bodyOf(scene, entity);
  const size = entity.size ?? body?.size;
  const look = body?.look ?? (size ? "box" : "orb");
  const material = body?.material ?? (look === "crate" ? "wood" : look === "door" ? "metal" : "concrete");
  const color = colorOr(body?.color, own(LOOK_COLORS, look) ?? materialColor(material));
  return { look, size: size ?? [16, 16, 16], color, material };
}
