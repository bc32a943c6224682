import { Client as Colyseus, type Room } from "colyseus.js";
import { type ClientOf, createClient, type Output } from "cuewire/runtime";
import hill from "./built/hill.js";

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
  const failures: unknown[] = [];
  for (const server of servers) {
    try {
      const room = await new Colyseus(server).joinOrCreate("hill", options);
      const client = createClient(hill, { transport: { send: (bytes) => room.sendBytes("cuewire", bytes) }, onOutput });
      room.onMessage("cuewire", (bytes: Uint8Array) => client.receive(bytes));
      return { room, client };
    } catch (failure) {
      failures.push(failure);
    }
  }
  throw new AggregateError(failures, "No server could be joined.");
}
