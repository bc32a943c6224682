/** A frame that takes longer than this is slow even for a display of 30 Hz. */
const SLOW_MS = 42;
const QUICK_MS = 24;
const LONGEST_PAUSE_MS = 600;
const RESOLUTIONS = [1, 0.75, 0.5];

/** Keeps the editor responsive by lowering the resolution and the frame rate when pictures are slow to draw. */
export class DrawThrottle {
  private averageMs = 16;
  private level = 0;
  private sinceChange = 0;

  /** Software rendering takes its time from the processor that the editor runs on, so it always pauses between pictures. */
  constructor(private readonly isSoftware: boolean) {}

  /** The share of full resolution to draw at. */
  get resolution(): number {
    return RESOLUTIONS[this.level]!;
  }

  /** Notes the time that a picture took, and says how many milliseconds to leave before the next. */
  pauseAfter(tookMs: number, isBeingPlayed: boolean): number {
    // One stall, such as a shader compiling, says little about the next frame.
    this.averageMs += (Math.min(tookMs, this.averageMs * 3) - this.averageMs) / 4;
    const change = this.averageMs > SLOW_MS ? 1 : this.averageMs < QUICK_MS ? -1 : 0;
    // Resizing is slow, so the resolution falls at most every 8 pictures and rises at most every 60.
    if (++this.sinceChange > (change > 0 ? 8 : 60) && change !== 0 && RESOLUTIONS[this.level + change]) {
      this.level += change;
      this.sinceChange = 0;
    }
    if (!this.isSoftware && this.averageMs <= SLOW_MS) return 0;
    return Math.min(isBeingPlayed ? this.averageMs - 16 : this.averageMs * 3, LONGEST_PAUSE_MS);
  }
}
