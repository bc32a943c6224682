import type { TraceListener } from "../engine/options.ts";
import type { WorldOptions } from "../world/game-world.ts";
import type { TrafficListener } from "./traffic.ts";

export interface PlaybackOptions extends WorldOptions {
  /** Hears of every playback call and message. */
  onTraffic?: TrafficListener;
  /** Gives the `onTrace` of a client that runs in this process. */
  onClientTrace?: (client: string) => TraceListener;
  /** Seconds between packets. By default a call goes as soon as its instant is over. */
  sendEvery?: number;
}
