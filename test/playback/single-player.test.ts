import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, createRuntime, localClient } from "../../src/index.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { begin, effectNodes, effectsFile, steps, take } from "./random-effects.ts";
import { clientGraph, expr, file, graph, lines, open } from "./support.ts";

test("a single-player game outputs what one remote client does on a perfect link", () => {
  const walls = [
    { min: [100, -9000, 0], max: [110, 9000, 200] },
    { min: [-9000, 50, 0], max: [9000, 60, 200] },
    { min: [-9000, -60, 0], max: [9000, -50, 200] },
  ];
  const rest = fc.record({
    messageProfile: fc.constantFrom("protobuf", "protobuf", "tf2"),
    scene: fc.constantFrom({}, { walls }),
  });
  const seen = new Set();
  fc.assert(
    fc.property(effectNodes, rest, steps, (nodes, settings, taken) => {
      const document = effectsFile(nodes, settings);
      const outputs = [];
      const solo = createRuntime(compile(document), { onOutput: (output) => outputs.push(output) });
      const remote = open(document);
      const states = [
        [solo, () => localClient(solo)],
        [remote.sandbox.server, () => remote.sandbox.clients.get("A")],
      ].map(([runtime, client]) => {
        begin(runtime);
        for (const step of [...taken, { tick: 3 }]) {
          take(runtime, step);
          remote.sandbox.lockstep.settle();
        }
        return { showing: client().showing.effects, screen: client().screen };
      });
      const renamed = (value) => JSON.parse(JSON.stringify(value).replaceAll('"client":"A"', '"client":"local"'));
      expect(renamed(outputs)).toEqual(renamed(remote.outputs));
      expect(renamed(states[0])).toEqual(renamed(states[1]));
      for (const { kind, action = "" } of outputs) seen.add(kind + action);
    }),
    { seed: 7, numRuns: Number(process.env.CUEWIRE_RUNS ?? 120) },
  );
  expect(seen).toEqual(new Set(["effectplay", "effectretune", "effectstop", "message", "fault", "warning"]));
}, 600_000);

test("a Tell Server in each frame is never limited", () => {
  const server = graph({ ping: ["on", { event: "ping" }], say: ["log", { text: "x" }] }, ["ping.out say.in"]);
  const tells = { beat: ["every", { seconds: 0.002 }], tell: ["raise", { event: "ping" }] };
  const document = file([server, clientGraph(tells, ["beat.out tell.in"])], { events: [{ name: "ping", open: true }] });
  const outputs = [];
  const runtime = createRuntime(compile(document), { onOutput: (output) => outputs.push(output) });
  for (let i = 0; i < 40; i++) runtime.tick(0.25);
  expect(lines(outputs, "kind")).toEqual(Array(5000).fill("log"));
});

test.each([false, true])(
  "the work of removing entities with lasting effects grows with their number (%s)",
  (hasClientGraph) => {
    const nodes = { added: ["on", { event: "entityAdded" }], glow: ["light", { lasting: true, follow: true }] };
    const graphs = [
      graph(nodes, ["added.out glow.in"]),
      ...(hasClientGraph ? [clientGraph({ begin: ["start"] })] : []),
    ];
    const lookUps = (count) => {
      const runtime = createRuntime(compile(file(graphs)), { onOutput() {} });
      for (let i = 0; i < count; i++) runtime.add(`e${i}`);
      let reads = 0;
      const countReads = (object, key) => {
        let value = object[key];
        Object.defineProperty(object, key, {
          get: () => (reads++, value),
          set(given) {
            value = given;
          },
        });
      };
      for (const entity of runtime.engine.world.entities.values()) countReads(entity, "exists");
      for (const effect of localClient(runtime).lasting()) countReads(effect, "entity");
      for (let i = 0; i < count; i++) runtime.remove(`e${i}`);
      expect(localClient(runtime).lasting()).toEqual([]);
      return reads;
    };
    expect(lookUps(400)).toBeLessThanOrEqual(4 * lookUps(100));
  },
);

test("what a client does at every tick, it does once, however many of its timers fall inside the tick", () => {
  const nodes = { each: ["every", { seconds: 0 }], say: ["log", { text: "x" }], often: ["every", { seconds: 0.01 }] };
  const outputs = [];
  const program = compile(file([clientGraph(nodes, ["each.out say.in"])]));
  const runtime = createRuntime(program, { onOutput: (output) => outputs.push(output) });
  for (let i = 0; i < 3; i++) runtime.tick(0.25);
  expect(outputs.map(({ at }) => at)).toEqual([0, 0.25, 0.5, 0.75]);
});

function pressGame(actions) {
  const nodes = {
    press: ["on", { event: "press" }],
    act: ["do", { action: "act" }],
    wait: ["delay", { seconds: 0.125 }],
    late: ["log", { text: "late" }],
    added: ["on", { event: "entityAdded" }],
    seen: ["log", { text: "seen" }],
  };
  const client = clientGraph(nodes, ["press.out act.in", "press.out wait.in", "wait.out late.in", "added.out seen.in"]);
  const server = graph({ timer: ["after", { seconds: 1.5 }], say: ["log", { text: "server" }] }, ["timer.out say.in"]);
  const declared = { events: [{ name: "press", side: "client" }], actions: [{ name: "act", side: "client" }] };
  const logs = [];
  const onOutput = ({ kind, at, text }) => kind !== "action" && logs.push(`${at} ${text ?? kind}`);
  const runtime = createRuntime(compile(file([server, client], declared)), { actions, onOutput });
  runtime.tick(1);
  return { runtime, logs };
}

test("a wait that a client's input begins ends in its place among the server's", () => {
  const { runtime, logs } = pressGame({ act() {} });
  localClient(runtime).emit("press");
  runtime.tick(1);
  expect(logs).toEqual(["1.125 late", "1.5 server"]);
});

test("a client's action can give the server input", () => {
  const { runtime, logs } = pressGame({ act: () => runtime.add("shell") });
  localClient(runtime).emit("press");
  expect(logs).toEqual(["1 seen"]);
});

test("a hot reload cancels a client's pending call and makes it again, and the old one can end nothing", () => {
  const nodes = { start: ["start"], ask: ["do", { action: "ask" }], say: ["log", { text: "done" }] };
  const document = file([clientGraph(nodes, ["start.out ask.in", "ask.done say.in"])], {
    actions: [{ name: "ask", side: "client", waits: true }],
  });
  const [calls, heard] = [[], []];
  const hot = { data: {}, invalidate() {} };
  const runtime = createRuntime(hotProgram(compile(document), hot), {
    actions: {
      ask(_args, call) {
        calls.push(call);
        call.onCancel(() => heard.push("cancelled"));
      },
    },
    onOutput: ({ kind, text }) => kind === "log" && heard.push(text),
  });
  runtime.tick(0.1);
  hotProgram(compile(document), hot);
  runtime.tick(0.1);
  for (const call of calls) call.finish();
  expect(calls.map(({ resumed }) => resumed)).toEqual([false, true]);
  expect(heard).toEqual(["cancelled", "done"]);
});

test("a client's waits that fall due while its own action ticks the game run once that has returned", () => {
  const nodes = {
    press: ["on", { event: "press" }],
    act: ["do", { action: "act" }],
    beat: ["every", { seconds: 0.5 }],
    say: ["log", { text: "beat" }],
  };
  const declared = { events: [{ name: "press", side: "client" }], actions: [{ name: "act", side: "client" }] };
  const beats = [];
  const runtime = createRuntime(
    compile(file([clientGraph(nodes, ["press.out act.in", "beat.out say.in"])], declared)),
    {
      actions: { act: () => runtime.tick(1) },
      onOutput: ({ kind, at }) => kind === "log" && beats.push(at),
    },
  );
  runtime.tick(0.25);
  localClient(runtime).emit("press");
  expect(beats).toEqual([0.5, 1]);
});

test.each(["one after the other", "in a batch"])(
  "an entity that takes a removed one's id, %s, is new to a client",
  (how) => {
    const nodes = {
      start: ["start"],
      say: ["log", { text: "begun" }],
      hum: ["sound", { sound: "hum", loop: true, entity: expr("self") }],
      eye: ["watch", { if: expr("self.position.x > 99") }],
    };
    const server = graph(
      { added: ["on", { event: "entityAdded" }], buzz: ["sound", { sound: "buzz", loop: true, entity: expr("who") }] },
      ["added.out buzz.in"],
    );
    const own = { ...clientGraph(nodes, ["start.out say.in", "start.out hum.in"]), for: "guard" };
    const heard = [];
    const runtime = createRuntime(compile(file([server, own])), {
      onOutput: ({ text, sound, action }) => heard.push(text ?? `${action} ${sound ?? ""}`.trim()),
    });
    runtime.add("A", { tags: ["guard"] });
    runtime.tick(1);
    heard.length = 0;
    runtime.set("position", [5, 0], "A");
    const replace = () => [runtime.remove("A"), runtime.add("A", { tags: ["guard"] })];
    if (how === "in a batch") runtime.batch(replace);
    else replace();
    runtime.tick(1);
    expect(localClient(runtime).entities()).toMatchObject([{ id: "A", position: [0, 0, 0] }]);
    expect(heard).toContain("begun");
    expect(
      localClient(runtime)
        .lasting()
        .map(({ sound }) => sound)
        .sort((a, b) => a.localeCompare(b)),
    ).toEqual(["buzz", "hum"]);
  },
);
