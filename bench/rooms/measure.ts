/** How many rooms one core can run: Cuewire's share alone, and a whole Colyseus process with real sockets. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Client, type Room } from "colyseus.js";
import { createServer } from "../../dist/index.js";
import { formatMicros, printTable, sized, timeEach } from "../measure.ts";
import { commandOf, obey, PLAYERS, showpiece, TICKS_PER_SECOND } from "./match.ts";
import type { Usage } from "./server.ts";

interface Cost {
  microsPerTick: number;
  bytesPerRoom: number;
}

const ROOMS_ALONE = sized(100, 2);
const ROOMS_ON_SOCKETS = sized(10, 1);
const SECONDS = sized(10, 0.5);

/** Gives a function that plays the room's next tick. It saves once a second, as a room in a match does. */
function openRoom(seed: number): () => void {
  const server = createServer(showpiece, {
    seed,
    onOutput(output) {
      if (output.kind === "fault") throw new Error(JSON.stringify(output));
    },
  });
  const players = Array.from({ length: PLAYERS }, (_, i) => `player-number-${i}`);
  for (const player of players) {
    server.connect(player, { send() {} });
    server.add(player, { tags: ["player"] });
  }
  let tick = 0;
  return () => {
    for (const [i, player] of players.entries()) obey(server, player, commandOf(i, tick));
    server.tick(1 / TICKS_PER_SECOND);
    server.shareEntities();
    if (++tick % TICKS_PER_SECOND === 0) JSON.stringify(server.snapshot());
  };
}

async function measureAlone(): Promise<Cost> {
  setFlagsFromString("--expose-gc");
  const heap = (): number => (runInNewContext("gc()"), process.memoryUsage().heapUsed);
  const openRooms = (): (() => void)[] => Array.from({ length: ROOMS_ALONE }, (_, seed) => openRoom(seed));
  const playSecond = (rooms: (() => void)[]): void => {
    for (let tick = 0; tick < TICKS_PER_SECOND; tick++) for (const play of rooms) play();
  };
  const rooms = openRooms();
  const micros = await timeEach(() => playSecond(rooms));
  // More rooms, now that the code is compiled, so that only their own memory counts.
  const before = heap();
  const more = openRooms();
  for (let second = 0; second < 3; second++) playSecond(more);
  return { microsPerTick: micros / TICKS_PER_SECOND / rooms.length, bytesPerRoom: (heap() - before) / more.length };
}

async function measureOnSockets(): Promise<Cost> {
  const options = [...process.execArgv, "--expose-gc", join(import.meta.dirname, "server.ts")];
  const server = spawn(process.execPath, options, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const port = Number((await lines.next()).value);
  const usage = async (request: "read" | "collect"): Promise<Usage> => {
    server.stdin.write(`${request}\n`);
    return JSON.parse((await lines.next()).value as string) as Usage;
  };
  const empty = await usage("collect");
  const clients: Room[] = [];
  const served = new Set<Room>();
  for (let i = 0; i < ROOMS_ON_SOCKETS * PLAYERS; i++) {
    const room = await new Client(`ws://127.0.0.1:${port}`).joinOrCreate("showpiece", {
      match: `m${i % ROOMS_ON_SOCKETS}`,
    });
    room.onMessage("cuewire", () => served.add(room));
    clients.push(room);
  }
  let tick = 0;
  const commands = setInterval(() => {
    tick++;
    for (const [i, room] of clients.entries()) room.send("command", commandOf(Math.floor(i / ROOMS_ON_SOCKETS), tick));
  }, 1000 / TICKS_PER_SECOND);
  await setTimeout(SECONDS * 1000);
  const start = await usage("read");
  await setTimeout(SECONDS * 1000);
  let end = await usage("read");
  while (end.ticks === start.ticks) end = await usage("read");
  const full = await usage("collect");
  clearInterval(commands);
  await Promise.all(clients.map((room) => room.leave()));
  server.stdin.end();
  assert.equal(served.size, clients.length, "A client got no packet.");
  return {
    microsPerTick: (end.cpu - start.cpu) / (end.ticks - start.ticks),
    bytesPerRoom: (full.heap - empty.heap) / ROOMS_ON_SOCKETS,
  };
}

export async function measureRooms(): Promise<void> {
  const row = (title: string, { microsPerTick, bytesPerRoom }: Cost): string[] => [
    title,
    formatMicros(microsPerTick),
    String(Math.floor(1e6 / TICKS_PER_SECOND / microsPerTick)),
    `${Math.round(bytesPerRoom / 1000)} kB`,
  ];
  printTable(
    `Rooms of ${PLAYERS} players in the showpiece, at ${TICKS_PER_SECOND} ticks a second`,
    ["What is counted", "CPU for a room's tick", "Rooms for each core", "Heap for each room"],
    [
      row(`Cuewire alone (${ROOMS_ALONE} rooms)`, await measureAlone()),
      row(`Colyseus and WebSockets too (${ROOMS_ON_SOCKETS} rooms)`, await measureOnSockets()),
    ],
  );
}
