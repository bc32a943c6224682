import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile, createClient, createRuntime, createServer, localClient } from "../../src/index.ts";
import { expr, file, graph, join, lines, oneEffect, open, run } from "./support.ts";

const go = (at, who?, n = 0) => ({ at, emit: "go", who, args: { n } });
const halt = (at, who?) => ({ at, emit: "halt", who });
const story = (outputs) => lines(outputs, "at", "client", "action");

describe("a lasting effect", () => {
  test("reaches a late joiner, who gets no old one-shot", () => {
    const nodes = { go: ["on", { event: "go" }], hum: ["sound", { loop: true }], blast: ["particles"] };
    const outputs = run(file([graph(nodes, ["go.out hum.in", "hum.out blast.in"])]), [join("A"), go(1), join("B", 2)]);
    expect(lines(outputs, "at", "client", "name")).toEqual(["1 A sound", "1 A particles", "2 B sound"]);
  });

  test("stops once, for those who have it, and is then not sent again", () => {
    const inputs = [join("A"), go(1), halt(2), halt(3), join("B", 4)];
    expect(story(run(oneEffect("beam", { lasting: true }, true), inputs))).toEqual(["1 A play", "2 A stop"]);
  });

  test("is replaced by the next with its key", () => {
    const document = oneEffect("light", { lasting: true, radius: expr("n") });
    const outputs = run(document, [join("A"), go(1, "A", 5), go(2, "A", 6), join("B", 3)]);
    expect(lines(outputs, "client", "radius")).toEqual(["A 5", "A 6", "B 6"]);
  });

  test("arrives once a total loss ends, although the node is not marked reliable", () => {
    const inputs = [join("A"), { at: 0, network: { loss: 1 } }, go(1), { at: 5.01, network: { loss: 0 } }];
    expect(story(run(oneEffect("light", { lasting: true }), inputs))).toEqual(["5.05 A play"]);
  });

  test("reaches a late joiner at its latest pitch", () => {
    const nodes = {
      begin: ["after", { seconds: 1 }],
      go: ["on", { event: "go" }],
      hum: ["sound", { loop: true, pitch: expr("100 + now") }],
    };
    const { apply, tickTo, sandbox } = open(file([graph(nodes, ["begin.out hum.in", "go.out hum.retune"])]));
    for (const at of [2, 3]) {
      tickTo(at);
      apply(go(at));
    }
    apply(join("B"));
    expect(sandbox.clients.get("B").lasting()).toMatchObject([{ name: "sound", pitch: 103, key: "server/hum" }]);
  });

  test("that follows an entity has a key for each, and ends with it", () => {
    const document = oneEffect("light", { lasting: true, follow: true });
    const inputs = [join("A"), { at: 0, add: "m" }, { at: 0, add: "n" }, go(1, "m"), go(1, "n")];
    const outputs = run(document, [...inputs, { at: 2, remove: "m" }, join("B", 3)]);
    expect(lines(outputs, "at", "client", "action", "key")).toEqual([
      "1 A play server/fx:m",
      "1 A play server/fx:n",
      "2 A stop server/fx:m",
      "3 B play server/fx:n",
    ]);
  });

  test("that follows an entity keeps its first offset for a late joiner", () => {
    const document = oneEffect("sprite", { lasting: true, follow: true, position: expr("eye(who)") });
    const inputs = [
      join("A", 0, [5, 5, 36]),
      go(1, "A"),
      { at: 2, set: { position: [90, 0, 36] }, of: "A" },
      join("B", 3),
    ];
    expect(lines(run(document, inputs), "client", "offset")).toEqual(["A 0,0,28", "B 0,0,28"]);
  });

  test("that is stopped during its delay never starts", () => {
    expect(run(oneEffect("light", { lasting: true, delay: 2 }, true), [join("A"), go(1), halt(2)])).toEqual([]);
  });

  test("sent to one player is not inherited by a newcomer with the same id", () => {
    const inputs = [join("A"), go(1, "A"), { at: 2, remove: "A" }, join("A", 2)];
    expect(story(run(oneEffect("light", { lasting: true, to: "who" }), inputs))).toEqual(["1 A play"]);
  });

  test("can be stopped after its player has respawned", () => {
    const program = compile(oneEffect("light", { lasting: true, to: "who" }, true));
    const [server, client, solo] = [createServer(program), createClient(program), createRuntime(program)];
    server.connect("A", { send: (bytes) => client.receive(bytes) });
    const counts = () => (client.tick(0), [client, localClient(solo)].map((each) => each.lasting().length));
    for (const runtime of [server, solo]) {
      runtime.add("A", { tags: ["player"] });
      runtime.emit("go", {}, { who: "A" });
      runtime.remove("A");
      runtime.add("A", { tags: ["player"] });
    }
    expect(counts()).toEqual([1, 1]);
    for (const runtime of [server, solo]) runtime.emit("halt", {}, { who: "A" });
    expect(counts()).toEqual([0, 0]);
  });

  test("that is never stopped meets a limit, with a fault", () => {
    const nodes = {
      go: ["on", { event: "go" }],
      each: ["forEach", { list: expr("range(65537)") }],
      fx: ["light", { lasting: true, key: expr("index") }],
    };
    const outputs = run(file([graph(nodes, ["go.out each.in", "each.each fx.in"])]), [go(1)], 1);
    expect(outputs.filter(({ kind }) => kind !== "effect")).toMatchObject([{ kind: "fault", node: "fx" }]);
    expect(outputs).toHaveLength(65_537);
  });

  test("is the same for a client that reconnects as for one that stayed, whatever the audiences", () => {
    const audiences = ["everyone", "who", "others"];
    const nodes = Object.fromEntries(
      audiences.flatMap((to) => [
        [`${to}Fx`, ["sound", { loop: true, to, key: expr("`k${n % 2}`"), pitch: expr("n") }]],
        ...["in", "retune", "stop"].map((port) => [`${to}_${port}`, ["on", { event: `${to}_${port}` }]]),
      ]),
    );
    const events = audiences.flatMap((to) => ["in", "retune", "stop"].map((port) => `${to}_${port}`));
    const wires = events.map((event) => `${event}.out ${event.replace("_", "Fx.")}`);
    const program = compile(
      file([graph(nodes, wires)], { events: events.map((name) => ({ name, args: { n: "int" } })) }),
    );
    const step = fc.tuple(fc.constantFrom(...events), fc.constantFrom("A", "B", "C", null), fc.nat(200));
    const on = (client) => (client.tick(0), lines(client.lasting(), "key", "pitch").sort());
    fc.assert(
      fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
        const connect = (server, id) => {
          const client = createClient(program);
          server.connect(id, { send: (bytes) => client.receive(bytes) });
          server.tick(0);
          return client;
        };
        const server = createServer(program);
        const stayed = ["A", "B", "C"].map((id) => (server.add(id, { tags: ["player"] }), connect(server, id)));
        for (const [event, who, n] of steps) server.emit(event, { n }, { who });
        const restored = createServer(program, { snapshot: JSON.parse(JSON.stringify(server.snapshot())) });
        expect(["A", "B", "C"].map((id) => on(connect(restored, id)))).toEqual(stayed.map(on));
      }),
      { seed: 4, numRuns: 120 },
    );
  });
});

test("a Fade that stays and purges is not ended by its own purge, though it is not reliable", () => {
  const document = oneEffect("fade", { stay: true, purge: true, reliable: false });
  const outputs = [];
  createRuntime(compile(document), { onOutput: (output) => outputs.push(output) }).emit("go", { n: 0 });
  const STAYS = 8;
  expect(outputs.map(({ fields }) => fields.flags & STAYS)).toEqual([0, STAYS]);
});

describe("a saved game", () => {
  test("keeps a sound that follows from a computed place, and has been retuned", () => {
    const hum = ["sound", { loop: true, follow: true, position: expr("vec3(n, 0, 0)") }];
    const program = compile(
      file([graph({ go: ["on", { event: "go" }], hum }, ["go.out hum.in", "go.out hum.retune"])]),
    );
    const runtime = createRuntime(program, { onOutput() {} });
    runtime.add("A", { tags: ["player"] });
    runtime.emit("go", { n: 3 }, { who: "A" });
    const loaded = createRuntime(program, { snapshot: runtime.snapshot() });
    expect(loaded.dropped).toEqual([]);
    expect(localClient(loaded).lasting()).toEqual(localClient(runtime).lasting());
  });

  const withLoops = (...sounds) => {
    const loops = Object.fromEntries(sounds.map((sound) => [sound, ["sound", { sound, loop: true }]]));
    const wires = sounds.map((sound) => `go.out ${sound}.in`);
    return compile(file([graph({ go: ["on", { event: "go" }], ...loops }, wires)]));
  };
  const reload = (before, after) => {
    const first = createRuntime(before);
    first.tick(100);
    first.emit("go");
    const outputs = [];
    const snapshot = JSON.parse(JSON.stringify(first.snapshot()));
    const runtime = createRuntime(after, { snapshot, onOutput: (output) => outputs.push(output) });
    runtime.tick(1);
    return { runtime, outputs, on: lines(localClient(runtime).lasting(), "sound") };
  };

  test("goes on in silence, and can say what is on", () => {
    const { outputs, on } = reload(withLoops("hum"), withLoops("hum"));
    expect({ outputs, on }).toEqual({ outputs: [], on: ["hum"] });
  });

  test("keeps a loop whose index has moved, and stops one whose node is gone", () => {
    expect(reload(withLoops("hum", "wind"), withLoops("fire", "alarm", "hum")).on).toEqual(["hum"]);
  });

  test("from before the graph had any effects plays them at the right time", () => {
    const { runtime, outputs } = reload(withLoops(), withLoops("hum"));
    runtime.emit("go");
    expect(lines(outputs, "at", "sound")).toEqual(["101 hum"]);
  });
});

describe("a sound that does not loop", () => {
  const document = oneEffect("sound", { sound: "hum", channel: "weapon" }, true);

  test("cuts off the last on its entity's channel, and can be stopped", () => {
    const { apply, sandbox, outputs } = open(document);
    const playing = () => sandbox.clients.get("A").showing.effects.map(({ serial, effect }) => serial + effect.entity);
    apply(join("A"), join("B"), go(0, "A"), go(0, "B"), go(0, "A"));
    expect(playing()).toEqual(["1B", "2A"]);
    apply(halt(0, "B"));
    expect(playing()).toEqual(["2A"]);
    expect(outputs.at(-1)).toMatchObject({ action: "stop", key: null, entity: "B", channel: "weapon", sound: "hum" });
  });
});
