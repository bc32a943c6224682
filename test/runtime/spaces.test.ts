import { Euler, MathUtils, Object3D, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { volumeOf } from "../../src/runtime/world/volumes.ts";
import { inReach } from "../../src/sandbox/reach.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { errorsIn, file, graph, play, player, say, x } from "./graphs.ts";
import { seededInts } from "./seeded.ts";

/** The value of an expression, where `who` is a player at the origin. */
function valueIn(scene, type, expr) {
  const rules = graph({ go: ["on", { event: "go" }], keep: ["set", { variable: "v", value: x(expr) }] }, "go > keep");
  const sandbox = sandboxOf(file({ variables: { v: { type } }, events: { go: {} }, scene }, rules));
  sandbox.apply(player("p", 0, { position: [0, 0, 0] }));
  sandbox.apply({ emit: "go", who: "p" });
  return sandbox.server.get("v");
}

function sandboxOf(document) {
  return new Sandbox(compile(document), { onOutput() {} });
}

const near = (vector) => [...vector].map((part) => expect.closeTo(part, 9));

/** The zones that something enters when it is put at a position. */
function zonesAt(scene, position, size?) {
  const graphs = scene.zones.map(({ name }) => ({
    ...graph({ zone: ["zone", { zone: name, for: "" }], tell: say(name) }, "zone.enter > tell"),
    name,
  }));
  const lines = play(file({ scene }, ...graphs), 1, [{ at: 0, add: "e", size, values: { position } }]);
  return lines.map((line) => line.slice(2));
}

describe("pixels with y down", () => {
  const scene = { space: "y-down" };

  test("a yaw is clockwise on the screen, and a player looks from their position", () => {
    const directions = ["forward", "right", "up"].map((name) => valueIn(scene, "vec3", `${name}(vec3(0, 90, 0))`));
    expect(directions).toEqual([near([0, 1, 0]), near([-1, 0, 0]), near([1, 0, 0])]);
    expect(valueIn(scene, "vec3", "eye(who)")).toEqual([0, 0, 0]);
    expect(valueIn(scene, "vec3", "boundsMax(who)")).toEqual([8, 8, 0]);
    const kinds = [{ tag: "player", size: [12, 20, 0] }];
    expect(valueIn({ ...scene, kinds }, "vec3", "boundsMax(who)")).toEqual([6, 10, 0]);
  });

  test.each([0, 5, -1e6])("a body or a point at z = %d is in every shape of zone", (z) => {
    const zones = [
      { name: "box", min: [0, 0, 0], max: [10, 10, 0] },
      { name: "turned", min: [0, 0, 0], max: [10, 10, 0], angles: [0, 45, 0] },
      { name: "round", center: [5, 5, 0], radius: 5 },
      {
        name: "prism",
        points: [
          [0, 0],
          [12, 0],
          [0, 12],
        ],
      },
    ];
    expect(zonesAt({ ...scene, zones }, [5, 5, z])).toEqual(["box", "turned", "round", "prism"]);
    expect(zonesAt({ ...scene, zones }, [10, 10, z], [1, 1, 0])).toEqual(["box"]);
    expect(zonesAt({ ...scene, zones }, [12, 5, z])).toEqual(["turned"]);
  });

  test("walls and solid props stop sight whatever z is, and there is no ground", () => {
    const walls = [{ min: [10, 0, 0], max: [20, 10, 0] }];
    const props = [{ id: "door", size: [10, 10, 0], values: { position: [15, 25] } }];
    const sees = (y, z) =>
      valueIn({ ...scene, walls, props }, "bool", `lineOfSight(vec3(0,${y},7), vec3(30,${y},${z}))`);
    expect([sees(5, 7), sees(5, -7), sees(25, 7), sees(15, -7)]).toEqual([false, false, false, true]);
    const { world } = sandboxOf(file({ scene: { ...scene, walls, props } }));
    expect(world.trace([0, 25, 3], [30, 25, 3], { hull: "standing" })).toMatchObject({
      point: [2, 25, 3],
      entity: "door",
    });
  });
});

describe("metres with y up", () => {
  const scene = { space: "y-up" };
  const turned = (angles) => {
    const object = new Object3D();
    object.setRotationFromEuler(new Euler(...angles.map(MathUtils.degToRad), "YXZ"));
    return object;
  };

  test("angles are three.js's in the order YXZ, and a thing faces along its own z", () => {
    for (const angles of [
      [0, 0, 0],
      [20, 110, 0],
      [-50, -30, 0],
    ]) {
      const own = (...axis) => near(turned(angles).localToWorld(new Vector3(...axis)));
      const directions = ["forward", "right", "up"].map((name) => valueIn(scene, "vec3", `${name}(vec3(${angles}))`));
      expect(directions).toEqual([own(0, 0, 1), own(-1, 0, 0), own(0, 1, 0)]);
    }
  });

  test("a turned box holds the points that three.js says it does", () => {
    const random = seededInts("turned");
    for (let i = 0; i < 500; i++) {
      const angles = [random(360), random(360), random(360)];
      const point = [0, 0, 0].map(() => random(600) / 100 - 3.001);
      const local = turned(angles).worldToLocal(new Vector3(...point));
      const box = volumeOf({ min: [-1, -2, -3], max: [1, 2, 3], angles, yUp: true });
      expect(box.overlaps(point, 0, [0, 0, 0])).toBe([...local].every((part, axis) => Math.abs(part) <= axis + 1));
    }
  });

  test("a prism stands on x and z", () => {
    const points = [
      [0, 0],
      [4, 0],
      [0, 8],
    ];
    const zones = [{ name: "prism", points, bottom: 1, top: 2 }];
    const isIn = (position, size?) => zonesAt({ ...scene, zones }, position, size).length > 0;
    expect([isIn([0.5, 1.5, 6]), isIn([0.5, 6, 1.5]), isIn([3, 1.5, 6]), isIn([3, 3, 6], [3, 3, 3])]).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test("a player is 1.8 metres tall, and the ground is under y", () => {
    expect(valueIn(scene, "vec3", "eye(who)")).toEqual([0, 0.7, 0]);
    expect(valueIn(scene, "vec3", "boundsMax(who)")).toEqual([0.4, 0.9, 0.4]);
    expect(valueIn({ space: "z-up-metres" }, "vec3", "eye(who)")).toEqual([0, 0, 0.7]);
    const sees = (to, more = {}) => valueIn({ ...scene, ...more }, "bool", `lineOfSight(vec3(0, 1, 1), vec3(${to}))`);
    expect([sees([0, 1, -1]), sees([0, -1, 1]), sees([0, -1, 1], { ground: -2 })]).toEqual([true, false, true]);
  });

  test("sound goes round a wall's upright corner", () => {
    const { world } = sandboxOf(file({ scene: { ...scene, walls: [{ min: [-1, 0, -1], max: [1, 9, 1] }] } }));
    expect([world.lineOfSight([-2, 1, 0.5], [0.5, 1, -2]), world.inEarshot([-2, 1, 0.5], [0.5, 1, -2])]).toEqual([
      false,
      true,
    ]);
  });

  test("players take spawn points a metre apart, and use what is a step ahead", () => {
    const spawns = [{ position: [0, 0.9, 0] }, { position: [1, 0.9, 0] }, { position: [2, 0.9, 0] }];
    const props = [2, 9].map((z) => ({
      id: `at${z}`,
      size: [1, 1, 1],
      values: { position: [z === 2 ? 0 : 2, 1.5, z] },
    }));
    const sandbox = sandboxOf(file({ scene: { ...scene, spawns, props } }));
    for (const input of [player("a", 0, { position: [1, 0.9, 0] }), player("b"), player("c")]) sandbox.apply(input);
    const { engine } = sandbox.server;
    expect(sandbox.playerPositions().map(([x]) => x)).toEqual([1, 2, 0]);
    expect(["b", "c"].map((id) => inReach(engine, engine.world.find(id)))).toEqual([null, "at2"]);
  });
});

test("client graphs have the game's space", () => {
  const rules = graph({ begin: ["start"], tell: say("${forward(vec3(0, 0, 0)).z}") }, "begin > tell");
  const document = file({ scene: { space: "y-up" } }, { ...rules, side: "client" });
  expect(play(document, 1, [player("p")])).toEqual(["0 1"]);
  expect(compile(document).server.tables.shared.clientGraphs[0].scene.space).toBe("y-up");
});

test("a game has one space", () => {
  const levels = [
    { name: "a", scene: {} },
    { name: "b", scene: { space: "y-down" } },
  ];
  expect(errorsIn(file({ scene: { space: "y-up" }, levels }))).toMatchObject([
    { code: "mixed-spaces", path: "levels[1].scene.space" },
  ]);
});
