/** What a real server, with no sandbox round it, sends and takes. */
import { afterEach, describe, expect, test, vi } from "vitest";
import { compile, createClient, createServer } from "../../src/index.ts";
import { expr, file, graph, join, lines, oneEffect, run } from "./support.ts";

afterEach(() => void (vi.useRealTimers(), vi.restoreAllMocks()));

/** A server whose clients hold none of its scripts, as a client-only build does not. */
function serve(document, options = {}) {
  const outputs = [];
  const packets = {};
  const clients = {};
  const server = createServer(compile(document), {
    onOutput: (output) => outputs.push({ ...output, on: "server" }),
    ...options,
  });
  const connect = (id) => {
    const transport = { send: (bytes) => server.receive(id, bytes) };
    clients[id] = createClient(compile(file([])), { transport, onOutput: (output) => outputs.push(output) });
    packets[id] = [];
    server.connect(id, { send: (bytes) => (packets[id].push(bytes), clients[id].receive(bytes)) });
  };
  const enter = (id, position = [0, 0, 36]) => (
    connect(id),
    server.add(id, { tags: ["player"], values: { position } })
  );
  const played = () => {
    server.tick(0);
    for (const client of Object.values(clients)) client.tick(0);
    return outputs.filter(({ kind }) => kind === "effect" || kind === "message");
  };
  return {
    server,
    clients,
    outputs,
    packets,
    connect,
    enter,
    played,
    text: (id) => Buffer.concat(packets[id]).toString(),
  };
}

const wall = (min, max) => ({ min: [...min, 0], max: [...max, 200] });
/** A closed room round the origin. */
const ROOM = [
  wall([-110, -110], [-100, 110]),
  wall([100, -110], [110, 110]),
  wall([-110, -110], [110, -100]),
  wall([-110, 100], [110, 110]),
];
const OUTSIDE = [500, 0, 36];

describe("earshot", () => {
  const inRoom = (document) => ({ ...document, scene: { walls: ROOM } });
  const bell = oneEffect("sound", { position: [7, 77, 77] }, true);

  test("is decided by the file's walls, as in a scenario, and takes in no client without an entity", () => {
    const { server, connect, enter, played } = serve(inRoom(bell));
    enter("A");
    enter("B", OUTSIDE);
    connect("spectator");
    server.emit("go");
    expect(lines(played(), "client")).toEqual(["A"]);
    expect(lines(run(inRoom(bell), [join("A"), join("B", 0, OUTSIDE), { at: 1, emit: "go" }]), "client")).toEqual([
      "A",
    ]);
  });

  test("takes in everyone where nothing can stop a sound, even below the ground", () => {
    const { server, connect, enter, played } = serve(bell);
    enter("A", [0, 0, -500]);
    connect("spectator");
    server.emit("go");
    expect(lines(played(), "client")).toEqual(["A", "spectator"]);
    expect(lines(run(bell, [join("A", 0, [0, 0, -500]), { at: 1, emit: "go" }]), "client")).toEqual(["A"]);
  });

  test.each([false, undefined, null, 0, ""])("is the game's own if it has one, and %o means no", (no) => {
    const { server, enter, played } = serve(inRoom(bell), {
      world: { inEarshot: (_source, _ear, id) => (id === "B" ? 1 : no) },
    });
    enter("A");
    enter("B", OUTSIDE);
    server.emit("go");
    expect(lines(played(), "client")).toEqual(["B"]);
  });

  test("holds for what Start played, for those who join at time 0", () => {
    const opening = inRoom(
      file([graph({ begin: ["start"], fx: ["sound", { position: [7, 77, 77] }] }, ["begin.out fx.in"])]),
    );
    const { enter, played } = serve(opening);
    const places = { A: undefined, B: OUTSIDE, C: undefined };
    for (const [id, position] of Object.entries(places)) enter(id, position);
    expect(lines(played(), "client")).toEqual(["A", "C"]);
    expect(
      lines(
        run(
          opening,
          Object.entries(places).map(([id, at]) => join(id, 0, at)),
        ),
        "client",
      ),
    ).toEqual(["A", "C"]);
  });

  test("is not got round by a stop, which goes to everyone", () => {
    const { server, enter, played, text } = serve(inRoom(bell));
    enter("B", OUTSIDE);
    server.emit("go");
    server.emit("halt");
    expect(lines(played(), "action")).toEqual(["stop"]);
    expect(text("B")).not.toContain("77");
    server.set("position", [0, 0, 36], "B");
    server.emit("go");
    expect(played().at(-1)).toMatchObject({ action: "play", position: [7, 77, 77] });
  });
});

describe("an effect's script", () => {
  const secret = oneEffect("sprite", { sprite: "secretExit", position: [7, 77, 77], lasting: true, to: "who" });

  test("goes only to a client that is sent its call", () => {
    const { server, enter, played, text } = serve(secret);
    enter("A");
    enter("B");
    expect(text("A")).not.toMatch(/secretExit|server\/fx/);
    server.emit("go", {}, { who: "A" });
    expect(played()).toMatchObject([{ client: "A", sprite: "secretExit", position: [7, 77, 77] }]);
    enter("C");
    played();
    expect(text("B") + text("C")).not.toMatch(/secretExit|server\/fx/);
  });

  test("is sent once, and reliably, though its call is not", () => {
    const server = createServer(compile(oneEffect("particles")));
    const sent = [];
    server.connect("A", { send: (bytes, reliable) => sent.push([Buffer.from(bytes).includes("sparks"), reliable]) });
    server.receive("A", Buffer.from('["fetch",[1]]'));
    for (let i = 0; i < 2; i++) server.emit("go");
    expect(sent.slice(2)).toEqual([
      [true, true],
      [false, false],
    ]);
  });
});

describe("a player who is left out, and then leaves and joins again, is still left out", () => {
  const inputs = [join("A"), join("B"), { at: 1, emit: "go", who: "A" }, { at: 1.2, remove: "A" }, join("A", 1.4)];
  const delayed = (type, fields) =>
    file([
      graph({ go: ["on", { event: "go" }], wait: ["delay", { seconds: 1 }], fx: [type, fields] }, [
        "go.out wait.in",
        "wait.out fx.in",
      ]),
    ]);

  test.each([
    ["after a Delay", delayed("particles", { to: "others" })],
    ["of a lasting effect after a Delay", delayed("light", { to: "others", lasting: true })],
    ["of a lasting effect that is on", oneEffect("light", { to: "others", lasting: true })],
    ["of the second half of a fade", oneEffect("fade", { to: "others", direction: "outIn" })],
  ])("%s", (_title, document) => {
    for (const options of [{}, { restoreEvery: 0.1 }])
      expect(new Set(lines(run(document, inputs, 5, options), "client"))).toEqual(new Set(["B"]));
  });
});

describe("the rate limit", () => {
  const nodes = { vote: ["on", { event: "vote" }], say: ["log", { text: "x" }], fx: ["particles"] };
  const voting = file([graph(nodes, ["vote.out say.in", "say.out fx.in"])], { events: [{ name: "vote", open: true }] });

  function votes(count, between, options?) {
    vi.useFakeTimers();
    const { server, clients, enter, outputs } = serve(voting, options);
    enter("A");
    for (let i = 0; i < count; i++) {
      clients.A.raise("vote");
      between(server);
    }
    return {
      logs: outputs.filter(({ kind }) => kind === "log").length,
      warnings: lines(
        outputs.filter(({ kind }) => kind === "warning"),
        "on",
        "message",
      ),
    };
  }

  test.each([
    ["a server that runs at 144 frames a second", (server) => server.tick(1 / 144)],
    ["a paused server", (server) => server.tick(0)],
    ["a server that never ticks", () => vi.advanceTimersByTime(16)],
  ])("lets an event in each frame through to %s", (_title, between) => {
    expect(votes(600, between)).toEqual({ logs: 600, warnings: [] });
  });

  test("stops a flood, and tells both ends", () => {
    expect(votes(600, () => {})).toEqual({
      logs: 100,
      warnings: [
        "server Refused a packet from the client: it is sending too fast.",
        " The server refused a packet: it is sending too fast.",
      ],
    });
  });

  test("does not add the two clocks together", () => {
    let sent = 0;
    const tenAFrame = (server) => ++sent % 10 === 0 && (server.tick(0.1), vi.advanceTimersByTime(100));
    expect(votes(1000, tenAFrame, { raiseLimit: { perSecond: 10, burst: 5 } }).logs).toBe(104);
  });

  test("keeps the default for a key that is left out, and can be lifted", () => {
    const through = (raiseLimit) => votes(500, () => {}, { raiseLimit }).logs;
    expect([{ perSecond: 3 }, { burst: 5 }, { perSecond: Infinity }].map(through)).toEqual([100, 5, 500]);
  });

  test("never refuses a client's fetch", () => {
    vi.useFakeTimers();
    const [up, outputs] = [[], []];
    const server = createServer(compile(voting), { onOutput() {} });
    const client = createClient(compile(file([])), {
      transport: { send: (bytes) => up.push(bytes) },
      onOutput: (output) => outputs.push(output),
    });
    for (let i = 0; i < 300; i++) client.raise("vote");
    server.connect("A", { send: (bytes) => client.receive(bytes) });
    server.add("A", { tags: ["player"] });
    for (const bytes of up) server.receive("A", bytes);
    client.tick(0);
    expect(outputs.filter(({ name }) => name === "particles")).toHaveLength(100);
  });
});

describe("packets", () => {
  function running() {
    const game = serve(oneEffect("particles", { count: expr("n") }));
    for (const id of ["A", "B"]) game.enter(id);
    game.server.tick(1 / 60);
    return { ...game, taken: () => Object.values(game.packets).map((list) => list.splice(0).length) };
  }

  test("go once a tick, with what the inputs before it played", () => {
    const { server, taken, played } = running();
    taken();
    for (let n = 0; n < 8; n++) server.emit("go", { n });
    server.tick(1 / 60);
    expect(taken()).toEqual([1, 1]);
    expect(
      played()
        .filter(({ client }) => client === "A")
        .map(({ count }) => count),
    ).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test("go once for a tick that plays at many instants", () => {
    const { server, enter, packets } = serve(
      file([graph({ beat: ["every", { seconds: 0.1 }], fx: ["kick", { to: "everyone" }] }, ["beat.out fx.in"])]),
    );
    enter("A");
    packets.A.length = 0;
    server.tick(1);
    expect(packets.A).toHaveLength(1);
  });

  test("do not wait for a tick that is not in the same task", async () => {
    const { server, taken } = running();
    taken();
    for (let n = 0; n < 8; n++) server.emit("go", { n });
    await Promise.resolve();
    expect(taken()).toEqual([1, 1]);
  });

  test("go to a client before it is disconnected", () => {
    const { server, taken } = running();
    taken();
    server.emit("go");
    server.disconnect("B");
    expect(taken()).toEqual([0, 1]);
  });

  test("go after each input on a server whose time has never advanced", () => {
    const { server, enter, packets } = serve(oneEffect("particles"));
    enter("A");
    packets.A.length = 0;
    server.emit("go");
    expect(packets.A).toHaveLength(1);
  });
});

test("a client with no onOutput logs its faults, with its id and the game's time", () => {
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  const faulty = graph(
    { begin: ["start"], say: ["log", { text: expr("[1][randomInt(2, 3)]") }] },
    ["begin.out say.in"],
    "client",
  );
  createClient(compile(file([faulty])), { id: "A", now: 5 }).tick(0);
  expect(error.mock.calls).toMatchObject([["Cuewire:", { kind: "fault", node: "say", client: "A", at: 5 }]]);
});
