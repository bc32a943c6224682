import type { Shown } from "../effects/active-effects.ts";
import type { Transport } from "../effects/playback.ts";
import type { Program } from "../engine/program.ts";
import type { Snapshot } from "../engine/snapshot.ts";
import type { DownlinkState } from "../net/downlink.ts";
import type { RuntimeOptions } from "../net/options.ts";
import type { Json } from "../values/types.ts";
import type { Client } from "./client.ts";
import type { SavedCue } from "./cues.ts";
import type { ReceiverFactory } from "./receiver.ts";

export interface ClientOptions extends Pick<
  RuntimeOptions,
  "seed" | "actions" | "queries" | "world" | "onOutput" | "onTrace" | "poll"
> {
  /** Its name until the server tells it the id of its player. */
  id?: string;
  /** Leads to the server. Without one, the client cannot raise events or fetch scripts. */
  transport?: Transport;
  /** Checks and compiles client graphs that are fetched from the server. Pass `compile` from "cuewire". */
  compile?: (document: object) => Pick<Program, "client">;
  /** The game time at which it starts, in seconds. */
  now?: number;
  snapshot?: ClientSnapshot;
  /** @internal */
  receiver?: ReceiverFactory;
  /** @internal Brings its entities up to date before the game uses them. */
  refresh?: (client: Client) => void;
  /** @internal The id of its player, where that is not its own. */
  player?: () => string | undefined;
}

/** What tells playback which side it is on. */
export interface SideOptions extends RuntimeOptions {
  client?: Client;
}

/** Plain JSON. */
export interface ClientSnapshot {
  id: string;
  /** The game time at which the runtime's own clock began, in microseconds. */
  epoch: number;
  runtime: Snapshot;
  downlink: DownlinkState;
  /** The graphs that it fetched. */
  graphs: object | null;
  cues: SavedCue[];
  hasView: boolean;
  showing: readonly Shown[];
  nextSerial: number;
  messages: Json;
}
