import { Client as Colyseus, type Room } from "colyseus.js";
import { type ClientOf, createClient, type Output } from "cuewire/runtime";
import hill from "./built/hill-client.js";

/** Colyseus takes a few seconds to give up on a process that has died. */
const RETRIES = 30;

export interface Session {
  room: Room;
  client: ClientOf<typeof hill>;
}

/** Joins a match through any server that answers. The same secret is the same player. */
export async function join(
  servers: readonly string[],
  options: { match: string; secret: string },
  onOutput?: (output: Output) => void,
): Promise<Session> {
  for (let attempt = 0; ; attempt++) {
    try {
      const room = await new Colyseus(servers[attempt % servers.length]).joinOrCreate("hill", options);
      const client = createClient(hill, { transport: { send: (bytes) => room.sendBytes("cuewire", bytes) }, onOutput });
      room.onMessage("cuewire", (bytes: Uint8Array) => client.receive(bytes));
      return { room, client };
    } catch (failure) {
      if (attempt === RETRIES) throw failure;
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
  }
}
