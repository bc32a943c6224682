/** A frame that takes longer than this is slow even for a display of 30 Hz. */
const SLOW_MS = 42;
const QUICK_MS = 24;
const LONGEST_REST_MS = 600;
const RESOLUTIONS = [1, 0.75, 0.5];

/** Trades resolution and frame rate for a responsive editor, from how long the page takes to get over each picture. */
export class Pace {
  private averageMs = 16;
  private step = 0;
  private sinceChange = 0;

  /** Software rendering takes its time from the processor that the editor runs on, so it always rests. */
  constructor(private readonly isSoftware: boolean) {}

  /** The share of full resolution to draw at. */
  get resolution(): number {
    return RESOLUTIONS[this.step]!;
  }

  /** Notes the time that a picture took, and says how many milliseconds to leave before the next. */
  restAfter(tookMs: number, isBeingPlayed: boolean): number {
    // One stall, such as a shader compiling, says little about the next frame.
    this.averageMs += (Math.min(tookMs, this.averageMs * 3) - this.averageMs) / 4;
    const change = this.averageMs > SLOW_MS ? 1 : this.averageMs < QUICK_MS ? -1 : 0;
    // Resizing is itself slow, so it waits, and waits longest to go back up.
    if (++this.sinceChange > (change > 0 ? 8 : 60) && change !== 0 && RESOLUTIONS[this.step + change]) {
      this.step += change;
      this.sinceChange = 0;
    }
    if (!this.isSoftware && this.averageMs <= SLOW_MS) return 0;
    return Math.min(isBeingPlayed ? this.averageMs - 16 : this.averageMs * 3, LONGEST_REST_MS);
  }
}
