/**
 * Source shakes frame by frame: it picks a random offset every so many frames and weakens the amplitude on each. Here
 * the frames have a fixed length and count from the shake's start, so any of them can be worked out directly.
 */
import { streamValue } from "../../engine/random.ts";
import { toMicros } from "../../values/time.ts";
import type { Vec3 } from "../../values/types.ts";
import { type FieldsOf, SHAKE } from "../format/fields.ts";

export interface ScreenShake {
  at: number;
  duration: number;
  frequency: number;
  movesView: boolean;
  /** The frame from which the numbers below hold, and the amplitude as that frame begins. */
  frame: number;
  amplitude: number;
  /** The last offset picked before that frame, and the frame that picks the next. */
  pickedFrame: number;
  pickedAmplitude: number;
  nextPick: number;
}

export interface ShakeSample {
  /** Add to the eye's position, in world units. */
  offset: Vec3;
  /** Add to the view's roll, in degrees. */
  roll: number;
  /** The largest amplitude that a controller should feel. */
  rumble: number;
}

/** Turns any whole number into one from 0 to 1. */
export type Noise = (seed: number) => number;

export const MOST_SHAKES = 32;
/** A time this close to a frame's start is in that frame. */
const FRAME_SLACK = 1e-4;

/** The same shake, as it stands when a later frame begins. */
function advance(shake: ScreenShake, frame: number, frameSeconds: number): ScreenShake {
  const { duration, frequency, nextPick } = shake;
  const decay = Math.max(0, 1 - frameSeconds / (duration * frequency));
  const amplitudeAt = (later: number): number => shake.amplitude * decay ** Math.max(0, later - shake.frame);
  const advanced = { ...shake, frame, amplitude: amplitudeAt(frame) };
  if (frame <= nextPick) return advanced;
  const period = Math.floor(1 / (frequency * frameSeconds)) + 1;
  const pickedFrame = frame - 1 - ((frame - 1 - nextPick) % period);
  return { ...advanced, pickedFrame, pickedAmplitude: amplitudeAt(pickedFrame), nextPick: pickedFrame + period };
}

function frameAt(shake: ScreenShake, now: number, frameSeconds: number): number {
  return Math.floor((now - shake.at) / frameSeconds + FRAME_SLACK);
}

function isOn(shake: ScreenShake, now: number, frameSeconds: number): boolean {
  if (now < shake.at || now > shake.at + shake.duration || shake.frequency <= 0) return false;
  return shake.duration > 0 && advance(shake, frameAt(shake, now, frameSeconds), frameSeconds).amplitude > 0;
}

export function withShake(
  shakes: readonly ScreenShake[],
  { command = SHAKE.START, amplitude = 0, frequency = 0, duration = 0 }: FieldsOf<"Shake">,
  at: number,
  frameSeconds: number,
): ScreenShake[] {
  const on = command === SHAKE.STOP ? [] : shakes.filter((shake) => isOn(shake, at, frameSeconds));
  if (command === SHAKE.START || command === SHAKE.RUMBLE_ONLY) {
    const unpicked = { frame: 0, pickedFrame: 0, pickedAmplitude: 0, nextPick: 0 };
    on.push({ at, duration, frequency, amplitude, movesView: command === SHAKE.START, ...unpicked });
  } else if (on.length > 0 && (command === SHAKE.AMPLITUDE || command === SHAKE.FREQUENCY)) {
    const longest = on.reduce((a, b) => (b.duration > a.duration ? b : a));
    const frame = Math.ceil((at - longest.at) / frameSeconds - FRAME_SLACK);
    const change = command === SHAKE.AMPLITUDE ? { amplitude } : { frequency };
    on[on.indexOf(longest)] = { ...advance(longest, frame, frameSeconds), ...change };
  }
  return on;
}

export function sampleShakes(
  shakes: readonly ScreenShake[],
  now: number,
  frameSeconds: number,
  noise: Noise = streamValue,
): ShakeSample {
  const sums: [x: number, y: number, z: number, roll: number] = [0, 0, 0, 0];
  let rumble = 0;
  for (const [i, shake] of shakes.entries()) {
    if (!isOn(shake, now, frameSeconds)) continue;
    const { pickedFrame, pickedAmplitude } = advance(shake, frameAt(shake, now, frameSeconds) + 1, frameSeconds);
    const left = (shake.at + shake.duration - now) / shake.duration;
    const size = pickedAmplitude * left * left;
    rumble = Math.max(rumble, size);
    if (!shake.movesView || left <= 0) continue;
    const swing = size * Math.sin(Math.min(1e8, (now * shake.frequency) / left));
    const seed = toMicros(shake.at) + (pickedFrame * MOST_SHAKES + i) * sums.length;
    for (const axis of sums.keys()) sums[axis]! += swing * (2 * noise(seed + axis) - 1);
  }
  return { offset: [sums[0], sums[1], sums[2]], roll: sums[3] / 4, rumble };
}
