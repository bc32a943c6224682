import type { Client } from "./client/client.ts";
import { LocalPlayback } from "./client/local-playback.ts";
import { PLAYBACK, withPlayback } from "./client/service.ts";
import type { Program, SideProgram } from "./engine/program.ts";
import type { Runtime } from "./engine/runtime.ts";
import { createReceiver } from "./messages/receiver.ts";

/** Makes a program whose client graphs run in a single-player game, even if the server plays no effect. */
export function joinSides(server: SideProgram, client: SideProgram): Program {
  return { server: client.tables.nodeIds.length > 0 ? withPlayback(server) : server, client };
}

/** The client of a single-player game. Undefined for a server, and for a graph with nothing to show. */
export function localClient({ engine }: Runtime): Client | undefined {
  const router = engine.services.get(PLAYBACK);
  if (!(router instanceof LocalPlayback)) return undefined;
  router.useReceiver(createReceiver);
  return router.client;
}
