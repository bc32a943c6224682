import type { Scenario, ScenarioInput } from "../document/schema.ts";
import { messageOf } from "../runtime/engine/fault.ts";
import type { Program } from "../runtime/engine/program.ts";
import { MICROS, toMicros } from "../runtime/values/time.ts";
import { copyJson } from "../runtime/values/types.ts";
import { PLAYER } from "../runtime/world/body.ts";
import { Sandbox, type SandboxOptions } from "./sandbox.ts";
import { DEFAULT_FPS, inTimeOrder, microsOf, nextAfter, perform, START } from "./ticks.ts";

/** About 46 days at 60 ticks a second. */
const MOST_TICKS = 240_000_000;

export interface ScenarioOptions extends Omit<SandboxOptions, "snapshot"> {
  fps?: number;
  /** Passes the state through JSON into a new runtime this often, in seconds. */
  restoreEvery?: number;
}

/** A scenario that cannot be run as written. */
export class ScenarioError extends Error {}

/** Whether a game with these inputs never has a player, and so plays its effects on one local client. */
export function isSinglePlayer(program: Program, inputs: readonly ScenarioInput[]): boolean {
  const isPlayer = ({ tags, tag }: Pick<ScenarioInput, "tags" | "tag">): boolean =>
    tag === PLAYER || tags?.includes(PLAYER) === true;
  return !program.server.tables.props.some(isPlayer) && !inputs.some((input) => isPlayer(input) || input.network);
}

/** Says which input is the first that `until` leaves out, if any is. */
export function lateInputOf({ until, inputs = [] }: Pick<Scenario, "until" | "inputs">): string | undefined {
  const index = inputs.findIndex((input) => microsOf(input) > toMicros(until));
  if (index < 0) return undefined;
  return `Input ${index + 1} (at ${inputs[index]!.at} s) comes after "until" (${until} s), so it is never made.`;
}

/** Plays every tick and input up to and including `until`. */
export function runScenario(
  program: Program,
  scenario: Omit<Scenario, "expect">,
  { fps = DEFAULT_FPS, restoreEvery = Infinity, ...rest }: ScenarioOptions,
): void {
  const { name, until: untilSeconds, seed, inputs: listed = [] } = scenario as Scenario;
  if (untilSeconds * fps > MOST_TICKS)
    throw new ScenarioError(`Scenario "${name}" is longer than ${MOST_TICKS} ticks.`);
  const options = { seed, local: isSinglePlayer(program, listed), ...rest };
  const until = toMicros(untilSeconds);
  const inputs = inTimeOrder(listed);
  let sandbox = new Sandbox(program, options);
  let nextRestore = restoreEvery * MICROS;
  for (let next = nextAfter(START, inputs, fps, until); next;) {
    const { micros, input } = next;
    try {
      perform(sandbox, next);
    } catch (thrown) {
      if (!input) throw thrown;
      const place = `input ${listed.indexOf(input) + 1} (at ${input.at} s)`;
      throw new ScenarioError(`Scenario "${name}", ${place}: ${messageOf(thrown)}`);
    }
    next = nextAfter(next, inputs, fps, until);
    if (micros < nextRestore || next?.input) continue;
    nextRestore = (Math.floor(micros / MICROS / restoreEvery) + 1) * restoreEvery * MICROS;
    sandbox = new Sandbox(program, { ...options, snapshot: copyJson(sandbox.snapshot()) });
  }
  if (sandbox.server.engine.world.hasUnseenMoves) sandbox.tickTo(until);
}
