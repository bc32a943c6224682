import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { outlineOf } from "../../src/editor/checking/outline.ts";
import { fixesFor } from "../../src/editor/problems/fixes.ts";
import { check } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";

const node = (id, type, fields = {}, more = {}) => ({ id, type, at: [0, 0], fields, ...more });
const start = node("go", "after", { seconds: 1 });
const log = (id, text = "hi") => node(id, "log", { text });
const fileOf = (nodes, wires = [], rest = {}) => ({ cuewire: 2, ...rest, graphs: [{ name: "main", nodes, wires }] });
const started = (last, rest) => fileOf([start, last], [["go.out", `${last.id}.in`]], rest);
const hp = { variables: [{ name: "health", type: "int" }] };
const ping = { events: [{ name: "ping" }] };
const guards = { scene: { props: [{ id: "elder", tags: ["guard"] }] } };
const twin = (thing) => ({ ...thing, uid: "same" });
const plate = (bottom, top, scene = {}, scenarios?) =>
  fileOf([node("step", "zone", { zone: "plate" })], [], {
    scene: { zones: [{ name: "plate", min: [0, 0, bottom], max: [100, 100, top] }], ...scene },
    scenarios,
  });
const held = (fields = {}, cancels = [["pit.exit", "hold.cancel"]], event = "roundOver") =>
  fileOf(
    [node("pit", "zone", { zone: "pit" }), node("hold", "delay", fields), node("go", "on", { event })],
    [["pit.enter", "hold.in"], ...cancels],
    { events: [{ name: event }], scene: { zones: [{ name: "pit", center: [0, 0, 0], radius: 99 }] } },
  );
const used = (fields = {}, tag = "lever") => ({
  cuewire: 2,
  events: [{ name: fields.event ?? "use" }],
  scene: { props: [{ id: "one", tags: [tag] }] },
  graphs: [{ name: "main", for: tag, nodes: [node("used", "on", { event: "use", ...fields })] }],
});
const linking = (type, opens) =>
  fileOf([], [], {
    variables: [{ name: "opens", type, per: "entity" }],
    scene: { props: [{ id: "door" }, { id: "lever", values: { opens } }] },
  });
const loop = (id, more) => node(id, "sound", { sound: "hum", loop: true, ...more });

const brief = (document) => check(document).map(({ code, node: id, path }) => `${code} ${id ?? path}`);

describe("advice", () => {
  test("names only the first node of a chain, or of a circle, that nothing starts", () => {
    const nodes = [log("b"), log("a"), node("c", "delay", { seconds: 1 }), log("d"), { ...log("off"), muted: true }];
    const wires = [
      ["a.out", "b.in"],
      ["c.out", "d.in"],
      ["d.out", "c.in"],
    ];
    expect(brief(fileOf(nodes, wires))).toEqual(["never-started a", "never-started c"]);
  });

  test("names one state of a machine that has no way in, the outermost first", () => {
    const after = (id, state) => ({ ...node(id, "after", { seconds: 1 }), state });
    const machine = (fields = {}, ...ways) =>
      fileOf(
        [
          { ...node("ajar", "state", { initial: true }), state: "open" },
          node("shut", "state", fields),
          node("open", "state"),
          after("opens", "shut"),
          after("shuts", "ajar"),
          node("go", "start"),
        ],
        [["opens.out", "open.enter"], ["shuts.out", "shut.enter"], ...ways],
      );
    expect(brief(machine())).toEqual(["never-entered shut"]);
    expect(brief(machine({}, ["go.out", "shut.leave"]))).toEqual(["never-entered shut"]);
    expect(brief(machine({ initial: true }))).toEqual([]);
    expect(brief(fileOf([node("idle", "state"), log("a")], [["idle.entered", "a.in"]]))).toEqual([
      "never-entered idle",
    ]);
    expect(brief(machine({}, ["go.out", "ajar.resume"]))).toEqual([]);
  });

  test("names the initial states that share a group and a place", () => {
    const initial = (id, fields = {}, more = {}) => node(id, "state", { initial: true, ...fields }, more);
    const apart = [
      initial("calm"),
      initial("inner", {}, { state: "calm" }),
      initial("day", { group: "time" }),
      initial("free", { group: "" }),
      initial("loose", { group: "" }),
    ];
    expect(brief(fileOf(apart))).toEqual([]);
    expect(brief(fileOf([...apart, initial("angry")])).sort()).toEqual(["two-initial angry", "two-initial calm"]);
  });

  test("counts a meter that fills by itself as a start", () => {
    expect(brief(fileOf([node("m", "meter", { rate: 1 }), log("a")], [["m.full", "a.in"]]))).toEqual([]);
  });

  test("puts an unhandled event at its senders, or else at its declaration", () => {
    const send = node("s", "send", { event: "ping" });
    expect(brief(started(send, ping))).toEqual(["unhandled-event s"]);
    expect(brief(fileOf([], [], ping))).toEqual(["unhandled-event events[0]"]);
    expect(brief(started(node("w", "waitFor", { event: "ping" }), ping))).toEqual([]);
  });

  test("leaves alone a lasting effect that only Start begins, and every example", () => {
    expect(brief(fileOf([node("go", "start"), loop("hum")], [["go.out", "hum.in"]]))).toEqual([]);
    const names = readdirSync("examples").filter((name) => name.endsWith(".cuewire.json"));
    const problems = names.flatMap((name) =>
      brief(JSON.parse(readFileSync(`examples/${name}`, "utf8"))).map((problem) => `${name}: ${problem}`),
    );
    expect(problems).toEqual([]);
  });

  test("warns of a zone that a player with no body passes over, and of no other", () => {
    const platform = { walls: [{ min: [-50, -50, 0], max: [150, 150, 100] }] };
    const addsPlayer = (how) => [{ name: "t", until: 1, inputs: [{ at: 0, add: "A", tags: ["player"], ...how }] }];
    for (const warned of [
      plate(0, 8),
      plate(100, 108, platform),
      plate(0, 8, {}, addsPlayer({ values: { position: [0, 0, 36] } })),
    ])
      expect(brief(warned)).toEqual(["low-zone step"]);
    for (const fine of [
      plate(0, 36),
      plate(30, 40),
      plate(100, 108),
      plate(0, 8, { space: "y-down" }),
      plate(0, 8, { spawns: [{ position: [0, 0, 0] }] }),
      plate(0, 8, {}, addsPlayer({ size: [10, 10, 80] })),
    ])
      expect(brief(fine)).toEqual([]);
  });

  test("warns of a wait that one player can cancel or restart for another", () => {
    expect(brief(held())).toEqual(["shared-wait hold"]);
    expect(brief(held({ again: "restart" }, []))).toEqual(["shared-wait hold"]);
    expect(brief(held({}, [["go.out", "hold.cancel"]], "fire"))).toEqual(["shared-wait hold"]);
    const [noted, behaviour] = [held(), held()];
    noted.graphs[0].nodes[1].note = "One door for all.";
    behaviour.graphs[0].for = "player";
    const abortedForAll = held({ again: "restart" }, [
      ["pit.exit", "hold.cancel"],
      ["go.out", "hold.cancel"],
    ]);
    for (const fine of [held({}, []), abortedForAll, noted, behaviour]) expect(brief(fine)).toEqual([]);
  });

  test("warns of a use key that sets off every copy when it is aimed at nothing", () => {
    expect(brief(used())).toEqual(["heard-by-all used"]);
    for (const fine of [used({ for: "lever" }), used({ all: true }), used({ event: "alarm" }), used({}, "player")])
      expect(brief(fine)).toEqual([]);
  });

  test("knows that a lasting effect can be stopped through its key", () => {
    expect(brief(started(loop("hum")))).toEqual(["never-stopped hum"]);
    expect(brief(started(loop("hum", { key: "alone" })))).toEqual(["never-stopped hum"]);
    expect(brief(started({ ...loop("hum"), note: "The engine never rests." }))).toEqual([]);
    expect(brief(started(loop("hum", { loop: false })))).toEqual([]);
    expect(brief(started(node("dark", "fade", { stay: true })))).toEqual(["never-stopped dark"]);
    const keyed = [start, loop("hum", { key: "k" }), loop("hush", { key: "k" })];
    expect(
      brief(
        fileOf(keyed, [
          ["go.out", "hum.in"],
          ["hum.out", "hush.stop"],
        ]),
      ),
    ).toEqual([]);
  });
});

test.each([
  ['Change to "health"', started(log("a", { expr: "`${helth} helth`" }), hp)],
  ['Change to "health"', started(node("a", "set", { variable: "helth", value: 1 }), hp)],
  ['Change to "floor"', started(log("a", { expr: "1 + flor(2.5)" }))],
  ['Change to "position"', started(log("a", { expr: "who.postion.x" }))],
  [
    'Change to "pit"',
    started(log("a", { expr: 'inside(who, "pt")' }), {
      scene: { zones: [{ name: "pit", min: [0, 0, 0], max: [1, 1, 1] }] },
    }),
  ],
  ['Use the prop "bomb"', started(log("a", { expr: "bomb.position.x" }), { scene: { props: [{ id: "bomb" }] } })],
  ['Change to "delay"', started(node("a", "delya", { seconds: 1 }))],
  ['Change to "seconds"', started(node("a", "delay", { secnds: 1 }))],
  ['Change to "restart"', started(node("a", "delay", { seconds: 1, again: "restrt" }))],
  ['Change to "speak"', fileOf([start, log("speak")], [["go.out", "spek.in"]])],
  ['Change to "out"', fileOf([start, log("a")], [["go.ou", "a.in"]])],
  ['Create variable "armed"', started(node("a", "branch", { if: { expr: "armed" } }))],
  ['Create variable "team"', started(log("a", { expr: "who.team" }))],
  ['Create event "boom"', fileOf([node("a", "on", { event: "boom" })])],
  ['Create zone "pit"', fileOf([node("a", "zone", { zone: "pit" })])],
  ["Remove the wire", fileOf([start], [["go.out", "nowhere.in"]])],
  ["Run it at the start", fileOf([log("a")])],
  ["Add a handler", started(node("a", "send", { event: "ping" }), ping)],
  ["Add a handler", fileOf([], [], { events: [{ name: "ping", side: "client" }] })],
  ["Add a hook", started(node("a", "playEvent", { event: "shot" }))],
  ["Stop it after 5 s", started(loop("a"))],
  ['Change to "guard"', started(log("a", { expr: 'tagged("gaurd").length' }), guards)],
  ['Change to "elder"', started(log("a", { expr: 'entity("eldr").id' }), guards)],
  ["The game supplies it", started(log("a", { expr: 'tagged("bat").length' }), { supplied: { tags: ["rat"] } })],
  ["The game supplies it", started(log("a", { expr: 'entity("boss").id' }))],
  ['Change to "variables"', fileOf([], [], { varibles: [] })],
  ['Change to "muted"', started({ ...log("a"), mutd: true })],
  ["Keep one for each player", held()],
  [
    'Change to "who.hp"',
    started(log("a", { expr: "1 + hp" }), { variables: [{ name: "hp", type: "int", per: "entity" }] }),
  ],
  [
    'Change to "ping"',
    fileOf([node("a", "on", { event: "ping" })], [], { ...ping, keys: [{ key: "F", event: "pnig" }] }),
  ],
  [
    "Unbind the key",
    fileOf([], [], {
      keys: [
        { key: "E", event: "use" },
        { key: "W", event: "fire" },
      ],
    }),
  ],
  ["Hear it only as its target", used()],
  ["Give players a body", plate(0, 8)],
  ["Remove the key", fileOf([], [], { imports: [] })],
  ["Remove the key", fileOf([], [], { scene: { props: [{ id: "a" }, { id: "b", weight: 2 }] } })],
  ["Give the copy a new uid", fileOf([twin(start), twin({ ...start, id: "copy" })])],
  ["Give the copy a new uid", started(node("a", "pick", {}, { rows: [twin({ id: "x" }), twin({ id: "y" })] }))],
  ["Give the copy a new uid", fileOf([], [], { actions: [twin({ name: "a" }), twin({ name: "b" })] })],
  ["Give the copy a new uid", fileOf([], [], { scene: { props: [twin({ id: "a" }), twin({ id: "b" })] } })],
  ["Give the copy a new uid", { cuewire: 2, graphs: [twin({ name: "a" }), twin({ name: "b", side: "client" })] }],
  ["Give the copy a new uid", fileOf([], [], { tagUids: { a: "same", b: "same" } })],
  ["Remove the link", linking("entity", "gone")],
  ["Remove the link", linking("entity[]", ["gone", "door"])],
  ['Change to "door"', linking("entity", "dor")],
  ['Change to "door"', linking("entity[]", ["lever", "dor"])],
  ["Make it initial", fileOf([node("idle", "state")])],
  ['Change to "idle"', fileOf([node("idle", "state", { initial: true }), { ...node("go", "start"), state: "idel" }])],
])("%s leaves no problem (%#)", (title, document) => {
  const fixes = check(document).flatMap((problem) => fixesFor(problem, document, standardLibrary));
  expect(fixes.map((fix) => fix.title)).toContain(title);
  const draft = structuredClone(document);
  fixes.find((fix) => fix.title === title).apply(draft);
  expect(brief(draft)).toEqual([]);
});

describe("the outline", () => {
  const read = (document) =>
    outlineOf(document, standardLibrary).map((line) => `${"  ".repeat(line.depth)}${line.word} ${line.text}`.trimEnd());

  test("reads a trigger as when, if and then, and ends at a loop", () => {
    const nodes = [
      node("heard", "on", { event: "ping" }),
      node("low", "branch", { if: { expr: "health < 30" } }),
      node("fuse", "delay", { seconds: 2 }),
      log("a", "run"),
    ];
    const wires = [
      ["heard.out", "low.in"],
      ["low.true", "fuse.in"],
      ["fuse.out", "a.in"],
      ["a.out", "low.in"],
      ["low.false", "fuse.cancel"],
    ];
    expect(read(fileOf(nodes, wires, { ...hp, ...ping }))).toEqual([
      " main",
      "when ping",
      "  if health < 30",
      "    then wait 2 s",
      "    then log run",
      "    then go to low",
      "  else",
      "    then cancel fuse",
    ]);
  });

  test("keeps apart the chains that one output starts", () => {
    const nodes = [start, node("fuse", "delay", { seconds: 45 }), log("a", "boom"), log("b", "armed"), log("c", "run")];
    const wires = [
      ["go.out", "fuse.in"],
      ["fuse.out", "a.in"],
      ["go.out", "b.in"],
      ["b.out", "c.in"],
    ];
    expect(read(fileOf(nodes, wires)).slice(2)).toEqual([
      "  then wait 45 s",
      "    then log boom",
      "  and log armed",
      "    then log run",
    ]);
  });

  test("follows a chain of 10,000 nodes", () => {
    const nodes = [start, ...Array.from({ length: 10_000 }, (_, i) => log(`n${i}`))];
    const wires = nodes.slice(1).map(({ id }, i) => [`${nodes[i].id}.out`, `${id}.in`]);
    expect(read(fileOf(nodes, wires))).toHaveLength(10_002);
  });
});
