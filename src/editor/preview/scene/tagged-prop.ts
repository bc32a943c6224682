import { newUid } from "../../../document/identity.ts";
import { camelCase } from "../../../document/names.ts";
import type { PropDocument, SceneDocument } from "../../../document/schema.ts";
import { FreshNames } from "../../../refactor/edits/scope.ts";
import { round } from "../../../runtime/engine/operations.ts";
import { playerHalfIn } from "../../../runtime/world/scene.ts";
import { freePlaceNear, freeSpawn } from "../../../sandbox/spawns.ts";
import { byAxis } from "./boxes.ts";
import { headingOf, onPlan, spaceOfScene } from "./plan.ts";

/** In players' widths. */
const DISTANCE = 4;

/** A figure with the tag, on a free place in front of where the first player starts. `scene` is all that the map shows. */
export function newTaggedProp(scene: SceneDocument, tag: string): PropDocument {
  const space = spaceOfScene(scene);
  const size = byAxis((i) => (space.isFlat && i === 2 ? 0 : 2 * playerHalfIn(scene, space)[i]));
  const { position: start, angles } = freeSpawn(scene, space, []);
  const heading = (headingOf(space, angles?.[1] ?? 0) * Math.PI) / 180;
  const forward = onPlan(space, [Math.cos(heading), Math.sin(heading), 0]);
  const ahead = byAxis((i) => start[i] + DISTANCE * size[0] * forward[i]);
  const place = freePlaceNear(scene, space, ahead, [start]);
  const id = new FreshNames((scene.props ?? []).map((prop) => prop.id)).take(`${camelCase(tag)}1`);
  const position = byAxis((i) => round(place[i], 3) + 0);
  return { id, uid: newUid(), tags: [tag], values: { position }, size, look: "figure" };
}
