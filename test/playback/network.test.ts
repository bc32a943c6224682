import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { clientGraph, expr, file, graph, join, lines, oneEffect, open, run } from "./support.ts";

const counted = (reliable) => oneEffect("particles", { count: expr("n"), reliable });
const go = (at, n = 0) => ({ at, emit: "go", args: { n } });
const range = (count) => Array.from({ length: count }, (_, i) => i);
const BAD = { latency: 0.08, jitter: 0.12, loss: 0.3 };

describe("under 30% loss with jitter", () => {
  const inputs = [
    { at: 0, network: BAD },
    join("A"),
    join("B"),
    ...range(300).map((n) => go(Math.floor(n / 3) * 0.03, n)),
  ];
  const counts = (outputs, client) => outputs.filter((output) => output.client === client).map(({ count }) => count);

  test.each(range(10))("reliable effects play once and in order (seed %i)", (seed) => {
    const fates = [];
    const outputs = run(counted(true), inputs, 30, { seed, fps: 7, onTraffic: ({ fate }) => fates.push(fate) });
    for (const client of ["A", "B"]) expect(counts(outputs, client)).toEqual(range(300));
    expect(fates).toContain("dropped");
    expect(fates.filter((fate) => fate === "delivered")).toHaveLength(600);
  });

  test("about 70% of unreliable effects play, none twice, and each call's fate is reported", () => {
    const fates = [];
    const outputs = run(counted(false), inputs, 30, { onTraffic: ({ fate }) => fate && fates.push(fate) });
    const played = counts(outputs, "A");
    expect(new Set(played).size).toBe(played.length);
    expect(outputs.length / 600).toBeCloseTo(0.7, 1);
    expect(played).not.toEqual([...played].sort((a, b) => a - b));
    expect(fates.filter((fate) => fate === "delivered")).toHaveLength(outputs.length);
    expect(fates.filter((fate) => fate === "lost")).toHaveLength(600 - outputs.length);
  });
});

describe("a link", () => {
  test("delays one player's effects by their latency, and a delay counts from arrival", () => {
    const inputs = [join("A"), join("B"), { at: 0, network: { latency: 0.1234 }, of: "B" }, go(1)];
    expect(lines(run(oneEffect("sound", { delay: 0.5 }), inputs), "at", "client")).toEqual(["1.5 A", "1.6234 B"]);
  });

  test.each([
    [false, []],
    [true, ["60.05 1"]],
  ])("after a minute of total loss, with reliable %s, gives %o", (reliable, expected) => {
    const inputs = [{ at: 0, network: { loss: 1 } }, join("A"), go(1, 1), { at: 60.01, network: { loss: 0 } }];
    expect(lines(run(counted(reliable), inputs, 61, { fps: 1 }), "at", "count")).toEqual(expected);
  });

  test("keeps an effect that overtakes the event table", () => {
    const inputs = [{ at: 0, network: { latency: 1 } }, join("A"), { at: 0.1, network: { latency: 0 } }, go(0.5, 4)];
    expect(lines(run(counted(false), inputs), "at", "count")).toEqual(["1 4"]);
  });

  test("reports what was on its way to a player who leaves as lost", () => {
    const { apply, traffic } = open(counted(true));
    apply(join("A"), { network: { latency: 1 } }, go(0), { remove: "A" });
    expect(traffic).toMatchObject([
      { kind: "call", id: 1, type: "effect", name: "particles", graph: "server", node: "fx", fields: { count: 0 } },
      { kind: "fate", id: 1, client: "A", fate: "lost" },
    ]);
  });

  test.each([
    [{ network: { loss: 30 } }, "The loss must be from 0 to 1, not 30."],
    [{ network: { latency: 1, lag: 1 } }, 'no "lag"'],
    [{ network: { latency: 1 }, of: "Z" }, 'There is no player "Z".'],
    [{ press: "go", of: "A", args: { n: "x" } }, "must be a whole number"],
    [{ press: "go" }, 'It needs "of"'],
  ])("refuses %o and changes nothing", (input, message) => {
    const { apply, sandbox } = open(counted(true));
    apply(join("A"));
    const before = sandbox.snapshot();
    expect(() => apply(input)).toThrow(message);
    expect(sandbox.snapshot()).toEqual(before);
  });
});

describe("a whole game", () => {
  const server = graph(
    {
      beat: ["every", { seconds: 0.37 }],
      tick: ["sound", { pitch: expr("random(50, 150)"), delay: 0.21 }],
      fire: ["on", { event: "fire" }],
      play: ["playEvent", { event: "shot", notHost: true, reliable: true, delay: 0.05 }],
      glow: ["light", { lasting: true, follow: true }],
      slide: ["move", { of: expr('entity("door")'), to: expr("vec3(random(0, 99), 0, 0)"), seconds: 1.3 }],
      seen: ["on", { event: "seen" }],
      say: ["log", { text: expr("`${who} saw ${x}`") }],
    },
    [
      "beat.out tick.in",
      "fire.out play.in",
      "play.out glow.in",
      "glow.out slide.in",
      "seen.out say.in",
      "seen.out glow.stop",
    ],
  );
  const client = clientGraph(
    {
      fire: ["on", { event: "fire" }],
      predict: ["playEvent", { event: "shot" }],
      hook: ["hookEvent", { event: "shot" }],
      wait: ["delay", { seconds: expr("random(0.1, 0.4)") }],
      mark: ["decal", { position: expr('entity("door").position') }],
      tell: ["raise", { event: "seen" }, [{ id: "x", value: expr('entity("door").position.x') }]],
      crouch: ["watch", { each: "player", if: expr("isDucking(who)") }],
      say: ["log", { text: expr("who") }],
    },
    ["fire.out predict.in", "hook.out wait.in", "wait.out mark.in", "mark.out tell.in", "crouch.rose say.in"],
  );
  const events = [
    { name: "fire" },
    { name: "fire", side: "client" },
    { name: "seen", open: true, args: { x: "float" } },
  ];
  const document = file([server, client], { events, scene: { props: [{ id: "door" }] } });
  const move = fc.tuple(
    fc.integer({ min: 0, max: 400 }),
    fc.constantFrom("A", "B", "C"),
    fc.constantFrom(
      { press: "fire" },
      { press: "fire" },
      { tag: "ducking" },
      { untag: "ducking" },
      { network: BAD },
      "leave",
    ),
  );
  const script = fc.array(move, { minLength: 8, maxLength: 25 }).map((moves) => {
    const present = new Set();
    let ms = 0;
    return moves.map(([gap, id, what]) => {
      const at = (ms += gap) / 1000;
      if (!present.has(id)) return (present.add(id), join(id, at));
      return what === "leave" ? (present.delete(id), { at, remove: id }) : { at, ...what, of: id };
    });
  });

  test("gives the same outputs and traffic at any frame rate, and through snapshots", () => {
    const kinds = new Set();
    fc.assert(
      fc.property(script, fc.nat(), (inputs, seed) => {
        const play = (options) => {
          const traffic = [];
          return [run(document, inputs, 8, { seed, onTraffic: (news) => traffic.push(news), ...options }), traffic];
        };
        const expected = play({ fps: 0.125 });
        for (const { name, kind } of expected[0]) kinds.add(name ?? kind);
        expect(play({ fps: 61 })).toEqual(expected);
        expect(play({ fps: 9, restoreEvery: 0.2 })).toEqual(expected);
      }),
      { seed: 5, numRuns: 15 },
    );
    expect(kinds).toEqual(new Set(["decal", "light", "log", "sound"]));
  }, 60_000);

  test("can be crossed in one tick for as long as it says that it is quiet", () => {
    const watcher = clientGraph(
      { late: ["watch", { if: expr("now > 2.01 && now < 3") }], say: ["log", { text: "x" }] },
      ["late.rose say.in"],
    );
    for (const graphs of [
      [server, client],
      [server, watcher],
    ]) {
      const [everyFrame, skipping] = [false, true].map((skips) => {
        const { apply, sandbox, outputs } = open({ ...document, graphs });
        apply({ network: BAD }, join("A"), join("B"), { press: "fire", of: "A" });
        for (let end = 20_000; end <= 4e6; end += 20_000) if (!skips || sandbox.quietUntil <= end) sandbox.tickTo(end);
        return outputs;
      });
      expect(skipping).toEqual(everyFrame);
      expect(lines(skipping, "kind")).toContain("log");
    }
  });

  test("has snapshots that neither playing on nor restoring changes", () => {
    const { apply, tickTo, sandbox } = open(document);
    apply({ network: BAD }, join("A"), join("B"));
    tickTo(1);
    apply({ press: "fire", of: "A" });
    const snapshot = sandbox.snapshot();
    const text = JSON.stringify(snapshot);
    tickTo(5);
    const restored = new Sandbox(compile(document), { snapshot, onOutput() {} });
    restored.tickTo(5e6);
    expect(JSON.stringify(snapshot)).toBe(text);
    expect(restored.clients.get("B").showing.effects).toEqual(sandbox.clients.get("B").showing.effects);
  });
});
