import { describe, expect, test } from "vitest";
import { compile, createClient, createRuntime, createServer, localClient } from "../../src/index.ts";
import { createClient as createBareClient } from "../../src/runtime/start.ts";
import { clientGraph, expr, file, graph, lines } from "./support.ts";

/** A server and a client with a wire each way, on which bytes wait until `pump`. */
function pair(serverFile, clientFile = serverFile, { create = createClient, ...options } = {}) {
  const outputs = [];
  const onOutput = (output) => outputs.push(output);
  const [up, down] = [[], []];
  const server = createServer(compile(serverFile), { onOutput, ...options });
  const client = create(compile(clientFile), { onOutput, transport: { send: (bytes) => up.push(bytes) } });
  const connect = () => server.connect("A", { send: (bytes) => down.push(bytes) });
  connect();
  server.add("A", { tags: ["player"] });
  const pump = () => {
    const sent = [];
    do {
      for (const bytes of down.splice(0)) client.receive(bytes);
      client.tick(0);
      for (const bytes of up.splice(0)) sent.push(server.receive("A", bytes));
    } while (down.length > 0);
    return sent;
  };
  return { server, client, outputs, pump, connect, down };
}

const said = (outputs) => outputs.map(({ sound, text, message }) => sound ?? text ?? message);

describe("fetching scripts", () => {
  const version = (sound, words, rest = {}) =>
    file(
      [
        graph({ go: ["on", { event: "go" }], fx: ["sound", { sound }], play: ["playEvent", { event: "Ping" }] }, [
          "go.out fx.in",
          "fx.out play.in",
        ]),
        clientGraph({ hook: ["hookEvent", { event: "ping" }], say: ["log", { text: words }] }, ["hook.out say.in"]),
      ],
      rest,
    );
  const [latest, old, empty] = [version("chime", "new"), version("beep", "old"), file([])];
  const play = (...args) => {
    const { server, outputs, pump } = pair(...args);
    server.emit("go");
    return { requests: pump().length, said: said(outputs) };
  };

  test("is not needed by a client that is up to date, however its graphs are laid out", () => {
    const moved = structuredClone(latest);
    moved.graphs[1].nodes[0].at = [5, 5];
    expect(play(latest, moved)).toEqual({ requests: 0, said: ["chime", "new"] });
  });

  test.each([old, empty])("brings a client up to date, and what was played meanwhile is not lost", (stale) => {
    expect(play(latest, stale)).toEqual({ requests: 1, said: ["chime", "new"] });
  });

  test("can be forbidden, and the client then says what it lacks", () => {
    expect(play(latest, old, { allowDownload: false }).said).toEqual([
      "The client's graphs are not the server's, and the server allows no downloads.",
      "The client lacks 1 of the event scripts, and the server allows no downloads.",
      "old",
    ]);
  });

  test("gets effects but not graphs for a client with no compiler", () => {
    expect(play(latest, old, { create: createBareClient }).said).toEqual([
      "The client's graphs are not the server's, and it has no compiler.",
      "chime",
      "old",
    ]);
  });

  test("sends nothing that is the server's alone", () => {
    const variables = [{ name: "secretCode", type: "int", per: "entity" }];
    const scene = { props: [{ id: "safe", size: [9, 9, 9], values: { secretCode: 1 } }, { id: "secretAmbush" }] };
    const { server, down } = pair(version("chime", "new", { variables, scene }), empty);
    server.receive("A", Buffer.from('["fetch",[0,1,2]]'));
    const download = Buffer.from(down[1]).toString();
    expect(download).toContain("hookEvent");
    expect(download).not.toMatch(/secret|playEvent/);
  });

  test("refuses graphs that do not check, and runs no text as code", () => {
    const { server, outputs, pump } = pair(latest, old);
    const [graphs] = server.engine.tables.shared.clientGraphs;
    graphs.graphs[0].nodes[1].fields.text = expr("globalThis.process.exit()");
    server.emit("go");
    pump();
    expect(said(outputs)).toEqual([
      expect.stringMatching(/^The server's client graphs were refused: graph "client", node "say"/),
      "chime",
      "old",
    ]);
  });

  test("passes over a script that is malformed, and plays the rest", () => {
    const { server, outputs, pump } = pair(latest, empty);
    server.emit("go");
    server.playback.table[0] = { ...server.playback.table[0], sent: [["position", "matrix"]] };
    pump();
    expect(said(outputs)).toEqual(["Some of the server's scripts were refused, and will not play.", "new"]);
  });

  test("survives a snapshot of the client", () => {
    const { server, client, pump, down } = pair(latest, empty);
    pump();
    const outputs = [];
    const snapshot = JSON.parse(JSON.stringify(client.snapshot()));
    const restored = createClient(compile(empty), { snapshot, onOutput: (output) => outputs.push(output) });
    server.emit("go");
    restored.receive(down[0]);
    restored.tick(0);
    expect(said(outputs)).toEqual(["chime", "new"]);
  });
});

describe("a client raising an event", () => {
  const events = [{ name: "vote", open: true, args: { choice: "int" } }, { name: "win" }];
  const nodes = { vote: ["on", { event: "vote" }], win: ["on", { event: "win" }], say: ["log", { text: expr("who") }] };
  const document = file([graph(nodes, ["vote.out say.in", "win.out say.in"])], { events });
  const logs = (outputs) => lines(outputs, "text").filter(Boolean);

  test("does so as itself", () => {
    const { client, pump, outputs } = pair(document);
    client.raise("vote", { choice: 2 });
    expect([pump(), logs(outputs)]).toEqual([[undefined], ["A"]]);
  });

  test("can in a single-player game too", () => {
    const outputs = [];
    const program = compile({ ...document, graphs: [...document.graphs, clientGraph({ begin: ["start"] })] });
    const runtime = createRuntime(program, { onOutput: (output) => outputs.push(output) });
    runtime.add("hero", { tags: ["player"] });
    localClient(runtime).raise("vote");
    runtime.tick(1);
    expect(lines(outputs, "at", "text")).toEqual(["0 hero"]);
  });

  test.each([
    ['["raise","win",{}]', "not open"],
    ['["raise","entityRemoved",{}]', "not open"],
    ['["raise","constructor",{}]', "not open"],
    ['["raise","vote",{"choice":1.5}]', "must be a whole number"],
    ['["raise","vote",{"who":"B"}]', '"who"'],
    ['["raise","vote",{"__proto__":{"choice":1}}]', '"__proto__"'],
    ['["raise","vote",7]', "must be an object"],
    ['["raise","vote"', "JSON"],
    ["{}", "not a request"],
    [" ".repeat(9000), "over 8192 bytes"],
  ])("is refused for bad packet %#", (text, reason) => {
    const { server, outputs } = pair(document);
    expect(server.receive("A", Buffer.from(text))).toContain(reason);
    expect(outputs).toMatchObject([{ kind: "warning", client: "A" }]);
  });

  test("is refused once its player has gone, or if it never connected", () => {
    const { server, client, pump } = pair(document);
    server.remove("A");
    client.raise("vote");
    expect(pump()).toEqual(["the client has no entity"]);
    expect(server.receive("B", Buffer.from("[]"))).toBe("the client is not connected");
  });

  test("meets a rate limit, which is reported once at each end and wears off", () => {
    const { server, client, pump, outputs } = pair(document, document, { raiseLimit: { perSecond: 2, burst: 5 } });
    const flood = () => {
      for (let i = 0; i < 100; i++) client.raise("vote");
      return pump().filter((reason) => reason === undefined).length;
    };
    expect(flood()).toBe(5);
    server.tick(1);
    expect(flood()).toBe(2);
    expect(lines(outputs, "message").filter(Boolean)).toEqual([
      "Refused a packet from the client: it is sending too fast.",
      "The server refused a packet: it is sending too fast.",
    ]);
  });

  test("can fetch only once", () => {
    const { server } = pair(document);
    const fetch = () => server.receive("A", Buffer.from('["fetch",[0]]'));
    expect([fetch(), fetch()]).toEqual([undefined, "the scripts have been sent already"]);
  });
});

describe("a server", () => {
  const nodes = { go: ["on", { event: "go" }], hum: ["sound", { loop: true }] };
  const document = file([graph(nodes, ["go.out hum.in"])]);

  test("goes on serving the others when one transport throws", () => {
    const { server, outputs, pump } = pair(document);
    server.connect("B", { send: () => JSON.parse("closed") });
    server.emit("go");
    pump();
    expect(lines(outputs, "kind", "client")).toEqual(["warning B", "warning B", "effect A"]);
  });

  test("starts a client that connects again afresh", () => {
    const { server, outputs, pump, connect, client } = pair(document);
    server.emit("go");
    pump();
    connect();
    server.tick(0);
    pump();
    expect(lines(outputs, "action")).toEqual(["play", "stop", "play"]);
    expect(client.lasting()).toHaveLength(1);
  });

  test("leaves the lasting effects of a client's own graphs on when it connects again", () => {
    const ambience = clientGraph({ begin: ["start"], wind: ["sound", { loop: true }] }, ["begin.out wind.in"]);
    const { outputs, pump, connect } = pair(file([ambience]));
    pump();
    connect();
    pump();
    expect(lines(outputs, "action")).toEqual(["play"]);
  });

  test("can share its entities, and a list that was overtaken is passed over", () => {
    const { server, client, pump, down } = pair(document);
    pump();
    server.shareEntities();
    server.set({ position: [1, 2, 3.5] }, "A");
    server.shareEntities();
    down.reverse();
    pump();
    expect(client.entities()).toEqual([{ id: "A", tags: ["player"], position: [1, 2, 3.5], angles: [0, 0, 0] }]);
  });

  test("encodes a call once, however many clients get it", () => {
    const server = createServer(compile(document));
    const items = new Set();
    for (let i = 0; i < 64; i++) server.connect(`p${i}`, { send() {} });
    for (const connection of server.playback.destinations.values()) connection.send = ([item]) => items.add(item);
    server.emit("go");
    expect(items.size).toBe(1);
  });
});
