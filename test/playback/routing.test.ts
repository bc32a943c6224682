/** The routing of Half-Life's two servers, case by case. Where ours differs on purpose, the title says how. */
import { describe, expect, test } from "vitest";
import { compile, createClient, createServer, EVENT_FLAGS } from "../../src/index.ts";

const { NOTHOST, RELIABLE, GLOBAL, UPDATE, HOSTONLY, SERVER, CLIENT } = EVENT_FLAGS;
const SNAPSHOT = 0.05;
const program = compile({ cuewire: 2, graphs: [] });

/** A at x = 100, B at 200 and a door hear each other, and C does not. Packets go every 50 ms. */
function game({ aPredicts = true } = {}) {
  const fired = [];
  const world = { inEarshot: ([x], [earX]) => Math.abs(x - earX) < 1000 };
  const server = createServer(program, { world, sendEvery: SNAPSHOT });
  const shot = server.precache("Shot");
  const link = { loses: false };
  const clients = {};
  for (const [id, x] of Object.entries({ A: 100, B: 200, C: 5000 })) {
    const client = (clients[id] = createClient(program));
    client.hook("SHOT", (args) => fired.push({ on: id, at: client.now, ...args }));
    const send = (bytes, reliable) => (reliable || !link.loses) && client.receive(bytes);
    server.connect(id, { send }, { predicts: id !== "A" || aPredicts });
    server.add(id, { tags: ["player"], values: { position: [x, 0, 0], angles: [10, 90, 0] } });
  }
  server.add("door", { values: { position: [150, 0, 0] } });
  const wait = (seconds) => {
    for (let ms = 0; ms < Math.round(seconds * 1000); ms++) {
      for (const client of Object.values(clients)) client.tick(0.001);
      server.tick(0.001);
    }
    for (const client of Object.values(clients)) client.tick(0);
  };
  wait(0.01);
  const play = (flags, args?, invoker: string | null = "A") => server.playEvent(flags, invoker, shot, args);
  /** Who has fired after a second, each with one of the arguments if it is named. */
  const result = (show?) => {
    wait(1.2);
    return fired.map((event) => event.on + (show ? `:${show(event)}` : "")).join(" ");
  };
  return { server, clients, link, play, wait, result };
}

const x = ({ origin }) => origin[0];
const iparam1 = (event) => event.iparam1;
const at = (event) => event.at;
const range = (count) => Array.from({ length: count }, (_, i) => i);

describe("one call", () => {
  test.each([
    ["2: GLOBAL skips the earshot test", GLOBAL, "A", "A B C"],
    ["3: NOTHOST skips the invoker", NOTHOST, "A", "B"],
    ["6: NOTHOST with a door as invoker skips nobody, for a door has no client", NOTHOST, "door", "A B"],
    ["7: NOTHOST and GLOBAL", NOTHOST | GLOBAL, "A", "B C"],
    ["8: HOSTONLY", HOSTONLY, "A", "A"],
    ["8: HOSTONLY and GLOBAL", HOSTONLY | GLOBAL, "A", "A"],
    ["9: HOSTONLY and NOTHOST", HOSTONLY | NOTHOST, "A", ""],
    ["10: HOSTONLY with a door as invoker", HOSTONLY, "door", ""],
    ["12: no invoker and no origin", 0, null, "A B C"],
    ["15: RELIABLE does not widen the audience", RELIABLE, "A", "A B"],
    ["15: RELIABLE and GLOBAL", RELIABLE | GLOBAL, "A", "A B C"],
    ["23: CLIENT on the server", CLIENT, "A", ""],
    ["23: SERVER on the server", SERVER, "A", "A B"],
  ])("%s", (_title, flags, invoker, expected) => {
    const { play, result } = game();
    play(flags, undefined, invoker);
    expect(result()).toBe(expected);
  });

  test("1: those in earshot get the invoker, with its origin and angles", () => {
    const { play, result } = game();
    play(0);
    expect(result((event) => `${event.invoker}@${x(event)}/${event.angles}`)).toBe("A:A@100/10,90,0 B:A@100/10,90,0");
  });

  test("4: NOTHOST does not skip an invoker who does not predict", () => {
    const { play, result } = game({ aPredicts: false });
    play(NOTHOST);
    expect(result()).toBe("A B");
  });

  test("5: ours skips the invoker, whoever's command is being handled", () => {
    const nodes = [
      { id: "command", type: "on", fields: { event: "command" } },
      { id: "play", type: "playEvent", fields: { event: "shot", notHost: true, invoker: { expr: 'entity("A")' } } },
    ];
    const graphs = [{ name: "main", nodes, wires: [["command.out", "play.in"]] }];
    const calls = [];
    const server = createServer(compile({ cuewire: 2, events: [{ name: "command" }], graphs }), {
      onTraffic: (call) => calls.push(call),
    });
    for (const id of ["A", "B"]) server.connect(id, { send() {} });
    for (const id of ["A", "B"]) server.add(id, { tags: ["player"] });
    server.emit("command", {}, { who: "B" });
    expect(calls[0].recipients).toEqual([
      { client: "A", fate: "skipped", why: "predicted it" },
      { client: "B", fate: "sent" },
    ]);
  });

  test.each([0, RELIABLE])("11: with no invoker all get it, and ours says none (flags %i)", (flags) => {
    const { play, result } = game();
    play(flags, { origin: [150, 0, 0] }, null);
    expect(result((event) => `${event.invoker}@${x(event)}`)).toBe("A:null@150 B:null@150 C:null@150");
  });

  test("13: earshot is the invoker's, not the stated origin's", () => {
    const { play, result } = game();
    play(0, { origin: [4990, 0, 0] });
    expect(result(x)).toBe("A:4990 B:4990");
  });

  test("14: a lost packet is never made up", () => {
    const { play, result, link, wait } = game();
    link.loses = true;
    play(0);
    wait(SNAPSHOT);
    link.loses = false;
    expect(result()).toBe("");
  });

  test.each([
    ["16: ours shows everyone the origin at call time", GLOBAL, "A:100 B:100 C:100"],
    ["17: a reliable event has the origin at call time", RELIABLE, "A:100 B:100"],
  ])("%s", (_title, flags, expected) => {
    const { play, result, server } = game();
    play(flags);
    server.set("position", [140, 0, 0], "A");
    expect(result(x)).toBe(expected);
  });

  test.each([
    [0.257, "A:0.307"],
    [0.005, "A:0.055"],
    [-1, "A:0.05"],
  ])("22: ours waits the whole delay of %d s from arrival", (delay, expected) => {
    const { play, result } = game();
    play(HOSTONLY, { delay });
    expect(result(at)).toBe(expected);
  });

  test.each([0, 2, 1.5])("24: ours throws for the index %d", (index) => {
    const { server, result } = game();
    expect(() => server.playEvent(0, "A", index)).toThrow(`No event is precached with the index ${index}.`);
    expect(result()).toBe("");
  });

  test("a zero vector that is given is used, and no value is cut or saturated", () => {
    const { play, result } = game();
    const args = { origin: [0, 0, 0], angles: [0, 0, 0], fparam1: 0.01, fparam2: -1.239, iparam1: 40000 };
    play(HOSTONLY, { ...args, iparam2: -(2 ** 31), bparam2: true });
    expect(JSON.parse(result(JSON.stringify).slice(2))).toMatchObject({
      ...args,
      ...{ iparam2: -(2 ** 31), bparam1: false, bparam2: true, ducking: false },
    });
  });

  test.each([
    [{ iparam1: 2 ** 31 }, "does not fit in a 32-bit int"],
    [{ fparam1: "1" }, "must be a finite number"],
    [{ fparam3: 1 }, 'takes no argument "fparam3"'],
  ])("a call with %o throws and sends nothing", (args, message) => {
    const { play, result } = game();
    expect(() => play(0, args)).toThrow(message);
    expect(result()).toBe("");
  });
});

describe("several calls", () => {
  test.each([
    ["18: UPDATE replaces the unsent event", [UPDATE, UPDATE, UPDATE], ["A", "A", "A"], "A:3 B:3"],
    ["19: UPDATE replaces the first match, in its place", [0, 0, UPDATE], ["A", "A", "A"], "A:3 A:2 B:3 B:2"],
    ["20: UPDATE leaves another invoker's", [UPDATE, UPDATE], ["A", "B"], "A:1 A:2 B:1 B:2"],
    ["20: UPDATE never matches no invoker", [UPDATE, UPDATE], [null, null], "A:1 A:2 B:1 B:2 C:1 C:2"],
    ["20: UPDATE with RELIABLE", [UPDATE | RELIABLE, UPDATE | RELIABLE], ["A", "A"], "A:1 A:2 B:1 B:2"],
    ["28: of two sent together, the reliable one fires first", [0, RELIABLE], ["A", "A"], "A:2 A:1 B:2 B:1"],
  ])("%s", (_title, flags, invokers, expected) => {
    const { play, result } = game();
    for (const [i, each] of flags.entries()) play(each, { iparam1: i + 1 }, invokers[i]);
    expect(result(iparam1)).toBe(expected);
  });

  test("21: UPDATE cannot reach an event that has been sent", () => {
    const { play, result, wait } = game();
    play(UPDATE | HOSTONLY, { delay: 1 });
    wait(SNAPSHOT);
    play(UPDATE | HOSTONLY, { delay: 1 });
    expect(result(at)).toBe("A:1.05 A:1.1");
  });

  test.each([
    ["25: ours fires all of 40 unreliable events", 0, 40],
    ["26: ours fires all of 70 reliable events", RELIABLE, 70],
    ["and all of 2,000, over several packets", 0, 2000],
  ])("%s", (_title, flags, count) => {
    const { play, result } = game();
    for (const i of range(count)) play(flags | HOSTONLY, { iparam1: i });
    expect(result(iparam1).split(" ")).toEqual(range(count).map((i) => `A:${i}`));
  });

  test("27: ours drops nothing behind 64 delayed events, and fires in time order", () => {
    const { play, result, wait } = game();
    for (const i of range(64)) play(HOSTONLY, { iparam1: i, delay: 1 - i / 128 });
    wait(SNAPSHOT);
    play(HOSTONLY, { iparam1: 64 });
    play(HOSTONLY | RELIABLE, { iparam1: 65 });
    expect(result(iparam1).split(" ")).toEqual(range(66).map((i) => `A:${65 - i}`));
  });
});

describe("a client's own call", () => {
  test.each([
    [NOTHOST | HOSTONLY | GLOBAL, "A:A@0.01"],
    [SERVER, ""],
  ])("29: with flags %i it makes no network trip", (flags, expected) => {
    const { clients, result } = game();
    clients.A.playEvent(flags, "shot");
    expect(result((event) => `${event.invoker}@${event.at}`)).toBe(expected);
  });

  test("30: UPDATE is ignored", () => {
    const { clients, result } = game();
    for (const _ of range(2)) clients.A.playEvent(UPDATE, "shot", { delay: 0.257 });
    expect(result(at)).toBe("A:0.267 A:0.267");
  });

  test.each([
    [0, "A A B"],
    [NOTHOST, "A B"],
  ])("31: shared code with flags %i fires on %s", (flags, expected) => {
    const { clients, play, result } = game();
    clients.A.playEvent(flags, "shot");
    play(flags);
    expect(result()).toBe(expected);
  });

  test("cancels every queued event with one name and invoker", () => {
    const { clients, play, result, wait } = game();
    for (const invoker of ["A", "B", "A"]) play(0, { delay: 0.5 }, invoker);
    wait(SNAPSHOT);
    expect(clients.B.cancelEvents("shot", "A")).toBe(2);
    expect(result((event) => event.invoker)).toBe("A:A A:B A:A B:B");
  });
});

describe("precaching", () => {
  test("counts from 1, ignores case, and ends when a client connects", () => {
    const server = createServer(program);
    expect(["a", "b", "A"].map((name) => server.precache(name))).toEqual([1, 2, 1]);
    expect(() => server.precache("")).toThrow("not empty");
    server.connect("A", { send() {} });
    expect(server.precache("B")).toBe(2);
    expect(() => server.precache("c")).toThrow("before any client connects");
  });

  test("stops at 1,023", () => {
    const server = createServer(program);
    for (const i of range(1023)) server.precache(`e${i}`);
    expect(() => server.precache("more")).toThrow("1023 events at most");
  });

  test("a name can be hooked once", () => {
    expect(() => game().clients.A.hook("shot", () => {})).toThrow("hooked already");
  });
});
