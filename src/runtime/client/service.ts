import type { Playback } from "../effects/playback.ts";
import type { ServiceType } from "../engine/options.ts";
import type { SideProgram } from "../engine/program.ts";
import { ServerPlayback } from "../net/server-playback.ts";
import type { SideOptions } from "./client-options.ts";
import { ClientPlayback } from "./client-playback.ts";
import { LocalPlayback } from "./local-playback.ts";

/** How nodes reach clients. A graph with no node that names it has no playback at all. */
export const PLAYBACK: ServiceType<Playback> = {
  name: "playback",
  create(engine) {
    const { client, dedicated }: SideOptions = engine.options;
    return client
      ? new ClientPlayback(engine, client)
      : dedicated
        ? new ServerPlayback(engine)
        : new LocalPlayback(engine);
  },
};

export function withPlayback(side: SideProgram): SideProgram {
  return { ...side, services: [PLAYBACK] };
}
