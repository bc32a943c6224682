import { describe, expect, test } from "vitest";
import { levelNames } from "../../src/levels/read-level.ts";
import { CELLAR, MODEL, WORLD } from "./samples.ts";
import { bytesOf, glb, near, rects, sceneOf } from "./support.ts";

describe("LDtk", () => {
  const contents = { "maps/world.ldtk": WORLD, "maps/world/Yard.ldtkl": { ...CELLAR, iid: "cellar" } };
  const variables = { opens: "entity[]", patrol: "vec3[]", tint: "color", delay: "float" };

  test.each(["Cellar", "Yard"])("%s gives its entities from the level's own corner", async (name) => {
    const { prop, zones, walls, spawns, space, problems } = await sceneOf(
      contents,
      { from: `maps/world.ldtk#${name}` },
      variables,
    );
    expect(Object.keys(prop)).toEqual(["Lever", "front", "Door#bbbbbbbb", "Door#bbbbbbbb-3", "Pool", "PlayerStart"]);
    expect(prop.Lever).toEqual({
      id: "Lever",
      uid: "aaaaaaaa-1",
      tags: ["Lever"],
      size: [16, 32, 0],
      solid: false,
      values: {
        position: [108, 16, 0],
        opens: ["Door#bbbbbbbb"],
        patrol: [
          [108, 8, 0],
          [140, 24, 0],
        ],
        tint: "#ff8800ff",
      },
    });
    expect(zones).toEqual([
      { name: "front", uid: "bbbbbbbb-1", min: [116, 0, 0], max: [132, 32, 0] },
      { name: "Pool", uid: "cccccccc-1", center: [100, 16, 0], radius: 16 },
    ]);
    expect([space, spawns, rects(walls)]).toEqual([
      "y-down",
      [{ position: [108, 16, 0] }],
      [
        [0, 0, 32, 16],
        [0, 16, 16, 32],
      ],
    ]);
    expect(problems).toEqual([expect.stringMatching(/warning: .* entity aaaaaaaa-1 .* another level/)]);
  });

  test("values and marked tiles can be chosen as solid, and tiles are drawn over the values", async () => {
    const { walls, drawing } = await sceneOf(contents, {
      from: "maps/world.ldtk#Cellar",
      solidFrom: ["value=2", "Spikes=true"],
    });
    expect(rects(walls)).toEqual([[32, 0, 48, 32]]);
    expect(
      drawing.layers.map(({ isVisible, cells, sprites }) => [isVisible, cells.length / 4, sprites.length]),
    ).toEqual([
      [false, 4, 0],
      [true, 1, 0],
      [true, 0, 6],
    ]);
    const [x, y, picture, flips] = drawing.layers[1].cells;
    expect([x, y, flips, drawing.pictures[picture]]).toMatchObject([
      32,
      16,
      8,
      { file: "art/tiles.png", rect: [16, 0, 16, 16] },
    ]);
  });

  test("a level is chosen by its name, with its world where that is needed", async () => {
    const worlds = {
      ...WORLD,
      levels: [],
      worlds: ["Day", "Night"].map((identifier) => ({ identifier, levels: [CELLAR] })),
    };
    const problemsOf = async (world, part) =>
      (await sceneOf({ "w.ldtk": world }, { from: `w.ldtk${part}` })).diagnostics.map(
        ({ message, fix }) => `${message} ${fix}`,
      );
    expect(await problemsOf(worlds, "#Night/Cellar")).toEqual([]);
    expect(await problemsOf({ ...WORLD, levels: [CELLAR] }, "")).toEqual([]);
    expect(await problemsOf(worlds, "#Cellar")).toEqual([
      'Several worlds have a level "Cellar". Write its world first, as in #Day/Cellar.',
    ]);
    expect(await problemsOf(WORLD, "#Celar")).toEqual(['There is no level "Celar". Did you mean "Cellar"?']);
    expect(await problemsOf(WORLD, "")).toEqual(['Say which level, after a "#". Choose from: Cellar, Yard.']);
    expect([await levelNames(bytesOf(WORLD)), await levelNames(bytesOf(worlds))]).toEqual([
      ["Cellar", "Yard"],
      ["Day/Cellar", "Night/Cellar"],
    ]);
  });
});

describe("glTF", () => {
  const variables = { patience: "float", alert: "bool", post: "entity", tint: "color" };

  test.each([
    ["m.gltf", MODEL],
    ["m.glb", glb(MODEL)],
  ])("%s gives triggers, markers and things with extras", async (name, content) => {
    const { prop, zone, walls, spawns, space, ground, drawing, problems } = await sceneOf(
      { [name]: content },
      {},
      variables,
    );
    expect([problems, space, ground, drawing.files]).toEqual([[], "y-up", -3, [name, "the mesh.bin"]]);
    expect(Object.keys(prop)).toEqual([
      "Gate",
      "Orb",
      "Well",
      "Alcove",
      "Guard.001",
      "Door",
      "SecretZone",
      "PlayerStart",
      "Guard.002",
    ]);
    expect(zone.Gate).toEqual({ name: "Gate", min: [10, -4, -6], max: [14, 4, 6], angles: [0, 30, 0] });
    expect(zone.Orb).toEqual({ name: "Orb", center: [10, 0, 0], radius: 4 });
    expect(zone.Well).toMatchObject({
      bottom: -3,
      top: 3,
      points: expect.arrayContaining([
        [11, 0],
        [10, 1],
      ]),
    });
    expect(zone.Alcove).toEqual({ name: "Alcove", min: [-1, 0, 8], max: [1, 2, 10] });
    expect(zone.SecretZone).toEqual({ name: "SecretZone", min: [-3, 0, -11], max: [3, 2, -7] });
    expect(prop["Guard.001"]).toMatchObject({
      tags: ["Guard"],
      values: { position: [4, 0, 4], angles: [0, 90, 0], patience: 2.5, alert: true, post: "Orb", tint: "#ff8000ff" },
    });
    expect(prop.Door).toMatchObject({ values: { position: [21, 2, 0] }, size: [2, 4, 6], solid: true });
    expect(walls).toEqual([{ min: [-1, -3, -1], max: [1, -1, 1] }]);
    expect(spawns).toEqual([{ position: [1, 0.9, 1], angles: [0, 180, 0] }]);
  });

  test("the scene chooses nodes, and says what shape an empty is", async () => {
    const { props, zones, walls } = await sceneOf(
      { "m.gltf": MODEL },
      {
        propsFrom: ["Hall", "Orb"],
        zonesFrom: [{ match: "Guard.002", shape: "sphere", width: 1 }],
        solidFrom: ["Rock"],
      },
    );
    expect(props.map(({ id, values }) => [id, values.parent])).toEqual([
      ["Hall", undefined],
      ["Orb", "Hall"],
    ]);
    expect(zones).toEqual([{ name: "Guard.002", center: [0, 0, 0], radius: 0.5 }]);
    expect(walls).toEqual([{ min: [-1, -1, -1], max: [1, 1, 1] }]);
  });

  test("another of the file's scenes, and a file with z up", async () => {
    expect(Object.keys((await sceneOf({ "m.gltf": MODEL }, { from: "m.gltf#Other" })).prop)).toEqual(["Guard.002"]);
    const { spawns, space } = await sceneOf({ "m.gltf": MODEL }, { space: "z-up-metres" });
    expect([space, spawns[0].position]).toEqual(["z-up-metres", [1, 0, 1.9]]);
    expect((await sceneOf({ "m.gltf": MODEL }, { space: "y-down" })).diagnostics).toMatchObject([
      { code: "mixed-spaces" },
    ]);
  });

  test("OMI's triggers, as they are now and as Godot first wrote them", async () => {
    const { zones, walls } = await sceneOf({
      "m.gltf": {
        asset: { version: "2.0" },
        extensions: {
          OMI_physics_shape: { shapes: [{ type: "cylinder" }] },
          OMI_collider: {
            colliders: [
              { type: "box", size: [2, 2, 2] },
              { type: "capsule", radius: 1, height: 4, isTrigger: true },
            ],
          },
        },
        nodes: [
          { name: "now", extensions: { OMI_physics_body: { trigger: { shape: 0 } } } },
          { name: "area", children: [2], extensions: { OMI_physics_body: { type: "trigger" } } },
          { name: "below", extensions: { OMI_collider: { collider: 0 } } },
          { name: "marked", extensions: { OMI_collider: { collider: 1 } } },
          { name: "block", extensions: { OMI_collider: { collider: 0 } } },
        ],
      },
    });
    expect(zones).toMatchObject([
      { name: "now", bottom: -1, top: 1 },
      { name: "below", max: [1, 1, 1] },
      { name: "marked", top: 2 },
    ]);
    expect(walls).toEqual([{ min: [-1, -1, -1], max: [1, 1, 1] }]);
  });

  test("a group makes the meshes in it solid, and an empty is no wall for its name alone", async () => {
    const group = (name, child) => ({ name, translation: [child * 10, 0, 0], children: [child, child + 1] });
    const inside = [{ name: "Cube", mesh: 0 }, { name: "WallTorch" }];
    const model = { ...MODEL, scenes: [], nodes: [group("Walls", 1), ...inside, group("Rocks", 4), ...inside] };
    const leftsOf = async (scene) => (await sceneOf({ "m.gltf": model }, scene)).walls.map(({ min }) => min);
    expect([await leftsOf({}), await leftsOf({ solidFrom: ["Rocks"] })]).toEqual([[[9, 0, -1]], [[39, 0, -1]]]);
  });

  test("a turned wall is cut into pieces that follow it, and a mirrored zone keeps its shape", async () => {
    const rotation = [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)];
    const nodes = [
      { name: "Wall", mesh: 0, rotation, scale: [4, 1, 0.1] },
      { name: "Zone", rotation, scale: [-4, 1, 2] },
    ];
    const { walls, zones } = await sceneOf({ "m.gltf": { ...MODEL, scenes: [], nodes } });
    const isSolid = (x, z) => walls.some(({ min, max }) => x >= min[0] && x <= max[0] && z >= min[2] && z <= max[2]);
    expect([isSolid(2.5, -2.5), isSolid(-1, 1), isSolid(1, 1), isSolid(2, 0)]).toEqual([true, true, false, false]);
    expect(zones).toMatchObject([{ max: near([4, 1, 2]), angles: near([0, 45, 0]) }]);
  });
});
