import { isAfter, type Position } from "../../sandbox/ticks.ts";

export interface Checkpoint<State> extends Position {
  readonly state: State;
  /** About how many objects it holds. */
  readonly size: number;
  /** The work that the game had done by then. */
  readonly work: number;
}

/** A busy game's checkpoint can hold most of a megabyte of trace. */
const MOST_KEPT = 400;
/** Some 150 MB of entities. A thousand that move need that much for a quick seek in ten minutes of game. */
const MOST_SIZE = 600_000;
/** Some 15 ms of replaying. Saving more often would slow every edit, and speed up no seek enough to be felt. */
const LEAST_SPACING = 15_000;
/** Saves are at least this much work apart for each object in one, so that saving takes a small share of the time. */
const WORK_FOR_EACH_OBJECT = 10;

/**
 * Saved states, spaced by the work between them, so that a seek costs the same in a busy stretch as in a quiet one.
 * When they take too much room, every other one goes and the spacing widens to match.
 */
export class Checkpoints<State> {
  private kept: Checkpoint<State>[] = [];
  private spacing: number;

  constructor(private readonly leastSpacing = LEAST_SPACING) {
    this.spacing = leastSpacing;
  }

  get count(): number {
    return this.kept.length;
  }

  /** Whether to save a state now. `size` is asked only when it matters. */
  isDue(work: number, size: () => number): boolean {
    const since = work - (this.kept.at(-1)?.work ?? 0);
    return since >= this.spacing && since >= size() * WORK_FOR_EACH_OBJECT && size() <= MOST_SIZE / 10;
  }

  add(checkpoint: Checkpoint<State>): void {
    const last = this.kept.at(-1);
    if (last && !isAfter(checkpoint, last)) return;
    this.kept.push(checkpoint);
    while (this.kept.length > MOST_KEPT || this.kept.reduce((sum, { size }) => sum + size, 0) > MOST_SIZE) {
      this.kept = this.kept.filter((_, i) => i % 2 === 1);
      this.spacing = Math.max(this.leastSpacing, checkpoint.work / (this.kept.length + 1));
    }
  }

  latestBy(position: Position): Checkpoint<State> | undefined {
    return this.kept.findLast((checkpoint) => !isAfter(checkpoint, position));
  }

  dropAfter(position: Position): void {
    this.kept = this.kept.filter((checkpoint) => !isAfter(checkpoint, position));
  }
}
