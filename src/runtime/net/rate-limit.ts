import { MICROS } from "../values/time.ts";

export interface RaiseLimit {
  perSecond?: number;
  burst?: number;
}

/** Room for an event in every frame of a fast screen. */
const DEFAULT_LIMIT = { perSecond: 250, burst: 100 };
/** What a tick in which no time passes counts as. */
const PAUSED_TICK_SECONDS = 1 / 60;

/** How much a client may still ask of the server. */
export interface Allowance {
  /** Packets sent, less those that game time had forgiven by `micros`. */
  spent: number;
  micros: number;
  /** It has been refused for the rate, and that has been reported. */
  warned: boolean;
  fetched: boolean;
}

/**
 * Counts each client's packets against two clocks, and refuses only what is too fast by both. Game time alone would
 * shut players out of a server that is not ticking, and real time alone out of one that is run faster than life.
 */
export class RateLimit {
  /** The same count by the real clock. It is no part of a snapshot. */
  private readonly byRealTime = new WeakMap<Allowance, Pick<Allowance, "spent" | "micros">>();
  private readonly limit: Required<RaiseLimit>;

  constructor(
    given: RaiseLimit | undefined,
    private readonly realMicros?: () => number,
  ) {
    this.limit = { perSecond: given?.perSecond ?? DEFAULT_LIMIT.perSecond, burst: given?.burst ?? DEFAULT_LIMIT.burst };
  }

  /** Counts a packet, unless there is no room for it. `warned` is cleared once the client has its whole burst again. */
  admit(allowance: Allowance, gameMicros: number): boolean {
    const { perSecond, burst } = this.limit;
    if (perSecond === Infinity) return true;
    const clocks: [Pick<Allowance, "spent" | "micros">, number][] = [[allowance, gameMicros]];
    if (this.realMicros) {
      const now = this.realMicros();
      if (!this.byRealTime.has(allowance)) this.byRealTime.set(allowance, { spent: allowance.spent, micros: now });
      clocks.push([this.byRealTime.get(allowance)!, now]);
    }
    for (const [count, now] of clocks) {
      count.spent = Math.max(0, count.spent - (Math.max(0, now - count.micros) * perSecond) / MICROS);
      count.micros = now;
    }
    const least = Math.min(...clocks.map(([{ spent }]) => spent));
    if (least === 0) allowance.warned = false;
    if (least + 1 > burst) return false;
    for (const [count] of clocks) count.spent++;
    return true;
  }

  /** Call for each client after a tick of 0 seconds. */
  pausedTick(allowance: Allowance): void {
    allowance.spent = Math.max(0, allowance.spent - this.limit.perSecond * PAUSED_TICK_SECONDS);
  }
}
