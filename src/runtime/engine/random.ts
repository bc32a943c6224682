/** Mixes the bits of a 32-bit number (MurmurHash3's finaliser). */
export function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The first state of the stream with this name. */
export function seedStream(seed: number | string, name: string): number {
  return hashOf(`${seed}/${name}`);
}

export function hashOf(text: string): number {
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
