import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { entitiesAt } from "../../src/editor/preview/scene/entities.ts";
import { compile, createRuntime } from "../../src/index.ts";
import { HULLS } from "../../src/runtime/world/body.ts";
import { entry, overlaps, sweep } from "../../src/runtime/world/geometry.ts";
import { hullsOf, movePlayer } from "../../src/sandbox/movement.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { expr, file, graph, join, lines, open, run } from "./support.ts";

const wall = (min, max, material?) => ({ min, max, material });

function worldOf(scene, ...inputs) {
  const { sandbox, apply } = open(file([], { scene }));
  apply(...inputs);
  return sandbox.world;
}

describe("a trace", () => {
  const scene = {
    floor: "dirt",
    walls: [wall([500, -100, 0], [520, 0, 200], "metal"), wall([500, 0, 0], [520, 100, 200], "metal")],
    props: [
      { id: "crate", size: [40, 40, 40], material: "wood", values: { position: [0, 300, 20] } },
      { id: "ghost", size: [40, 40, 40], solid: false, values: { position: [0, 100, 20] } },
    ],
    kinds: [{ tag: "zombie", size: [20, 20, 70], material: "flesh" }],
  };
  const zombie = { add: "z", tags: ["zombie"], values: { position: [-200, 0, 35] } };
  const world = worldOf(scene, join("A", 0, [0, 0, 36]), join("B", 0, [200, 0, 36]), zombie);

  test.each([
    [
      "a player",
      [1000, 0, 30],
      {},
      { point: [184, 0, 30], normal: [-1, 0, 0], entity: "B", material: "flesh", fraction: 0.184 },
    ],
    ["the seam of two walls", [1000, 0, 30], { ignore: "B" }, { point: [500, 0, 30], entity: null, material: "metal" }],
    ["a wall sooner with a hull", [1000, 0, 30], { ignore: "B", hull: "ducking" }, { point: [484, 0, 30] }],
    [
      "a prop, past one that is not solid",
      [0, 1000, 30],
      {},
      { point: [0, 280, 30], entity: "crate", material: "wood" },
    ],
    ["an entity of a kind", [-1000, 0, 30], {}, { point: [-190, 0, 30], normal: [1, 0, 0], entity: "z" }],
    ["the ground", [0, -120, -30], {}, { point: [0, -60, 0], normal: [0, 0, 1], material: "dirt" }],
    ["nothing", [0, -1000, 30], {}, { hit: false, point: [0, -1000, 30], fraction: 1, material: "" }],
  ])("finds %s", (_what, end, options, expected) => {
    expect(world.trace([0, 0, 30], end, options)).toMatchObject({ hit: true, ...expected });
  });

  test("leaves the surface that the last one ended on", () => {
    const { point } = world.trace([301.7, 3.3, 50.1], [900.3, 77.7, 60.9]);
    expect(world.trace(point, [400, 90, 60]).hit).toBe(false);
    expect(world.trace(point, [600, 90, 60])).toMatchObject({ hit: true, fraction: 0 });
  });

  const nodes = {
    go: ["on", { event: "go" }],
    ray: ["trace"],
    say: ["log", { text: expr("`${entity} ${material} ${point} ${normal} ${lineOfSight(who, vec3(600, 0, 0))}`") }],
  };
  const document = file([graph(nodes, ["go.out ray.in", "ray.hit say.in"])], { scene });

  test("in a server graph follows a player's aim, over the head of one who ducks", () => {
    const duck = [
      { at: 2, tag: "ducking", of: "B" },
      { at: 2, set: { position: [200, 0, 18] }, of: "B" },
    ];
    const go = (at) => ({ at, emit: "go", who: "A" });
    const outputs = run(document, [join("A", 0, [0, 0, 36]), join("B", 0, [200, 0, 36]), go(1), ...duck, go(3)]);
    expect(lines(outputs, "text")).toEqual([
      "B flesh (184, 0, 64) (-1, 0, 0) false",
      "none metal (500, 0, 64) (-1, 0, 0) false",
    ]);
  });

  test("is the game's own, if it has one", () => {
    const outputs = [];
    const trace = (start, _end, { ignore }) => ({
      hit: true,
      fraction: 0,
      point: start,
      normal: [0, 1, 0],
      entity: ignore,
      material: "ice",
    });
    const runtime = createRuntime(compile(document), {
      world: { trace, lineOfSight: () => true },
      onOutput: (o) => outputs.push(o),
    });
    runtime.add("A");
    runtime.emit("go", {}, { who: "A" });
    expect(lines(outputs, "text")).toEqual(["A ice (0, 0, 0) (0, 1, 0) true"]);
  });
});

describe("sight and earshot", () => {
  const halves = [wall([0, -5000, 0], [10, -40, 200]), wall([0, 40, 0], [10, 5000, 200])];
  const door = { id: "door", size: [10, 80, 200], values: { position: [5, 0, 100] } };
  const [west, east] = [
    [-200, 300, 64],
    [200, 300, 64],
  ];

  test("sound goes through a doorway that sight cannot, unless the door is shut", () => {
    const heard = (world) => [world.lineOfSight(west, east), world.inEarshot(west, east)];
    expect(heard(worldOf({ walls: halves }))).toEqual([false, true]);
    const sealed = [
      wall([-400, -400, 0], [-390, 400, 200]),
      wall([-400, 390, 0], [0, 400, 200]),
      wall([-400, -400, 0], [0, -390, 200]),
    ];
    expect(heard(worldOf({ walls: [...halves, ...sealed], props: [door] }))).toEqual([false, false]);
    expect(
      heard(worldOf({ walls: [...halves, ...sealed], props: [door] }, { set: { position: [5, 0, 290] }, of: "door" })),
    ).toEqual([false, true]);
  });

  test("a wall hides things that lie on the ground, and a prop does not hide itself", () => {
    expect(worldOf({ walls: halves }).lineOfSight([-200, 300, 0], [200, 300, 0])).toBe(false);
    expect(worldOf({ props: [door] }).lineOfSight(west, [5, 0, 100])).toBe(true);
  });
});

test("the index of walls gives the answers that testing every solid does", () => {
  // On a coarse grid, so that lines often run along faces and through edges.
  const coordinate = fc.oneof(
    fc.integer({ min: -8, max: 8 }).map((step) => step * 20),
    fc.double({ min: -160, max: 160, noNaN: true }),
  );
  const point = fc.tuple(coordinate, coordinate, fc.constantFrom(0, 20, 64.5, -10));
  const size = fc.tuple(fc.constantFrom(0, 20, 200), fc.constantFrom(20, 200), fc.constantFrom(20, 100));
  const boxes = fc.array(fc.tuple(point, size), { maxLength: 30, size: "max" });
  const answers = new Set();
  fc.assert(
    fc.property(
      boxes,
      point,
      fc.array(fc.tuple(point, point, fc.constantFrom(...Object.keys(HULLS))), { minLength: 10 }),
      (placed, position, rays) => {
        const walls = placed.map(([min, extent], i) =>
          wall(
            min,
            min.map((least, axis) => least + extent[axis]),
            `m${i}`,
          ),
        );
        const world = worldOf({ walls, props: [{ id: "crate", size: [80, 80, 80], values: { position } }] });
        for (const [from, to, hull] of rays) {
          const solids = world.solids();
          const screens = solids.filter(
            (solid) => !solid.entity || ![from, to].some((end) => overlaps(solid, end, HULLS.point)),
          );
          const sees = (a, b) => screens.every((screen) => entry(screen, a, b, HULLS.point) >= 1);
          const corners = screens
            .filter(({ min }) => min[0] > -Infinity)
            .flatMap(({ min, max }) =>
              [min[0] - 4, max[0] + 4].flatMap((x) => [min[1] - 4, max[1] + 4].map((y) => [x, y, to[2]])),
            );
          const expected = [
            sees(from, to),
            sees(from, to) || corners.some((corner) => sees(from, corner) && sees(to, corner)),
          ];
          expect([world.lineOfSight(from, to), world.inEarshot(from, to)]).toEqual(expected);
          expect(world.trace(from, to, { hull })).toEqual(sweep(solids, from, to, HULLS[hull]));
          answers.add(expected.join());
        }
      },
    ),
    { seed: 6, numRuns: 150 },
  );
  expect(answers.size).toBe(3);
});

test("a prop that is added, retagged or removed is seen at once", () => {
  const { sandbox, apply } = open(file([], { scene: { kinds: [{ tag: "crate", size: [20, 20, 20] }] } }));
  const inputs = [
    { add: "c", tags: ["crate"], values: { position: [0, 0, 10] } },
    { untag: "crate", of: "c" },
    { tag: "crate", of: "c" },
    { remove: "c" },
  ];
  const sees = () => sandbox.world.lineOfSight([-50, 0, 5], [50, 0, 5]);
  expect([sees(), ...inputs.map((input) => (apply(input), sees()))]).toEqual([true, false, true, false, true]);
});

test("a player's box is the body that the file or the game gives, for traces, walking and drawing", () => {
  const kinds = [{ tag: "player", size: [20, 20, 40] }];
  const scene = { kinds, walls: [wall([100, -99, 50], [200, 99, 60])] };
  const sandbox = new Sandbox(compile({ cuewire: 2, scene, graphs: [] }), { onOutput() {} });
  sandbox.apply({ at: 0, add: "A", tags: ["player"], values: { position: [0, 0, 20] } });
  sandbox.apply({
    at: 0,
    add: "B",
    tags: ["player", "ducking"],
    size: [60, 60, 120],
    values: { position: [0, 500, 30] },
  });
  expect(entitiesAt({ game: sandbox, seconds: 0 }).map(({ size }) => size)).toEqual([
    [20, 20, 40],
    [60, 60, 60],
  ]);
  expect(sandbox.world.trace([-100, 0, 20], [0, 0, 20]).point[0]).toBe(-10);
  const walk = (id, z) => {
    const player = { position: [0, 0, z], angles: [0, 0, 0], ducking: false };
    const solids = sandbox.world.solids().filter(({ entity }) => entity === null);
    return movePlayer(
      player,
      { forward: 1, right: 0, duck: false },
      1,
      solids,
      hullsOf(sandbox.world, sandbox.server.input.entity(id)),
    ).position;
  };
  expect([walk("A", 20), walk("B", 60)]).toEqual([
    [270, 0, 20],
    [70, 0, 60],
  ]);
});

describe("a player", () => {
  const walk = (walls, player, controls, frames = 120) => {
    const solids = worldOf({ walls }).solids();
    let state = { position: [0, 0, 36], angles: [0, 0, 0], ducking: false, ...player };
    for (let i = 0; i < frames; i++)
      state = { ...state, ...movePlayer(state, { forward: 0, right: 0, duck: false, ...controls }, 1 / 60, solids) };
    return [...state.position.map(Math.round), state.ducking];
  };

  test("walks at a steady pace, whatever their pitch", () => {
    expect(walk([], { angles: [80, 90, 0] }, { right: 1 }, 60)).toEqual([270, 0, 36, false]);
  });

  test("slides along a wall", () => {
    expect(walk([wall([100, -900, 0], [110, 900, 200])], { angles: [0, 45, 0] }, { forward: 1 })).toEqual([
      84,
      382,
      36,
      false,
    ]);
  });

  test("climbs a step, but not a ledge, and drops off the far side", () => {
    const steps = [wall([100, -99, 0], [300, 99, 16]), wall([400, -99, 0], [500, 99, 24])];
    expect(walk(steps, {}, { forward: 1 }, 45)).toEqual([203, 0, 52, false]);
    expect(walk(steps, {}, { forward: 1 })).toEqual([384, 0, 36, false]);
  });

  test("is stood on a lift that has risen into them", () => {
    expect(walk([wall([-50, -50, 0], [50, 50, 30])], {}, {})).toEqual([0, 0, 66, false]);
  });

  test("ducks under a low roof, and cannot stand up there", () => {
    const roof = [wall([50, -99, 40], [900, 99, 200])];
    expect(walk(roof, {}, { forward: 1, duck: true })).toEqual([180, 0, 18, true]);
    expect(walk(roof, { position: [180, 0, 18], ducking: true }, {})).toEqual([180, 0, 18, true]);
  });

  test("never ends up inside a wall", () => {
    const number = (min, max) => fc.double({ min, max, noNaN: true });
    const corner = fc.tuple(number(-150, 150), number(-150, 150), fc.constantFrom(0, 0, 45));
    const box = fc.tuple(corner, fc.tuple(number(0, 200), number(0, 200), number(1, 100)));
    const stride = fc.record({
      yaw: fc.oneof(number(0, 360), fc.constantFrom(45, 90)),
      duck: fc.boolean(),
      seconds: number(0, 0.5),
    });
    fc.assert(
      fc.property(
        fc.array(box, { minLength: 5 }),
        fc.array(stride, { minLength: 20, maxLength: 40 }),
        (boxes, strides) => {
          let state = { position: [0, 0, 36], ducking: false };
          const isInside = (solid) =>
            overlaps(
              solid,
              state.position,
              HULLS[state.ducking ? "ducking" : "standing"].map((half) => half - 1e-6),
            );
          const walls = boxes.map(([min, size]) =>
            wall(
              min,
              min.map((least, axis) => least + size[axis]),
            ),
          );
          const solids = worldOf({ walls })
            .solids()
            .filter((solid) => !overlaps(solid, state.position, HULLS.standing));
          for (const { yaw, duck, seconds } of strides) {
            state = movePlayer({ ...state, angles: [0, yaw, 0] }, { forward: 1, right: 0, duck }, seconds, solids);
            expect(solids.filter(isInside)).toEqual([]);
          }
        },
      ),
      { seed: 3, numRuns: 120 },
    );
  });

  test.each([64, 20])("starts at the next spawn point, and uses what is within reach at a height of %d", (height) => {
    const spawns = [{ position: [0, 0, 36] }, { position: [300, 0, 36], angles: [0, 180, 0] }];
    const props = [{ id: "lever", tags: ["lever"], size: [8, 8, 8], values: { position: [100, 0, height] } }];
    const nodes = { used: ["on", { event: "use", for: "lever" }], say: ["log", { text: expr("`${who} ${self}`") }] };
    const document = file([graph(nodes, ["used.out say.in"])], { events: [{ name: "use" }], scene: { spawns, props } });
    const presses = ["A", "B"].flatMap((of) => ["use", "fire"].map((press) => ({ at: 1, press, of })));
    expect(lines(run(document, [join("A"), join("B"), ...presses]), "text")).toEqual(["A lever"]);
  });
});
