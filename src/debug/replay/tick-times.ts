import type { Recording, Segment } from "../recording/recording.ts";

/** When a recording's ticks end. They are as uneven as the game's frames were. */
export class TickTimes {
  /** Each list begins with the time of its segment's state. */
  private readonly known = new WeakMap<Segment, { steps: number; times: number[] }>();

  constructor(private readonly recording: Recording) {}

  /** Before the first, it is the recording's start. */
  by(micros: number): number {
    const times = this.around(micros);
    return times.findLast((time) => time <= micros) ?? times[0]!;
  }

  /** After the last, it is the recording's end. */
  after(micros: number): number {
    return this.around(micros).find((time) => time > micros) ?? this.recording.end;
  }

  private around(micros: number): number[] {
    const segment = this.recording.segmentBy(micros);
    const known = this.known.get(segment) ?? { steps: 0, times: [segment.state.micros] };
    const { times } = known;
    this.known.set(segment, known);
    if (known.steps === segment.blocks.reduce((sum, { steps }) => sum + steps, 0)) return times;
    const { steps } = this.recording.read(segment);
    for (const { input } of steps.slice(known.steps))
      if (input.kind === "tick" && !input.wasRefused) times.push(times.at(-1)! + input.micros);
    known.steps = steps.length;
    return times;
  }
}
