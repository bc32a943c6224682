import { randomFrom } from "../paint/random.ts";

export const SAMPLE_RATE = 22_050;

const WAVES = {
  sine: (phase: number) => Math.sin(phase * 2 * Math.PI),
  saw: (phase: number) => 2 * (phase % 1) - 1,
  square: (phase: number) => (phase % 1 < 0.5 ? 0.6 : -0.6),
};

/** One voice of a sound. For noise, the frequency is that of a low-pass filter. */
export interface Layer {
  readonly wave: keyof typeof WAVES | "noise";
  readonly hertz: number;
  /** The frequency that it slides to. */
  readonly to?: number;
  readonly seconds: number;
  readonly delay?: number;
  readonly gain?: number;
  /** How sharply it dies away. 0 holds steady, for a sound that loops. */
  readonly decay?: number;
}

/** Keeps the ends of a layer from clicking. */
const EDGE_SECONDS = 0.002;

export function lengthOf(layers: readonly Layer[]): number {
  return Math.max(...layers.map(({ delay = 0, seconds }) => delay + seconds));
}

/** The samples of a sound, from -1 to 1. */
export function synthesise(layers: readonly Layer[]): Float32Array<ArrayBuffer> {
  const samples = new Float32Array(Math.ceil(lengthOf(layers) * SAMPLE_RATE));
  const random = randomFrom(1);
  for (const { wave, hertz, to = hertz, seconds, delay = 0, gain = 0.5, decay = 2 } of layers) {
    const first = Math.floor(delay * SAMPLE_RATE);
    const count = Math.floor(seconds * SAMPLE_RATE);
    let phase = 0;
    let filtered = 0;
    for (let i = 0; i < count; i++) {
      const progress = i / count;
      const step = (hertz * (to / hertz) ** progress) / SAMPLE_RATE;
      let value: number;
      if (wave === "noise") {
        const openness = 1 - Math.exp(-2 * Math.PI * step);
        filtered += (random(-1, 1) - filtered) * openness;
        value = filtered / Math.sqrt(openness);
      } else value = WAVES[wave]((phase += step));
      const edge = Math.min(1, Math.min(i, count - i) / (EDGE_SECONDS * SAMPLE_RATE));
      samples[first + i]! += value * gain * (decay === 0 ? 1 : edge * (1 - progress) ** decay);
    }
  }
  return samples.map(Math.tanh);
}
