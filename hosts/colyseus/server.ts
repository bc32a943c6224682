/** One server process. Start as many as you like on one Redis, and Colyseus spreads the rooms over them. */
import { Server } from "@colyseus/core";
import { RedisDriver } from "@colyseus/redis-driver";
import { RedisPresence } from "@colyseus/redis-presence";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { CuewireRoom, filterByMatch } from "cuewire/colyseus";
import hill from "./built/hill.js";

class HillRoom extends CuewireRoom<typeof hill> {
  protected readonly program = hill;
  override maxClients = 16;

  protected override onTick(): void {
    this.server.shareEntities();
  }
}

const host = "127.0.0.1";
const [port, redisPort] = process.argv.slice(2).map(Number);
const server = new Server({
  transport: new WebSocketTransport(),
  presence: new RedisPresence({ host, port: redisPort }),
  driver: new RedisDriver({ host, port: redisPort }),
  publicAddress: `${host}:${port}`,
  greet: false,
});
filterByMatch(server.define("hill", HillRoom));
await server.listen(port!, host);
console.log(`Server ${process.pid} is listening on ${host}:${port}`);
