import { describe, expect, test } from "vitest";
import { compile, createRuntime, defineEffect, localClient } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { eventTable } from "../../src/runtime/effects/event-table.ts";
import { mistakesIn } from "../runtime/graphs.ts";
import { clientGraph, expr, file, graph, join, lines, oneEffect, open, run } from "./support.ts";

const EFFECTS = [...standardLibrary.values()].filter((node) => "precache" in node && node.type !== "playEvent");
const go = { at: 1, emit: "go", who: "A" };
const three = [join("A", 0, [100, 0, 36]), join("B", 0, [200, 0, 36]), join("C", 0, [300, 0, 36])];

function alone(document, options = {}) {
  const outputs = [];
  const runtime = createRuntime(compile(document, options), { onOutput: (output) => outputs.push(output) });
  return { runtime, outputs };
}

describe("a single-player game", () => {
  test("gets a whole record with no set-up", () => {
    const { runtime, outputs } = alone(oneEffect("sound", { sound: "chime", pitch: expr("100 + n") }));
    runtime.tick(2);
    runtime.emit("go", { n: 7 });
    expect(outputs).toEqual([
      {
        ...{ at: 2, kind: "effect", client: "local", name: "sound", action: "play", key: null, entity: null },
        ...{ sound: "chime", position: null, volume: 1, pitch: 107, attenuation: 0.8, channel: "auto" },
        ...{ loop: false, follow: false },
      },
    ]);
  });

  test("plays each effect at its own time within one long tick", () => {
    const nodes = { beat: ["every", { seconds: 1 }], fx: ["sound", { delay: 0.25 }], say: ["log", { text: "x" }] };
    const { runtime, outputs } = alone(file([graph(nodes, ["beat.out fx.in", "fx.out say.in"])]));
    runtime.tick(2.5);
    expect(lines(outputs, "at", "kind")).toEqual(["1 log", "1.25 effect", "2 log", "2.25 effect"]);
  });

  test("takes the first player for its own", () => {
    const { runtime, outputs } = alone(oneEffect("kick"));
    runtime.add("monster");
    runtime.add("hero", { tags: ["player"] });
    runtime.emit("go", {}, { who: "monster" });
    expect(outputs).toEqual([]);
    runtime.emit("go", {}, { who: "hero" });
    expect(lines(outputs, "name")).toEqual(["kick"]);
  });

  test("runs client graphs although the server plays nothing", () => {
    const nodes = { later: ["after", { seconds: 1 }], fx: ["light"] };
    const { runtime, outputs } = alone(file([clientGraph(nodes, ["later.out fx.in"])]));
    runtime.tick(3);
    expect(lines(outputs, "at", "client", "name")).toEqual(["1 local light"]);
  });

  test("can raise an event from onOutput", () => {
    const nodes = { later: ["after", { seconds: 1 }], fx: ["sound"], go: ["on", { event: "go" }], flash: ["light"] };
    const names: string[] = [];
    const runtime = createRuntime(compile(file([graph(nodes, ["later.out fx.in", "go.out flash.in"])])), {
      onOutput({ name, at }) {
        names.push(`${at} ${name as string}`);
        if (name === "sound") runtime.emit("go");
      },
    });
    runtime.tick(5);
    expect(names).toEqual(["1 sound", "1 light"]);
  });

  test("has no playback at all without effects", () => {
    const { runtime } = alone(oneEffect("log", { text: "x" }));
    expect(runtime.engine.services.size).toBe(0);
    expect(localClient(runtime)).toBeUndefined();
  });
});

describe("an effect node", () => {
  test.each(EFFECTS.map(({ type }) => type))(
    "%s gives the same record from the server as from a client graph",
    (type) => {
      const [fromServer] = run(oneEffect(type), [join("A", 0, [1, 2, 3]), go]);
      const onClient = clientGraph({ go: ["on", { event: "go" }], fx: [type] }, ["go.out fx.in"]);
      const document = file([onClient], { events: [{ name: "go", side: "client" }] });
      expect(fromServer).toMatchObject({ kind: "effect", name: type, client: "A", at: 1 });
      expect(run(document, [join("A", 0, [1, 2, 3]), { at: 1, press: "go", of: "A" }])).toEqual([fromServer]);
    },
  );

  test.each([
    [{ to: "everyone" }, "ABC"],
    [{ to: "who" }, "A"],
    [{ to: "others" }, "BC"],
    [{ to: "list", players: expr("players().filter(p => p.position.x > 250)") }, "C"],
    [{ to: "earshot" }, "AB"],
    [{ to: "earshot", position: [400, 0, 36] }, "C"],
  ])("with %o reaches %s", (fields, clients) => {
    const scene = { walls: [{ min: [250, -9000, 0], max: [260, 9000, 500] }] };
    expect(lines(run({ ...oneEffect("sprite", fields), scene }, [...three, go]), "client").join("")).toBe(clients);
  });

  test("aimed at a player who has left reaches nobody, not even a newcomer with the same id", () => {
    const nodes = { go: ["on", { event: "go" }], wait: ["delay", { seconds: 2 }], fx: ["kick"] };
    const document = file([graph(nodes, ["go.out wait.in", "wait.out fx.in"])]);
    expect(run(document, [join("A"), go, { at: 2, remove: "A" }, join("A", 2.5)])).toEqual([]);
  });

  test("reaches a player from the event of their own arrival", () => {
    const nodes = { came: ["on", { event: "entityAdded" }], fx: ["kick"] };
    expect(lines(run(file([graph(nodes, ["came.out fx.in"])]), [join("A", 3)]), "at", "client")).toEqual(["3 A"]);
  });

  test("after Start reaches those who join at time 0, and nobody later", () => {
    const document = file([graph({ begin: ["start"], fx: ["sound"] }, ["begin.out fx.in"])]);
    expect(lines(run(document, [join("A"), join("B"), join("C", 0.001)]), "at", "client")).toEqual(["0 A", "0 B"]);
  });

  test("keeps a computed number within the field's limits", () => {
    const [output] = run(oneEffect("particles", { count: expr("n") }), [{ at: 1, emit: "go", args: { n: 1e9 } }]);
    expect(output.count).toBe(1000);
  });

  test("faults on a number that 32 bits cannot hold", () => {
    expect(run(oneEffect("tracer", { end: expr("vec3(1e300, 0, 0)") }), [{ at: 1, emit: "go" }])).toMatchObject([
      { kind: "fault", node: "fx", message: "The end cannot be sent: 1e+300 does not fit in a 32-bit float." },
    ]);
  });

  test("of a game's own takes a few lines", () => {
    const ripple = defineEffect({
      type: "ripple",
      title: "Ripple",
      help: "Rings on water.",
      placed: true,
      fields: { rings: { type: "int", default: 3, help: "" }, labels: { type: "text[]", default: [], help: "" } },
    });
    const { runtime, outputs } = alone(oneEffect("ripple", { labels: expr("[`é${n}`]") }), { nodes: [ripple] });
    runtime.emit("go", { n: 2 });
    expect(outputs).toMatchObject([{ name: "ripple", rings: 3, labels: ["é2"], position: [0, 0, 0] }]);
    expect(() => defineEffect({ ...ripple, fields: { kind: { type: "int", help: "" } } })).toThrow('called "kind"');
  });
});

describe("the event table", () => {
  const many = (count, fields) =>
    file([graph(Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, ["sound", fields(i)]])))]);

  test("has one entry for identical scripts, however their fields are spelt", () => {
    const spellings = [{}, { volume: 1 }, { to: "who", reliable: true }, { volume: 0.5 }];
    expect(eventTable(compile(many(4, (i) => spellings[i])))).toHaveLength(2);
  });

  test("holds 1,023 entries, and names the node that is one too many", () => {
    expect(eventTable(compile(many(1023, (i) => ({ sound: `s${i}` }))))).toHaveLength(1023);
    expect(mistakesIn(many(1024, (i) => ({ sound: `s${i}` })))).toMatchObject([
      { code: "too-many-events", node: "n1023" },
    ]);
  });

  test("makes the last literal effect cost 5 bytes, packet and all", () => {
    const document = many(1023, (i) => ({ sound: `s${i}` }));
    document.graphs[0].nodes.push({ id: "go", type: "on", fields: { event: "go" } });
    document.graphs[0].wires.push(["go.out", "n1022.in"]);
    const { apply, traffic, outputs } = open(document);
    apply(join("A"), { emit: "go" });
    expect(outputs).toMatchObject([{ sound: "s1022" }]);
    expect(1 + traffic[0].bytes.length).toBe(5);
  });
});
