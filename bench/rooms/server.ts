/** A server process that prints its port, then answers each line of input with what it has used so far. */
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CuewireRoom } from "../../dist/adapters/colyseus/index.js";
import { cpuMicros } from "../measure.ts";
import { type Command, obey, PLAYERS, showpiece } from "./match.ts";

export interface Usage {
  cpu: number;
  /** Summed over the rooms. */
  ticks: number;
  heap: number;
}

let ticks = 0;

class ShowpieceRoom extends CuewireRoom {
  protected readonly program = showpiece;
  override maxClients = PLAYERS;

  override async onCreate(options: object): Promise<void> {
    await super.onCreate(options);
    this.onMessage("command", (client, command: Command) => obey(this.server, this.playerAt(client)!, command));
  }

  protected override onTick(): void {
    ticks++;
    this.server.shareEntities();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("showpiece", ShowpieceRoom).filterBy(["match"]);
await server.listen(0, "127.0.0.1");
console.log((transport.server!.address() as AddressInfo).port);
for await (const request of createInterface(process.stdin)) {
  if (request === "collect") gc!();
  console.log(JSON.stringify({ cpu: cpuMicros(), ticks, heap: process.memoryUsage().heapUsed } satisfies Usage));
}
process.exit();
