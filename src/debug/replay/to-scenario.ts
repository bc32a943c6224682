import type { Expectation, Scenario } from "../../document/schema.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { runScenario } from "../../sandbox/scenario.ts";
import type { Replay } from "./replay.ts";

export const MOST_EXPECTATIONS = 20_000;

/** The run up to this moment, with nothing expected of it yet. */
export function toScenario(replay: Replay, name: string): Scenario {
  const { seed } = replay.options;
  return { name, until: replay.micros / MICROS, ...(seed !== undefined && { seed }), inputs: replay.played() };
}

/** The scenario, expecting all that the program now does in it. The outputs come from the runner that will check them. */
export function withExpectations(program: Program, scenario: Scenario): Scenario {
  const expect: Expectation[] = [];
  runScenario(program, scenario, {
    onOutput(output) {
      if (expect.push(copyJson(output)) > MOST_EXPECTATIONS)
        throw new RangeError(`A test can hold ${MOST_EXPECTATIONS} outputs. Drag the timeline back, and save less.`);
    },
  });
  return { ...scenario, exact: true, expect };
}
