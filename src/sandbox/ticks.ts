/** The order of a game's ticks and inputs, for scenarios and replays alike. */
import type { ScenarioInput } from "../document/schema.ts";
import { MICROS, toMicros } from "../runtime/values/time.ts";
import type { Sandbox } from "./sandbox.ts";

export const DEFAULT_FPS = 60;

/** When a tick ends, in microseconds. Tick 0 ends at time 0. */
export function tickTime(tick: number, fps = DEFAULT_FPS): number {
  return toMicros(tick / fps);
}

/** The last tick that ends at or before a time. It is -1 before time 0. */
export function tickAt(micros: number, fps = DEFAULT_FPS): number {
  let tick = Math.max(-1, Math.floor((micros / MICROS) * fps) - 1);
  while (tickTime(tick + 1, fps) <= micros) tick++;
  return tick;
}

/** When the first tick after a time ends. */
export function tickAfter(micros: number, fps = DEFAULT_FPS): number {
  return tickTime(tickAt(micros, fps) + 1, fps);
}

export function microsOf({ at }: ScenarioInput): number {
  return toMicros(at);
}

/** Those at one time keep their order. */
export function inTimeOrder(inputs: Iterable<ScenarioInput>): ScenarioInput[] {
  return [...inputs].sort((a, b) => microsOf(a) - microsOf(b));
}

/** How far a game has got. */
export interface Position {
  /** The end of the last tick, or -1 before the first. */
  readonly micros: number;
  /** How many inputs have been applied. */
  readonly inputs: number;
}

export const START: Position = { micros: -1, inputs: 0 };

export function isAfter(a: Position, b: Position): boolean {
  return a.micros > b.micros || (a.micros === b.micros && a.inputs > b.inputs);
}

/** An input to apply, or with none a tick, and the position that it leads to. */
export interface TickOrInput extends Position {
  readonly input: ScenarioInput | undefined;
}

/**
 * What follows a position, for inputs in time order. Ticks end at multiples of 1/fps, at each input's time and at
 * `until`. An input comes after the tick that ends at its time.
 */
export function nextAfter(
  position: Position,
  inputs: Pick<readonly ScenarioInput[], "at">,
  fps = DEFAULT_FPS,
  until = Infinity,
): TickOrInput | undefined {
  const { micros, inputs: applied } = position;
  const input = inputs.at(applied);
  const inputAt = input ? microsOf(input) : Infinity;
  if (inputAt === micros) return { micros, inputs: applied + 1, input };
  if (micros >= until) return undefined;
  return { micros: Math.min(tickAfter(micros, fps), inputAt, until), inputs: applied, input: undefined };
}

/** Throws, having changed nothing, for an input that the program cannot take. */
export function perform(sandbox: Sandbox, { micros, input }: TickOrInput): void {
  if (input) sandbox.apply(input);
  else sandbox.tickTo(micros);
}
