/** A level as the views and the map show it: its own scene and the game's as one, with its level file's drawing. */
import { placeOfSprite } from "../../../adapters/shared/flat/layer-painter.ts";
import { boundsOfDrawing } from "../../../adapters/shared/flat/level-art.ts";
import { joinedScene } from "../../../document/joined-scene.ts";
import type { CuewireDocument, PropDocument, SceneDocument } from "../../../document/schema.ts";
import { statedSpace } from "../../../document/space.ts";
import type { Drawing, TileDrawing } from "../../../levels/model/drawing.ts";
import { same } from "../../../runtime/values/types.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { playerHalfIn } from "../../../runtime/world/scene.ts";
import type { Space } from "../../../runtime/world/space.ts";
import type { Moment } from "../../session/session.ts";
import { useDocument } from "../../stores/document.ts";
import { levelDetails, sceneOf } from "../../stores/resolved.ts";
import type { Box } from "./boxes.ts";
import type { ShownEntity } from "./entities.ts";
import { extentOf, hallOf, positionOf } from "./layout.ts";
import { spaceOfScene } from "./plan.ts";

export type ShownModel = Extract<Drawing, { kind: "model" }>;

export interface ShownScene {
  /** In each list the level's come first, and before those the ones that the file lists itself. */
  readonly scene: SceneDocument;
  readonly space: Space;
  readonly tiles?: Extract<Drawing, TileDrawing>;
  readonly model?: ShownModel;
  readonly props: ReadonlyMap<string, PropDocument>;
  readonly zoneNames: ReadonlySet<string>;
  /** The ids of the props that the level file has a sprite for. */
  readonly pictured: ReadonlySet<string | undefined>;
  /** The walls that no drawing shows. */
  readonly ownWalls: NonNullable<SceneDocument["walls"]>;
  /** On the plan: the box round everything, and how far a player can walk. */
  readonly extent: Box;
  readonly hall: Box;
  /** In 2D, the length that speeds and the view's size go by: a tile, or a player if that is larger. */
  readonly pace: number;
}

const MOST_KEPT = 4;

let kept: { readonly from: readonly unknown[]; readonly shown: ShownScene }[] = [];

/** For a resolved document and the name of one of its levels. It is the same object until what it shows changes. */
export function shownScene(document: CuewireDocument, level: string | null): ShownScene {
  const indexIn = ({ levels = [] }: CuewireDocument): number => levels.findIndex(({ name }) => name === level);
  const source = useDocument.getState().document;
  // The document may be an earlier version, in which the level had another index.
  const owners = [indexIn(source), null];
  const drawing = owners.map((owner) => levelDetails(owner)?.drawing).find(Boolean);
  const from = [level, document.scene, sceneOf(document, indexIn(document)), statedSpace(document), drawing];
  const known = kept.find((each) => each.from.every((part, i) => part === from[i]));
  if (known) return known.shown;

  const scene = joinedScene(document, level);
  const space = spaceOfScene(scene);
  const tiles = drawing?.kind === "tiles" ? drawing : undefined;
  const extent = extentOf(scene, tiles && boundsOfTiles(tiles));
  const shown: ShownScene = {
    scene,
    space,
    tiles,
    model: drawing?.kind === "model" ? drawing : undefined,
    props: new Map(scene.props!.map((prop) => [prop.id, prop])),
    zoneNames: new Set(scene.zones!.map(({ name }) => name)),
    pictured: new Set(tiles?.layers.flatMap(({ sprites }) => sprites.map(({ prop }) => prop))),
    ownWalls: drawing ? owners.flatMap((owner) => sceneOf(source, owner)?.walls ?? []) : scene.walls!,
    extent,
    hall: tiles ? extent : hallOf(scene, extent),
    pace: Math.max(2 * playerHalfIn(scene, space)[0], tiles ? tileSizeOf(tiles) : 0),
  };
  kept = [{ from, shown }, ...kept].slice(0, MOST_KEPT);
  return shown;
}

/** A level with no tiles goes by its middling sprite. */
function tileSizeOf({ layers }: TileDrawing): number {
  const tiled = layers.find(({ cells }) => cells.length > 0);
  if (tiled) return tiled.cellSize[1];
  const sides = layers
    .flatMap(({ sprites }) => sprites.map(placeOfSprite))
    .map(({ width, height }) => Math.min(width, height));
  return sides.sort((a, b) => a - b)[sides.length >> 1] ?? 0;
}

/** The scene of the level that is loaded at a moment. */
export function sceneAt({ document, game }: Moment): ShownScene {
  return shownScene(document, game.server.level);
}

/** Whether it is anywhere but where the scene puts it. One that is no prop always is. */
export function hasMoved({ props }: ShownScene, { id, position }: ShownEntity): boolean {
  const prop = props.get(id);
  return !prop || !same(positionOf(prop), position);
}

/** A level file's object that is a zone too, as any with a name and an area is. */
function hasZone({ scene, zoneNames, props }: ShownScene, id: string): boolean {
  return scene.readFrom !== undefined && zoneNames.has(id) && props.has(id);
}

/** One of those that is plainly a thing, such as a door or a guard. Its zone is not drawn. */
export function isActor(shown: ShownScene, entity: ShownEntity): boolean {
  const { id, tags, runsBehaviour } = entity;
  if (!hasZone(shown, id)) return false;
  if (tags.includes(PLAYER)) return true;
  return shown.props.get(id)!.solid !== false || (runsBehaviour && shown.pictured.has(id)) || hasMoved(shown, entity);
}

/** One of those that its zone shows well enough. */
export function isOnlyAZone(shown: ShownScene, entity: ShownEntity): boolean {
  return hasZone(shown, entity.id) && !isActor(shown, entity);
}

/** A level file's object that has neither a class nor a name, such as a cloud or the outline of a wall. */
export function isScenery({ props }: ShownScene, { id, tags }: ShownEntity): boolean {
  return tags.length === 0 && id.startsWith("object#") && props.has(id);
}

function boundsOfTiles(drawing: TileDrawing): Box {
  const { x, y, width, height } = boundsOfDrawing(drawing);
  return { min: [x, y, 0], max: [x + width, y + height, 0] };
}
