import type { Playback } from "../effects/playback.ts";
import type { ServiceType } from "../engine/options.ts";
import type { SideProgram } from "../engine/program.ts";
import type { ClientSideOptions, CuePlayer } from "./cue-player.ts";
import { LocalPlayback } from "./local-playback.ts";

/**
 * How nodes reach clients. A graph with no node that names it has no playback at all. `cuePlayer` is the client that
 * it plays to directly, which a dedicated server does not have.
 */
export const PLAYBACK: ServiceType<Playback & { readonly cuePlayer?: CuePlayer }> = {
  name: "playback",
  create: (engine) => (engine.options as ClientSideOptions).createPlayback?.(engine) ?? new LocalPlayback(engine),
};

/** Gives a side services that none of its nodes asks for. */
export function withServices<Side extends SideProgram>(side: Side, ...services: ServiceType[]): Side {
  return { ...side, services: [...(side.services ?? []), ...services] };
}
