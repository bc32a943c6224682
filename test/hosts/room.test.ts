import { setTimeout } from "node:timers/promises";
import { matchMaker, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Client } from "colyseus.js";
import { afterAll, expect, test } from "vitest";
import { CuewireRoom, filterByMatch } from "../../src/adapters/colyseus/index.ts";
import { compile } from "../../src/index.ts";
import { freePort } from "../cli/programs.ts";

class ScoreRoom extends CuewireRoom {
  protected readonly program = compile({ cuewire: 2, variables: [{ name: "score", type: "int" }], graphs: [] });
  protected override rejoinSeconds = 3;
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
  room.onMessage("cuewire", () => {});
  return room;
}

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
