import { nodePath, type Tables } from "./program.ts";

/** Mixes the bits of a 32-bit number (MurmurHash3's finaliser). */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The first state of the stream with this name. */
export function seedStream(seed: number | string, name: string): number {
  const text = `${seed}/${name}`;
  let state = 0;
  for (let i = 0; i < text.length; i++) state = scramble(state + text.charCodeAt(i) + 1);
  return state;
}

export function advanceStream(state: number): number {
  return (state + 0x9e3779b9) >>> 0;
}

/** The number from 0 up to but not including 1 that a stream gives in this state. */
export function streamValue(state: number): number {
  return scramble(state) / 2 ** 32;
}

/** One stream for each node, seeded by its path, so that editing one node leaves the rolls of the others alone. */
export class RandomStreams {
  readonly states = new Map<number, number>();

  constructor(
    private readonly tables: Tables,
    public seed: number | string,
  ) {}

  next(node: number): number {
    const state = advanceStream(this.states.get(node) ?? seedStream(this.seed, nodePath(this.tables, node)));
    this.states.set(node, state);
    return streamValue(state);
  }
}
