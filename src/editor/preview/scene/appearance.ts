import type { PropDocument, SceneDocument } from "../../../document/schema.ts";
import { hashOf } from "../../../runtime/engine/random.ts";
import { own, type Vec3 } from "../../../runtime/values/types.ts";
import { PLAYER, PLAYER_SIZE } from "../../../runtime/world/body.ts";
import { bodyOf } from "../../../runtime/world/scene.ts";
import { playerColor } from "../../session/player-colours.ts";
import type { ShownEntity } from "./entities.ts";
import { colorOr, materialColor, sizeIn } from "./layout.ts";
import { onPlan, spaceOfScene } from "./plan.ts";

export interface Appearance {
  readonly look: string;
  /** In the game's coordinates. */
  readonly size: Vec3;
  readonly color: string;
  readonly material: string;
  /** The scene or the game gives it a size, and the scene a look. Otherwise those are only what is usual. */
  readonly hasBody: boolean;
  readonly hasOwnLook: boolean;
  readonly isSolid: boolean;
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

export const ROUND_LOOKS = ["barrel", "lamp", "orb", "pad", "figure"];

const TAG_COLORS = ["#f2705f", "#f5b642", "#8fd65a", "#45cfc0", "#6fa8ff", "#c493fa", "#f58ac8", "#d9c59a"];
const PLAYER_LOOK = { look: "figure", material: "flesh", hasBody: true, hasOwnLook: true, isSolid: true };
const ORB_SIZE: Vec3 = [16, 16, 16];

/** A level file gives its objects no colours, so each class has one. */
function tagColor(tag: string): string {
  return TAG_COLORS[(hashOf(tag) >>> 0) % TAG_COLORS.length]!;
}

/**
 * How an entity is drawn. `prop` is the one that has its id. One that the scene says nothing about is a small orb, so
 * that it can still be seen.
 */
export function appearanceOf(
  scene: SceneDocument,
  prop: PropDocument | undefined,
  entity: Pick<ShownEntity, "id" | "tags" | "size"> = { tags: [], ...prop! },
): Appearance {
  const { id, tags } = entity;
  const space = spaceOfScene(scene);
  const usual = (size: Vec3): Vec3 => onPlan(space, sizeIn(space, size));
  const body = bodyOf({ props: prop && [prop], kinds: scene.kinds }, entity);
  const size = entity.size ?? body?.size;
  if (tags.includes(PLAYER)) return { ...PLAYER_LOOK, size: size ?? usual(PLAYER_SIZE), color: playerColor(id) };
  // A level file gives its objects sizes, and leaves their looks to their kinds.
  const isFromFile = scene.readFrom !== undefined;
  const styled = { ...(isFromFile && scene.kinds?.find(({ tag }) => tags.includes(tag))), ...body };
  const look = styled.look ?? (size ? "box" : "orb");
  const material = styled.material ?? (look === "crate" ? "wood" : look === "door" ? "metal" : "concrete");
  const isPlain = isFromFile && !styled.look && !styled.material && tags.length > 0;
  const color = colorOr(
    styled.color,
    isPlain ? tagColor(tags[0]!) : (own(LOOK_COLORS, look) ?? materialColor(material)),
  );
  const [hasBody, hasOwnLook] = [size !== undefined, styled.look !== undefined];
  const isSolid = body?.size !== undefined && body.solid !== false;
  return { look, size: size ?? usual(ORB_SIZE), color, material, hasBody, hasOwnLook, isSolid };
}
