import type { PlaybackOptions } from "../effects/options.ts";

/** Every option of `createRuntime` and `createServer`. */
export interface RuntimeOptions extends PlaybackOptions {
  /** Whether clients may fetch the scripts that they lack. By default they may. */
  allowDownload?: boolean;
  /** How many packets one client may send. By default 30 a second, and 60 at once. */
  raiseLimit?: { perSecond: number; burst: number };
  /** @internal Its clients are all remote. */
  dedicated?: boolean;
}
