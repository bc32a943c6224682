import { setTimeout } from "node:timers/promises";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Client } from "colyseus.js";
import { afterAll, expect, test } from "vitest";
import { CuewireRoom, filterByMatch } from "../../src/adapters/colyseus/index.ts";
import { record } from "../../src/debug/index.ts";
import { compile, createClient } from "../../src/index.ts";
import { freePort } from "../cli/programs.ts";
import { replay } from "../recording/support.ts";
import { file, graph, x } from "../runtime/graphs.ts";

const program = compile({
  ...file(
    { variables: { score: 0 } },
    graph(
      {
        say: ["on", { event: "say" }],
        count: ["set", { variable: "score", value: x("words.length") }],
        hint: ["hint", { text: x("`${score}`"), to: "everyone" }],
      },
      "say > count > hint",
    ),
  ),
  events: [{ name: "say", args: { words: "text" }, open: true }],
});

class ScoreRoom extends CuewireRoom {
  protected readonly program = program;
  protected override rejoinSeconds = 3;
}

class RoomForTwo extends ScoreRoom {
  override maxClients = 2;
  protected override rejoinSeconds = 60;
}

const port = await freePort();
const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
await server.listen(port, "127.0.0.1");
afterAll(() => server.gracefullyShutdown(false));

const colyseus = new Client(`ws://127.0.0.1:${port}`);
const roomOf = ({ roomId }: { roomId: string }) => matchMaker.getLocalRoomById(roomId) as ScoreRoom;
const secret = "a".repeat(16);

async function join(name: string, options: object) {
  const room = await colyseus.joinOrCreate(name, options);
  return connect(room);
}

/** Gives a room a Cuewire client, and the hints that it has shown. */
function connect(room) {
  const hints = [];
  const client = createClient(program, {
    transport: { send: (bytes) => room.sendBytes("cuewire", bytes) },
    onOutput: ({ fields }) => fields?.text && hints.push(fields.text),
  });
  room.onMessage("cuewire", (bytes) => {
    client.receive(bytes);
    client.tick(0);
  });
  // Newer clients reconnect by themselves. The tests say when.
  if (room.reconnection) room.reconnection.enabled = false;
  return Object.assign(room, { client, hints });
}

const secretOf = (name: string) => ({ secret: name.padEnd(16, "-") });
const playersIn = (room) => roomOf(room).server.entities("player");

/** Resolves once the server has noticed, and has listed the room as open to the player's return. */
async function cutOff(room) {
  const { length } = roomOf(room).clients;
  await room.leave(false);
  await expect.poll(() => roomOf(room).clients.length).toBe(length - 1);
  await expect.poll(async () => (await listingOf(room)).locked).toBe(false);
}

const listingOf = async ({ roomId }) => (await matchMaker.query({ roomId }))[0];

test("a room with no match waits for its only player, and closes when they do not come", async () => {
  filterByMatch(server.define("waiting", ScoreRoom));
  const first = await join("waiting", { secret });
  roomOf(first).server.set("score", 7);
  await first.leave(false);
  // Longer than Colyseus keeps an empty room.
  await setTimeout(1500);
  const back = await join("waiting", { secret });
  expect(back.roomId).toBe(first.roomId);
  expect(roomOf(back).server.get("score")).toBe(7);
  expect(roomOf(back).autoDispose).toBe(true);
  await back.leave(false);
  await expect.poll(() => roomOf(back)).toBeUndefined();
});

test("a room that the game keeps open stays so after a player has come back", async () => {
  filterByMatch(server.define("kept", ScoreRoom));
  const first = await join("kept", { secret });
  roomOf(first).autoDispose = false;
  await first.leave(false);
  expect(roomOf(await join("kept", { secret })).autoDispose).toBe(false);
});

test("only its name leads into a match, and clients with none share a room with none", async () => {
  filterByMatch(server.define("named", ScoreRoom));
  const { roomId } = await join("named", { match: "private-xyz" });
  const nameless = await join("named", {});
  expect(nameless.roomId).not.toBe(roomId);
  expect((await join("named", {})).roomId).toBe(nameless.roomId);
  expect((await join("named", { match: "private-xyz" })).roomId).toBe(roomId);
  for (const options of [{}, { match: "other" }])
    await expect(colyseus.joinById(roomId, options)).rejects.toThrow('"match" is not the one');
  expect(JSON.stringify(await matchMaker.query({ roomId }))).not.toContain("private-xyz");
});

test("with Colyseus's own filter, the room refuses a client that lacks its name", async () => {
  server.define("plain", ScoreRoom).filterBy(["match"]);
  await join("plain", { match: "private-xyz" });
  await expect(join("plain", {})).rejects.toThrow('"match" is not the one');
});

test("a raise of any legal size arrives, and one that is too long costs nobody their connection", async () => {
  filterByMatch(server.define("long", ScoreRoom));
  const room = await join("long", {});
  for (const length of [3, 5000, 8100, 20_000, 4]) room.client.raise("say", { words: "x".repeat(length) });
  await expect.poll(() => room.hints).toEqual(["3", "5000", "8100", "4"]);
});

test("a dropped connection keeps its player and the match, and a chosen leave does not", async () => {
  filterByMatch(server.define("leaving", ScoreRoom));
  const match = "leaving";
  const [ann, bob] = [await join("leaving", { match, ...secretOf("ann") }), await join("leaving", { match })];
  roomOf(ann).server.set("score", 7);
  await bob.leave();
  await expect.poll(() => playersIn(ann)).toEqual([ann.client.id]);
  await cutOff(ann);
  const { now } = roomOf(ann).server;
  await expect.poll(() => roomOf(ann)).toBeUndefined();
  const back = await join("leaving", { match, ...secretOf("ann") });
  expect([playersIn(back), roomOf(back).server.get("score")]).toEqual([[ann.client.id], 7]);
  expect(roomOf(back).server.now).toBeLessThan(now + 2.5);
  await back.leave();
  await expect.poll(() => roomOf(back)).toBeUndefined();
  expect(roomOf(await join("leaving", { match })).server.get("score")).toBe(0);
});

test.each([
  ["full", { match: "full" }, 2],
  ["full", {}, 2],
  ["locked", { match: "locked" }, 1],
  ["locked", {}, 1],
])("a %s room with the options %j holds the seat of a player who was cut off", async (how, options, count) => {
  const name = `${how}${options.match}`;
  filterByMatch(server.define(name, RoomForTwo));
  const ann = await join(name, { ...options, ...secretOf("ann") });
  if (how === "full") await join(name, { ...options, ...secretOf("bob") });
  else await roomOf(ann).lock();
  const players = playersIn(ann);
  await cutOff(ann);

  const stranger = { ...options, ...secretOf("eve") };
  await expect(colyseus.joinById(ann.roomId, stranger)).rejects.toThrow("full or locked");
  if (options.match) await expect(join(name, stranger)).rejects.toThrow("full or locked");
  else expect((await join(name, stranger)).roomId).not.toBe(ann.roomId);
  expect(roomOf(ann).locked).toBe(true);

  const again = { ...options, ...secretOf("ann") };
  const back = options.match ? await join(name, again) : connect(await colyseus.joinById(ann.roomId, again));
  expect([back.roomId, playersIn(back), players.length]).toEqual([ann.roomId, players, count]);
  await expect.poll(() => listingOf(back)).toMatchObject({ locked: true, private: false, clients: count });
  if (how === "locked") return;
  await back.leave();
  await expect.poll(() => listingOf(back)).toMatchObject({ locked: false, clients: 1 });
});

test.each(["full", "locked"])("a stranger who sets out for a %s room while a seat is held stays out", async (how) => {
  const name = `late-${how}`;
  filterByMatch(server.define(name, RoomForTwo));
  const ann = await join(name, secretOf("ann"));
  if (how === "full") await join(name, secretOf("bob"));
  else await roomOf(ann).lock();
  const players = playersIn(ann);
  await cutOff(ann);
  const reservation = await matchMaker.joinById(ann.roomId, secretOf("eve"), {} as never);
  const back = connect(await colyseus.joinById(ann.roomId, secretOf("ann")));
  await expect(colyseus.consumeSeatReservation(reservation as never)).rejects.toThrow("full or locked");
  expect(playersIn(back)).toEqual(players);
  await expect.poll(() => listingOf(back)).toMatchObject({ locked: true, clients: players.length });
});

test("a seat is free again when its player has been given up", async () => {
  filterByMatch(server.define("brief", RoomForTwo));
  const [ann, bob] = [await join("brief", secretOf("ann")), await join("brief", secretOf("bob"))];
  Object.assign(roomOf(ann), { rejoinSeconds: 1 });
  await ann.leave(false);
  await expect.poll(() => playersIn(bob).length).toBe(1);
  await expect.poll(() => listingOf(bob)).toMatchObject({ locked: false, private: false, clients: 1 });
  expect((await join("brief", secretOf("eve"))).roomId).toBe(bob.roomId);
});

class OwnReconnection extends ScoreRoom {
  override async onLeave(client) {
    await this.allowReconnection(client, 60).catch(() => super.onLeave(client, true));
  }
}

test.each([ScoreRoom, OwnReconnection])("a player who reconnects by Colyseus's own means plays on", async (Room) => {
  filterByMatch(server.define(Room.name, Room));
  const first = await join(Room.name, {});
  await expect.poll(() => first.client.id).toBe(first.sessionId);
  await cutOff(first);
  const back = connect(await colyseus.reconnect(first.reconnectionToken));
  await setTimeout(3300);
  back.client.raise("say", { words: "hello" });
  await expect.poll(() => back.hints).toEqual(["5"]);
  expect(playersIn(back)).toEqual([first.sessionId]);
});

test("a client that reconnects by itself plays on", async ({ skip }) => {
  filterByMatch(server.define("unasked", RoomForTwo));
  const room = await join("unasked", {});
  if (!room.reconnection) skip("The client of this Colyseus does not.");
  Object.assign(room.reconnection, { enabled: true, minUptime: 0 });
  await expect.poll(() => room.client.id).toBe(room.sessionId);
  const reconnected = new Promise((resolve) => room.onReconnect(resolve));
  roomOf(room).clients[0].ref.terminate();
  await reconnected;
  room.client.raise("say", { words: "hello" });
  await expect.poll(() => room.hints).toEqual(["5"]);
});

test("the graph runs beside the game's own simulation interval", async () => {
  let steps = 0;
  class Simulating extends ScoreRoom {
    override async onCreate(options) {
      await super.onCreate(options);
      this.setSimulationInterval(() => steps++);
    }
  }
  filterByMatch(server.define("simulating", Simulating));
  const room = await join("simulating", {});
  await expect.poll(() => roomOf(room).server.now > 0.3 && steps > 3).toBe(true);
});

test("a room's recording replays its joins, packets and leaves", async () => {
  filterByMatch(server.define("recorded", ScoreRoom));
  const ann = await join("recorded", {});
  const recorder = record(roomOf(ann).server);
  const bob = await join("recorded", {});
  bob.client.raise("say", { words: "x".repeat(5000) });
  await expect.poll(() => ann.hints).toEqual(["5000"]);
  await bob.leave();
  await expect.poll(() => playersIn(ann).length).toBe(1);
  const { runtime, differences } = replay(await recorder.save(), program);
  expect([runtime.get("score"), runtime.entities(), differences]).toEqual([5000, playersIn(ann), []]);
});
