import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesFrom } from "../../src/build/graph-file.ts";
import { check, printDocument } from "../../src/index.ts";
import { levelNames, readLevel } from "../../src/levels/read-level.ts";
import { isUpright } from "../../src/levels/scene/geometry.ts";
import { Resolver } from "../../src/project/resolve.ts";
import { cornersOf } from "../../src/runtime/world/volumes.ts";
import { DATA, HAS_DATA, near } from "./support.ts";

if (!HAS_DATA)
  console.warn(`Skipping the real levels: they are not in ${DATA}. CUEWIRE_LEVEL_DATA names another folder.`);
const EXPECTED = HAS_DATA ? Object.entries(JSON.parse(readFileSync(join(DATA, "expected.json"), "utf8")).files) : [];
const inFormat = (format) => (HAS_DATA ? EXPECTED.filter(([, each]) => each.format === format) : [["absent", {}]]);
const files = filesFrom(DATA);

function tally(list) {
  const counts = {};
  for (const each of list) counts[each] = (counts[each] ?? 0) + 1;
  return counts;
}

/** Each property, and each member of a class. */
const allIn = (properties) =>
  [...properties.values()].flatMap((each) => [each, ...allIn(each.value?.members ?? new Map())]);
const referencesOf = ({ properties }) =>
  allIn(properties).flatMap(({ value }) => [value].flat().flatMap((each) => each?.reference ?? []));

/** The scene, which must also survive a file and check clean. */
async function sceneFrom(from, choices = {}, variables = []) {
  const { document, diagnostics } = await new Resolver(files).resolve({
    cuewire: 2,
    variables,
    scene: { from, ...choices },
    graphs: [],
  });
  expect([...diagnostics, ...check(printDocument(document))]).toEqual([]);
  return document.scene;
}

const centreOf = (points) =>
  [0, 1].map((axis) => (Math.min(...points.map((p) => p[axis])) + Math.max(...points.map((p) => p[axis]))) / 2);

describe.skipIf(!HAS_DATA)("real levels", () => {
  test.each(inFormat("tiled"))("%s", async (path, expected) => {
    const level = await readLevel(path, files);
    const text = readFileSync(join(DATA, path), "utf8");
    const drawn = new Set(level.layers.flatMap(({ sprites }) => sprites.map(({ prop }) => prop)));
    const texts = text.startsWith("<")
      ? Array.from(text.matchAll(/<object id="(\d+)"[^>]*>\s*<text/g), ([, id]) => id)
      : JSON.parse(text).layers.flatMap(({ objects = [] }) =>
          objects.flatMap((each) => (each.text ? `${each.id}` : [])),
        );
    const kindOf = ({ key, shape }) => (drawn.has(key) ? "tile" : texts.includes(key) ? "text" : shape.kind);
    const pathOf = (layer) => [...layer.groups, layer].map(({ name }) => name).join("/");
    const zones = level.objects.filter((object) => ["rectangle", "ellipse", "polygon"].includes(kindOf(object)));
    const shapeOf = ({ shape }) =>
      ({ ellipse: "round", polygon: "polygon" })[shape.kind] ?? (shape.rotation % 90 ? "rotated box" : "axis box");
    const isStretched = ({ picture, corners: [a, b, , d] }) =>
      [b, d].some(
        ([x, y], axis) => Math.abs(Math.hypot(x - a[0], y - a[1]) - level.tiles[picture].picture.size[axis]) > 0.01,
      );
    // What an object has from its tile is not counted.
    const ownProperties = (thing) => {
      const sprite = thing.layer?.sprites.find(({ prop }) => prop === thing.key);
      const inherited = level.tiles[sprite?.picture]?.properties;
      return new Map([...thing.properties].filter(([name, { value }]) => inherited?.get(name)?.value !== value));
    };
    expect({
      zones: zones.length,
      entities: level.objects.length - zones.length,
      shapes: tally(zones.map(shapeOf)),
      kinds: tally(level.objects.map(kindOf)),
      classes: tally(level.objects.map(({ className }) => className).filter(Boolean)),
      stretchedTiles: level.layers.flatMap(({ sprites }) => sprites).filter((each) => each.prop && isStretched(each))
        .length,
      references: level.objects.flatMap(referencesOf).length,
      propertyTypes: tally(
        [level, ...level.layers, ...level.objects].flatMap((thing) =>
          allIn(ownProperties(thing)).map(({ type }) => type),
        ),
      ),
      tileLayers: level.layers
        .filter(({ cells }) => cells.length > 0)
        .map((layer) => ({ layer: pathOf(layer), filled: layer.cells.length / 4, offset: layer.offset })),
    }).toEqual({ ...expected, format: undefined, orientation: undefined, samples: undefined, checked: undefined });

    const scene = await sceneFrom(path);
    expect(scene.props).toHaveLength(level.objects.length);
    for (const sample of expected.samples) {
      const object = level.objects.find(({ uid }) => uid === `${sample.id}`);
      const { corners = [sample.position], rotation = 0, refers = [] } = sample;
      expect([
        object.name,
        object.className,
        pathOf(object.layer),
        kindOf(object),
        object.shape.rotation,
        referencesOf(object),
      ]).toEqual([sample.name, sample.class ?? "", sample.layer, sample.kind, rotation, refers.map(String)]);
      expect(object.shape.corners).toEqual(near(corners));
      const prop = scene.props.find(({ uid }) => uid === object.uid);
      expect([prop.values.position, prop.tags?.[0]]).toEqual([near([...centreOf(corners), 0]), sample.class]);
      if (sample.name) expect(prop.id).toBe(sample.name);
    }
  });

  test.each(inFormat("ldtk"))("%s", async (path, expected) => {
    const project = JSON.parse(readFileSync(join(DATA, path), "utf8"));
    const names = await levelNames(files.read(path));
    const levels = await Promise.all(names.map((name) => readLevel(`${path}#${name}`, files)));
    const objects = levels.flatMap((level) => level.objects);
    const [zones, entities] = [true, false].map((wanted) => objects.filter(({ isZone }) => isZone === wanted));
    const valueCells = ({ layers, tiles }) =>
      layers.flatMap(({ cells }) =>
        [...cells].filter((index, at) => at % 4 === 2 && tiles[index].properties.has("value")),
      );
    expect({
      levels: levels.length,
      zones: zones.length,
      entities: entities.length,
      shapes: tally(zones.map(({ shape }) => (shape.kind === "rectangle" && isUpright(shape) ? "axis box" : "round"))),
      zoneKinds: tally(zones.map(({ className }) => className)),
      entityKinds: tally(entities.map(({ className }) => className)),
      references: objects.flatMap(referencesOf).length,
      intGridFilled: levels.flatMap(valueCells).length,
      propertyTypes: tally(
        [...levels, ...objects].flatMap(({ properties }) =>
          allIn(properties).map(({ type }) => type.replace(/\w*Enum\.\w+/, "Enum")),
        ),
      ),
    }).toEqual({
      ...expected,
      format: undefined,
      version: undefined,
      layout: undefined,
      samples: undefined,
      checked: undefined,
    });

    for (const sample of expected.samples) {
      const stored = [project, ...project.worlds]
        .flatMap((world) => world.levels)
        .find(({ identifier }) => identifier === sample.level);
      const [left, top] = sample.space === "world" ? [stored.worldX, stored.worldY] : [0, 0];
      const [min, max] = [sample.min, sample.max].map(([x, y]) => [x - left, y - top, 0]);
      const scene = await sceneFrom(`${path}#${sample.level}`, {}, [{ name: "patrol", type: "vec3[]", per: "entity" }]);
      const prop = scene.props.find(({ uid }) => uid === sample.iid);
      expect(prop).toMatchObject({
        tags: [sample.name],
        values: { position: [...centreOf([min, max]), 0] },
        size: max.map((most, axis) => most - min[axis]),
      });
      expect(scene.zones.find(({ uid }) => uid === sample.iid)).toEqual(
        sample.shape && { name: prop.id, min, max, uid: sample.iid },
      );
      expect(referencesOf(objects.find(({ uid }) => uid === sample.iid))).toEqual(sample.refers ?? []);
      if (sample.pointCells)
        expect(prop.values.patrol).toEqual(sample.pointCells.patrol.map(([x, y]) => [x * 16 + 8, y * 16 + 8, 0]));
    }
  });

  /** Each game's convention, as its scene would state it. */
  const CONVENTIONS = {
    "gltf/folio-2025": {
      zonesFrom: ["refZoneBounding*", "refZoneFrustum*", "refWaterfallZone"].map((match) => ({
        match,
        shape: "circle",
      })),
      solidFrom: [
        { match: "cuboid*", width: 1 },
        { match: "tube*", shape: "cylinder" },
        { match: "ball*", shape: "sphere" },
        "hull*",
        "trimesh*",
      ],
      propsFrom: ["ref*"],
    },
    "gltf/three64": { solidFrom: ["collider=*"], propsFrom: ["component=*"] },
    "gltf/omi": {},
  };

  test.each(inFormat("gltf"))("%s", async (path, expected) => {
    const { objects } = await readLevel(path, files);
    const convention = CONVENTIONS[dirname(path)];
    const scene = await sceneFrom(path, convention);
    // As zones, the colliders keep their exact shapes.
    const solid = await sceneFrom(path, {
      zonesFrom: convention.solidFrom ?? ["BoxShapeKinematic*", "KinematicSameNode"],
    });
    const volumes = new Set([...scene.zones, ...solid.zones].map(({ name }) => name));
    expect({
      nodes: objects.length,
      zones: scene.zones.length,
      colliders: solid.zones.length,
      shapes: tally(scene.zones.map((zone) => (zone.points ? "round" : zone.angles ? "rotated box" : "axis box"))),
      propertyTypes: tally(
        objects.flatMap(({ properties }) =>
          [...properties.values()].map(({ type }) => type.replace("boolean", "bool")),
        ),
      ),
    }).toEqual({
      nodes: expected.nodes,
      zones: expected.zones,
      colliders: expected.colliders,
      shapes: expected.shapes,
      propertyTypes: expected.propertyTypes,
    });
    if (convention.propsFrom) expect(scene.props.filter(({ id }) => !volumes.has(id))).toHaveLength(expected.entities);
    const boxes = solid.zones.filter(({ name }) => /^(cuboid|Box|Kinematic)/.test(name));
    const { "axis box": upright = 0, "rotated box": turned = 0 } = expected.colliderShapes;
    expect([boxes.length, boxes.filter(({ angles }) => angles).length]).toEqual([upright + turned, turned]);

    for (const sample of expected.samples) {
      const object = objects.find(({ key }) => key === `node ${sample.node}`);
      const zone = (sample.role === "trigger" ? scene : solid).zones.find(({ name }) => name === sample.name);
      expect([object.name, object.origin]).toEqual([sample.name, near(sample.position)]);
      if (sample.role === "entity")
        expect(scene.props.find(({ id }) => id === sample.name).values.position).toEqual(near(sample.position));
      if (sample.corners) {
        const corners = cornersOf(zone.min, zone.max, zone.angles, true);
        for (const corner of sample.corners) expect(corners).toContainEqual(near(corner));
        expect(zone.angles !== undefined).toBe(sample.shape === "rotated box");
      }
      for (const [x, z] of sample.radius ? zone.points : [])
        expect(Math.hypot(x - sample.position[0], z - sample.position[2])).toEqual(near(sample.radius));
    }
  });
});
