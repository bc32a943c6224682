import type { Outlet } from "../effects/playback.ts";
import type { ServiceType } from "../engine/options.ts";
import type { SideProgram } from "../engine/program.ts";
import { Router } from "../net/router.ts";
import { ClientOutlet } from "./client-playback.ts";
import { LocalRouter } from "./local-playback.ts";

/** How nodes reach clients. A graph with no node that names it has no playback at all. */
export const PLAYBACK: ServiceType<Outlet> = {
  name: "playback",
  create(engine) {
    const { client, dedicated } = engine.options;
    return client ? new ClientOutlet(engine, client) : dedicated ? new Router(engine) : new LocalRouter(engine);
  },
};

export function withPlayback(side: SideProgram): SideProgram {
  return { ...side, services: [PLAYBACK] };
}
