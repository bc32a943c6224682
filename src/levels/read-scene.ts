/** Fills in a scene from the level that it names. */
import { Declarations } from "../document/declarations.ts";
import { inFile } from "../document/files.ts";
import type { FromReader } from "../document/from.ts";
import type { CuewireDocument, SceneDocument, SpaceName } from "../document/schema.ts";
import { SPACES, statedSpace } from "../document/space.ts";
import { NONE } from "../runtime/engine/program.ts";
import type { ValueType } from "../runtime/values/types.ts";
import { splitFrom } from "./kinds.ts";
import type { Drawing } from "./model/drawing.ts";
import type { Level } from "./model/level.ts";
import { refuse } from "./model/limits.ts";
import { readLevel } from "./read-level.ts";
import { tidy } from "./scene/geometry.ts";
import { type Layout, layOut } from "./scene/layout.ts";
import { type UndeclaredProperty, ValueReader } from "./scene/values.ts";

export interface LevelDetails {
  /** The same object until the level or the scene's choices change. */
  readonly drawing: Drawing;
  readonly undeclared: readonly UndeclaredProperty[];
}

export const readScene: FromReader<SceneDocument, LevelDetails> = async (from, scene, { document, cached, report }) => {
  const { classesFrom, solidFrom, propsFrom, zonesFrom, spawnsFrom, ...rest } = scene;
  const { props = [], zones = [], walls = [], spawns = [] } = scene;
  const [file] = splitFrom(from);
  const wishes = {
    solidFrom,
    propsFrom,
    zonesFrom,
    spawnsFrom,
    names: [...props.map(({ id }) => id), ...zones.map(({ name }) => name)],
    uids: [...props, ...zones].flatMap(({ uid }) => uid ?? []),
  };
  const stated = scene.space ?? statedSpace(document);
  const { layout, space, drawing } = await cached(
    JSON.stringify([from, classesFrom, stated, wishes]),
    async (files) => {
      const level = await readLevel(from, files, classesFrom);
      const space = spaceFor(level, stated);
      try {
        const layout = layOut(level, { ...wishes, space: SPACES[space] });
        return { layout, space, drawing: drawingOf(level, file, layout) };
      } catch (thrown) {
        throw inFile(file, thrown);
      }
    },
  );
  const ownIds = new Set([...props, ...(document.scene?.props ?? [])].map(({ id }) => id));
  const values = new ValueReader(layout, entityVariablesOf(document), ownIds);
  const value: SceneDocument = {
    ...(!SPACES[space].isFlat && layout.lowest < 0 && { ground: tidy([layout.lowest])[0] }),
    ...rest,
    readFrom: from,
    space,
    props: [...props, ...values.props()],
    zones: [...zones, ...layout.zones],
    walls: [...walls, ...layout.walls],
    spawns: [...spawns, ...layout.spawns],
  };
  for (const warning of layout.warnings) report(warning);
  for (const problem of values.problems) report({ file: from, ...problem });
  return { value, details: { drawing, undeclared: [...values.undeclared.values()] } };
};

/** Nothing in a glTF file says so when its z is up, so the game can. */
function spaceFor({ kind }: Level, stated: SpaceName | undefined): SpaceName {
  const usual = kind === "tiles" ? "y-down" : "y-up";
  if (stated !== undefined && (stated === "y-down") !== (usual === "y-down"))
    refuse(
      `The game's space is ${stated}, and this level's is ${usual}. A game has one space.`,
      undefined,
      "mixed-spaces",
    );
  return stated ?? usual;
}

const variablesByDocument = new WeakMap<CuewireDocument, ReadonlyMap<string, ValueType>>();

function entityVariablesOf(document: CuewireDocument): ReadonlyMap<string, ValueType> {
  if (!variablesByDocument.has(document)) {
    const perEntity = [...new Declarations(document, "server").variables.values()].filter(({ slot }) => slot !== NONE);
    variablesByDocument.set(document, new Map(perEntity.map(({ name, type }) => [name, type])));
  }
  return variablesByDocument.get(document)!;
}

function drawingOf(level: Level, file: string, { objects }: Layout): Drawing {
  if (level.kind === "model") {
    const placed = [...objects.values()];
    const props = new Map(placed.flatMap(({ object, prop }) => (prop ? [[object.node!, prop.id] as const] : [])));
    const zones = placed.flatMap(({ object, isZone }) => (isZone ? object.node! : []));
    return { kind: "model", file, scene: level.scene, props, zones, files: [file, ...level.files] };
  }
  const pictures = level.tiles.map(({ picture, className }) => (className ? { ...picture, className } : picture));
  const layers = level.layers.map(
    ({ name, isVisible, opacity, tint, offset, cellSize, cellOutline, cells, sprites }) => ({
      name,
      isVisible,
      opacity,
      tint,
      offset,
      cellSize,
      cellOutline,
      ...(cellOutline.length === 6 && { isHexagonal: true }),
      cells,
      sprites: sprites.map((sprite) => ({ ...sprite, prop: sprite.prop && objects.get(sprite.prop)!.prop?.id })),
    }),
  );
  const files = [...new Set(pictures.flatMap((picture) => picture.file ?? []))];
  return { kind: "tiles", size: level.size, background: level.background, pictures, layers, files };
}
