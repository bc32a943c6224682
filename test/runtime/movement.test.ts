import { expect, test } from "vitest";
import { check, compile, createRuntime } from "../../src/index.ts";
import { spansAlong, volumeOf } from "../../src/runtime/world/volumes.ts";
import { begin, file, graph, play, player, say, throughJson, x } from "./graphs.ts";
import { seededInts } from "./seeded.ts";

/** Each zone logs +name and -name with the entity. */
function zoned(zones, more = {}, nodes = {}, ...wires) {
  const each = zones.flatMap(({ name }) => [
    [name, ["zone", { zone: name, for: "" }]],
    [`in_${name}`, say(`+${name} \${who}`)],
    [`out_${name}`, say(`-${name} \${who}`)],
  ]);
  return file(
    { scene: { zones, ...more } },
    graph(
      { ...Object.fromEntries(each), ...nodes },
      ...zones.flatMap(({ name }) => [`${name}.enter > in_${name}`, `${name}.exit > out_${name}`]),
      ...wires,
    ),
  );
}

const slab = (name, from, to) => ({ name, min: [from, -9, -9], max: [to, 9, 9] });

test("a position can be read at once, and conditions see all moves together at the next tick", () => {
  const apart = x('exists(entity("B")) && distance(entity("A"), entity("B")) > 5');
  const { runtime, lines } = begin(
    file({}, graph({ eye: ["watch", { if: apart }], tell: say("apart") }, "eye.rose > tell")),
  );
  for (const id of ["A", "B"]) runtime.add(id);
  runtime.set("position", [100, 0], "A");
  runtime.set({}); // An item, which must not see half of the move.
  expect(runtime.get("position", "A")).toEqual([100, 0, 0]);
  runtime.set("position", [101, 0], "B");
  runtime.tick(1);
  runtime.set("position", [0, 0], "B");
  expect(lines).toEqual([]);
  runtime.tick(1);
  expect(lines).toEqual(["1 apart"]);
});

test("a batch is one item", () => {
  const { runtime, lines } = begin(
    file(
      { variables: { a: 0, b: 0 } },
      graph({ eye: ["watch", { if: x("a != b") }], tell: say("differ") }, "eye.rose > tell"),
    ),
  );
  runtime.batch(() => {
    runtime.set("a", 1);
    runtime.set("b", 1);
  });
  expect(lines).toEqual([]);
  runtime.set("a", 2);
  expect(lines).toEqual(["0 differ"]);
});

test("a condition that asks the game is checked once a tick, however many inputs come", () => {
  let asked = 0;
  const document = file(
    { variables: { n: 0 }, queries: [{ name: "lit", returns: "bool" }] },
    graph({ eye: ["watch", { if: x("lit()") }] }),
  );
  const { runtime } = begin(document, { queries: { lit: () => ++asked < 0 } });
  runtime.tick(0);
  asked = 0;
  for (let n = 0; n < 50; n++) runtime.set("n", n);
  runtime.tick(0.1);
  expect(asked).toBe(1);
});

test("a query that writes is a fault, and the write does not happen", () => {
  const document = file(
    { variables: { n: 0 }, queries: [{ name: "lit", returns: "bool" }] },
    graph({ eye: ["watch", { if: x("lit() && n >= 0") }] }),
  );
  const game = begin(document, { queries: { lit: () => game.runtime.set("n", 1) ?? true } });
  game.runtime.tick(1);
  expect([game.outputs.map(({ message }) => message), game.runtime.get("n")]).toEqual([
    [expect.stringMatching(/"lit".*can only read/)],
    0,
  ]);
});

test("travelling fires each zone passed, in the order met, and a jump fires none", () => {
  const document = zoned([slab("far", 60, 61), slab("near", 20, 21), slab("home", -1, 1), slab("end", 99, 101)]);
  const go = (input) =>
    play(document, 1, [player("A", 0, { position: [0, 0, 0] }), { at: 1, of: "A", ...input }]).slice(1);
  expect(go({ move: [100, 0] })).toEqual(["1 -home A", "1 +near A", "1 -near A", "1 +far A", "1 -far A", "1 +end A"]);
  expect(go({ set: { position: [100, 0] } })).toEqual(["1 -home A", "1 +end A"]);
});

test("a body given to add counts, in place of its kind's", () => {
  const document = zoned([slab("pad", 10, 11)], { kinds: [{ tag: "player", size: [2, 2, 2] }] });
  const at = { position: [5, 0, 0] };
  expect(play(document, 1, [player("small", 0, at), { ...player("large", 0, at), size: [10, 2, 2] }])).toEqual([
    "0 +pad large",
  ]);
});

test("zones that nobody is near add nothing to a save for each entity", () => {
  const bytes = (zoneCount, entityCount) => {
    const { runtime } = begin(zoned(Array.from({ length: zoneCount }, (_, i) => slab(`z${i}`, 100 + i, 101 + i))));
    for (let i = 0; i < entityCount; i++) runtime.add(`e${i}`);
    return JSON.stringify({ ...runtime.snapshot(), checksum: 0 }).length;
  };
  expect(bytes(50, 200) - bytes(50, 100)).toBeLessThan(bytes(1, 200) - bytes(1, 100) + 10);
});

test.each([
  [{}, /no shape/],
  [{ center: [0, 0, 0] }, /no "radius"/],
  [{ min: [0, 0, 0], max: [1, 1, 1], radius: 2 }, /both a box and a sphere/],
  [
    {
      points: [
        [0, 0],
        [1, 1],
      ],
    },
    /three points/,
  ],
  [
    {
      points: [
        [0, 0],
        [1, 1],
        [0, 1],
      ],
      bottom: 2,
      top: 1,
    },
    /bottom above its top/,
  ],
])("the zone %j is refused", (shape, message) => {
  expect(check(zoned([{ name: "z", ...shape }]))).toMatchObject([
    { path: "scene.zones[0]", message: expect.stringMatching(message) },
  ]);
});

function randomZone(below, name) {
  const point = () => [below(60), below(60), below(10)];
  const [px, py, pz] = point();
  const box = { min: [px, py, pz], max: [px + below(25), py + below(25), pz + below(9)] };
  const outline = Array.from({ length: 3 + below(4) }, () => [px + below(30), py + below(30)]);
  const shapes = [
    box,
    { ...box, angles: [below(90), below(360), below(90)] },
    { center: point(), radius: below(15) },
    { points: outline, top: 6 },
  ];
  return { name, ...shapes[below(4)] };
}

/** Whether a point is inside a shape, worked out with none of the runtime's geometry. */
function holds({ min, max, angles = [0, 0, 0], center, radius, points, top }, point) {
  if (center) return Math.hypot(...point.map((value, i) => value - center[i])) <= radius;
  if (points) {
    const crossed = points.filter(([ax, ay], i) => {
      const [bx, by] = points[(i + 1) % points.length];
      return ay > point[1] !== by > point[1] && point[0] < ax + ((point[1] - ay) * (bx - ax)) / (by - ay);
    });
    return crossed.length % 2 === 1 && point[2] <= top;
  }
  const local = point.map((value, i) => value - (min[i] + max[i]) / 2);
  // Undoes the yaw about z, the pitch about y, and the roll about x.
  for (const [degrees, a, b] of [
    [angles[1], 0, 1],
    [angles[0], 2, 0],
    [angles[2], 1, 2],
  ]) {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    [local[a], local[b]] = [local[a] * cos + local[b] * sin, local[b] * cos - local[a] * sin];
  }
  return local.every((value, i) => Math.abs(value) <= (max[i] - min[i]) / 2);
}

test("each shape holds the points that it should, and a body overlaps it if any of its points is inside", () => {
  const below = seededInts("shapes");
  let inside = 0;
  for (let round = 0; round < 300; round++) {
    const zone = randomZone(below, "z");
    const volume = volumeOf(zone);
    for (let i = 0; i < 100; i++) {
      const point = volume.min.map(
        (least, axis) => Math.max(least, -9) - 2 + (below(1000) + 0.123) / (axis < 2 ? 30 : 60),
      );
      const half = [below(4), below(4), below(4)];
      expect(volume.overlaps(point, 0, [0, 0, 0]), JSON.stringify([zone, point])).toBe(holds(zone, point));
      if (!holds(zone, point)) continue;
      inside++;
      expect(
        volume.overlaps(
          point.map((value, axis) => value + (half[axis] * (below(21) - 10)) / 10),
          0,
          half,
        ),
      ).toBe(true);
    }
  }
  expect(inside).toBeGreaterThan(1000);
});

test("a path's stretches inside a shape are those that sampling it finds", () => {
  const below = seededInts("paths");
  let crossed = 0;
  for (let round = 0; round < 600; round++) {
    const volume = volumeOf(randomZone(below, "z"));
    const [from, to, half] = [
      [below(80) + 0.1, -5.2, 3.3],
      [below(80) + 0.4, 85.7, below(9)],
      [below(3), below(3), below(3)],
    ];
    const spans = spansAlong(volume, from, to, half);
    crossed += spans.length;
    for (let part = 0.0003; part < 1; part += 0.01) {
      const isIn = volume.overlaps(
        from.map((value, i) => value + (to[i] - value) * part),
        0,
        half,
      );
      expect(
        spans.some(([enter, exit]) => enter <= part && part <= exit),
        `round ${round}`,
      ).toBe(isIn);
    }
  }
  expect(crossed).toBeGreaterThan(100);
});

test("in a moving crowd, each zone holds just those that overlap it, and exits come before enters", () => {
  for (let seed = 0; seed < 25; seed++) {
    const below = seededInts(`crowd ${seed}`);
    const zones = Array.from({ length: 12 }, (_, i) => randomZone(below, `z${i}`));
    const document = zoned(zones);
    let game = begin(document);
    const sizes = new Map();
    const inside = new Set();
    for (let frame = 0; frame < 40; frame++) {
      const { runtime, lines } = game;
      const take = () => {
        const signs = lines.splice(0).map((line) => {
          const [sign, pair] = [line[line.indexOf(" ") + 1], line.slice(line.indexOf(" ") + 2)];
          expect(inside.has(pair), line).toBe(sign === "-");
          inside[sign === "+" ? "add" : "delete"](pair);
          return sign;
        });
        return signs.join("");
      };
      for (let i = 0; i < 15; i++) {
        const [id, position] = [`e${below(20)}`, [below(80), below(80), below(10)]];
        if (!sizes.has(id)) {
          sizes.set(id, [below(8), below(8), below(8)]);
          runtime.add(id, { values: { position }, size: sizes.get(id) });
        } else if (below(10) === 0 && sizes.delete(id)) runtime.remove(id);
        else runtime.set("position", position, id);
      }
      take();
      if (frame % 7 === 3) game = begin(document, { snapshot: throughJson(runtime.snapshot()) });
      game.runtime.tick(0.1);
      if (game.lines !== lines) lines.push(...game.lines.splice(0));
      expect(take()).toMatch(/^-*\+*$/);
      const expected = zones.flatMap((zone) =>
        [...sizes].flatMap(([id, size]) =>
          volumeOf(zone).overlaps(
            game.runtime.get("position", id) as number[],
            0,
            size.map((length) => length / 2),
          )
            ? `${zone.name} ${id}`
            : [],
        ),
      );
      expect(inside, `seed ${seed}, frame ${frame}`).toEqual(new Set(expected));
    }
  }
});

test("conditions about who is near give what looking at everyone gives, in a crowd large enough for an index", () => {
  const near = 'tagged("mob").filter(m => distance(m, who) < reach).length';
  const document = file(
    { variables: { reach: 12.5 } },
    graph(
      { eye: ["watch", { each: "mob", if: x(`${near} > 2`) }], up: say("${who} true"), down: say("${who} false") },
      "eye.rose > up",
      "eye.fell > down",
    ),
  );
  const below = seededInts("near");
  const { runtime, lines } = begin(document);
  const places = new Map();
  const crowded = new Map();
  for (let frame = 0; frame < 60; frame++) {
    for (let i = 0; i < (frame % 3 === 0 ? 150 : 3); i++) {
      const [id, position] = [`m${below(150)}`, [below(200) - 100, below(200), below(5)]];
      if (!places.has(id)) runtime.add(id, { tags: ["mob"], values: { position } });
      else runtime.move(id, position);
      places.set(id, position);
      if (below(40) === 0 && places.delete(id)) runtime.remove(id);
      for (const [, who, value] of lines.splice(0).map((line) => line.split(" "))) crowded.set(who, value === "true");
      if (!places.has(id)) crowded.delete(id);
    }
    if (frame % 10 === 9) runtime.set("reach", 2 + below(40));
    runtime.tick(0.1);
    for (const [, who, value] of lines.splice(0).map((line) => line.split(" "))) crowded.set(who, value === "true");
    const count = (from) =>
      [...places.values()].filter(
        (to) => Math.hypot(...to.map((value, i) => value - from[i])) < runtime.get("reach") - 1e-9,
      ).length;
    expect(Array.from(places.keys(), (id) => crowded.get(id) ?? false)).toEqual(
      Array.from(places.values(), (at) => count(at) > 2),
    );
  }
});

test("a condition about the entities with one tag is not checked again for a change to any other", () => {
  let checks = 0;
  const document = file(
    { variables: { hp: { type: "int", per: "entity" } }, queries: [{ name: "counted", returns: "bool" }] },
    graph({ eye: ["watch", { if: x('counted() && players().some(p => p.hp > entity("boss").hp)') }] }),
  );
  const { runtime } = begin(document, { queries: { counted: () => ++checks > 0 } });
  runtime.add("boss");
  const checksFor = (input) => {
    checks = 0;
    input();
    return checks;
  };
  expect(checksFor(() => runtime.add("shot", { tags: ["bullet"] }))).toBe(0);
  expect(checksFor(() => runtime.set("hp", 1, "shot"))).toBe(0);
  expect(checksFor(() => runtime.set("hp", 1, "boss"))).toBe(1);
  expect(checksFor(() => runtime.tag("shot", "player"))).toBe(1);
  expect(checksFor(() => runtime.tag("shot", "player", false))).toBe(1);
  expect(checksFor(() => runtime.remove("shot"))).toBe(0);
});

test("conditions about some entities fire as they would if they were checked after everything", () => {
  const conditions = [
    'tagged("red").length > tagged("blue").length',
    'tagged("red").filter(e => e.hp > 1).some(e => hasTag(e, "blue"))',
    'tagged("red").some(e => e.parent && e.parent.hp > 1)',
    'tagged("red").map(e => e.parent).some(e => hasTag(e, "blue"))',
    'tagged(colour).count(e => e.hp > 1) > 1 || tagged("red").length == 0',
    'tagged("red").length > 0 && tagged("red")[0].hp > 1',
    'tagged("red").length > 0 && hasTag(tagged("red").maxBy(e => e.hp), "blue")',
    'exists(tagged("blue").find(e => e.hp == 2))',
    'nearest("red", vec3(0, 0, 0)) && nearest("red", vec3(0, 0, 0)).hp > 1',
    'within("blue", vec3(0, 0, 0), 5).some(e => e.hp > 0)',
    'entity("e1") && entity("e1").hp > 1',
    '(colour == "red" ? tagged("red") : tagged("blue")).some(e => e.hp > 1)',
  ];
  const variables = { hp: { type: "int", per: "entity" }, colour: "red" };
  const nodes = conditions.flatMap((condition, i) => [
    [`w${i}`, ["watch", { if: x(condition) }]],
    [`s${i}`, say(`${i}`)],
  ]);
  const wires = conditions.flatMap((_, i) => [`w${i}.rose > s${i}`, `w${i}.fell > s${i}`]);
  const document = file({ variables }, graph(Object.fromEntries(nodes), ...wires));
  const [plain, polled] = [false, true].map((poll) => {
    const below = seededInts("some entities");
    const { runtime, lines } = begin(document, { poll });
    for (let i = 0; i < 2000; i++) {
      const [id, colour] = [`e${below(5)}`, ["red", "blue"][below(2)]];
      const inputs = [
        () => runtime.remove(id),
        () => runtime.tag(id, colour, below(3) > 0),
        () => runtime.tag(id, colour, below(3) > 0),
        () => runtime.set("hp", below(4), id),
        () => runtime.set("position", [below(9), 0], id),
        () => runtime.set("parent", runtime.entities().find((other) => other < id) ?? null, id),
        () => runtime.set("colour", colour),
        () => runtime.tick(0.1),
      ];
      if (runtime.entities().includes(id)) inputs[below(inputs.length)]();
      else runtime.add(id, { tags: below(2) ? [colour] : [] });
    }
    return lines;
  });
  expect(plain).toEqual(polled);
  expect(new Set(plain.map((line) => line.split(" ")[1])).size).toBe(conditions.length);
});

test("a move that the game makes in answer to a zone is seen by conditions at the next tick, traced or not", () => {
  const nodes = {
    near: ["when", { if: x('nearest("guard", vec3(15, 0, 0)) == entity("A")'), every: 0 }],
    tell: say("near"),
  };
  const document = zoned(
    [slab("gate", 10, 20)],
    { props: ["B", "A"].map((id) => ({ id, tags: ["guard"] })) },
    nodes,
    "near > tell",
  );
  for (const tracing of [{}, { onTrace() {} }]) {
    const heard = [];
    const runtime = createRuntime(compile(document, { trace: "onTrace" in tracing }), {
      ...tracing,
      onOutput({ text }) {
        heard.push(text);
        if (text === "+gate A") runtime.set("position", [0, 0], "A");
      },
    });
    runtime.tick(1);
    runtime.set("position", [15, 0], "A");
    runtime.tick(1);
    expect(heard).toEqual(["+gate A", "near"]);
  }
});
