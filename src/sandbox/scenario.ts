import type { Scenario, ScenarioInput } from "../document/schema.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import type { Program } from "../runtime/engine/program.ts";
import { MICROS, toMicros } from "../runtime/values/time.ts";
import { copyJson } from "../runtime/values/types.ts";
import { PLAYER } from "../runtime/world/body.ts";
import { Sandbox, type SandboxOptions } from "./sandbox.ts";

export const DEFAULT_FPS = 60;
/** About 46 days at 60 frames a second. */
export const MOST_TICKS = 240_000_000;

export interface ScenarioOptions extends Omit<SandboxOptions, "snapshot"> {
  fps?: number;
  /** Passes the state through JSON into a new runtime this often, in seconds. */
  restoreEvery?: number;
}

/** A scenario that cannot be run as written. */
export class ScenarioError extends Error {}

/** Whether a run with these inputs never has a player, and so plays its effects on one local client. */
export function isSinglePlayer(program: Program, inputs: readonly ScenarioInput[]): boolean {
  const isPlayer = ({ tags, tag }: Pick<ScenarioInput, "tags" | "tag">): boolean =>
    tag === PLAYER || tags?.includes(PLAYER) === true;
  return !program.server.tables.props.some(isPlayer) && !inputs.some((input) => isPlayer(input) || input.network);
}

/** Ticks at multiples of 1/fps up to and including `until`, also stopping at each input's time. */
export function runScenario(
  program: Program,
  scenario: Omit<Scenario, "expect">,
  { fps = DEFAULT_FPS, restoreEvery = Infinity, ...rest }: ScenarioOptions,
): void {
  const { name, until: untilSeconds, seed, inputs: listed = [] } = scenario as Scenario;
  if (untilSeconds * fps > MOST_TICKS)
    throw new ScenarioError(`Scenario "${name}" is longer than ${MOST_TICKS} frames.`);
  const options = { seed, local: isSinglePlayer(program, listed), ...rest };
  const until = toMicros(untilSeconds);
  const inputs = listed.map((input, index) => ({ input, index, at: toMicros(input.at) })).sort((a, b) => a.at - b.at);
  let sandbox = new Sandbox(program, options);
  let frame = 0;
  let nextInput = 0;
  let nextRestore = restoreEvery * MICROS;
  for (let time = -1; time < until;) {
    while (toMicros(frame / fps) <= time) frame++;
    time = Math.min(toMicros(frame / fps), inputs[nextInput]?.at ?? Infinity, until);
    sandbox.tickTo(time);
    for (; inputs[nextInput]?.at === time; nextInput++) {
      const { input, index } = inputs[nextInput]!;
      try {
        sandbox.apply(input);
      } catch (thrown) {
        throw new ScenarioError(`Scenario "${name}", input ${index + 1} (at ${input.at} s): ${messageOf(thrown)}`);
      }
    }
    if (time < nextRestore) continue;
    nextRestore = (Math.floor(time / MICROS / restoreEvery) + 1) * restoreEvery * MICROS;
    sandbox = new Sandbox(program, {
      ...options,
      snapshot: copyJson(sandbox.snapshot()),
    });
  }
}
