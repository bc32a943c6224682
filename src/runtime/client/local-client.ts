import type { Runtime } from "../engine/runtime.ts";
import { Client } from "./client.ts";
import { LocalPlayback } from "./local-playback.ts";
import { LOCAL_REQUESTS } from "./open-events.ts";
import { PLAYBACK } from "./service.ts";

const clients = /* @__PURE__ */ new WeakMap<Runtime, Client>();

/** The client of a single-player game. Undefined for a server, and for a graph with nothing to show. */
export function localClient(runtime: Runtime): Client | undefined {
  const playback = runtime.engine.services.get(PLAYBACK);
  if (!(playback instanceof LocalPlayback)) return undefined;
  runtime.engine.service(LOCAL_REQUESTS);
  const client = clients.get(runtime) ?? new Client();
  client.attach(playback.cuePlayer);
  clients.set(runtime, client);
  return client;
}
