import { tickTime } from "../../sandbox/ticks.ts";

/** The lanes of the timeline, as bits. */
export const MARK = { input: 1, firing: 2, wait: 4, effect: 8, fault: 16 } as const;

const CELLS = 4096;

/** What happened when, finely enough to draw. Its cells widen as the recording grows, so its size is fixed. */
export class Marks {
  readonly cells = new Uint8Array(CELLS);
  cellMicros = tickTime(1);

  /** `origin` is the time at which the first cell begins. */
  constructor(readonly origin: number) {}

  /** Marks an instant, or with `from`, the stretch that ends at it. */
  add(micros: number, lanes: number, from = micros): void {
    while (this.cellAt(micros) >= CELLS) this.widen();
    for (let cell = this.cellAt(from), last = this.cellAt(micros); cell <= last; cell++) this.cells[cell]! |= lanes;
  }

  dropAfter(micros: number): void {
    this.cells.fill(0, this.cellAt(micros) + 1);
  }

  /** The start of the nearest cell after (1) or before (-1) a time's own that has one of these lanes. */
  next(micros: number, direction: 1 | -1, lanes: number): number | undefined {
    const from = Math.min(CELLS, this.cellAt(micros));
    for (let cell = from + direction; cell >= 0 && cell < CELLS; cell += direction)
      if (this.cells[cell]! & lanes) return this.origin + cell * this.cellMicros;
    return undefined;
  }

  private cellAt(micros: number): number {
    return Math.floor((micros - this.origin) / this.cellMicros);
  }

  private widen(): void {
    const { cells } = this;
    for (let i = 0; i < CELLS / 2; i++) cells[i] = cells[2 * i]! | cells[2 * i + 1]!;
    cells.fill(0, CELLS / 2);
    this.cellMicros *= 2;
  }
}
