import type { Scenario } from "../../document/schema.ts";
import { canonicalText } from "../../refactor/versions/data.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { ScenarioError } from "../../sandbox/scenario.ts";
/** What two versions of a game do differently, given the same inputs. */
import { playScenario } from "./recorded-scenario.ts";

export interface RunDifference {
  readonly scenario: string;
  /** The first output that differs. One side is missing if its run had no more. */
  readonly before?: Output;
  readonly after?: Output;
}

interface Runnable {
  readonly program: Program;
  readonly scenarios: readonly Scenario[];
}

/** An input that a version refuses ends its run with an output of the kind `refused`. */
function outputsOf(program: Program, scenario: Scenario): Output[] {
  const outputs: Output[] = [];
  try {
    playScenario(program, scenario, { onOutput: (output) => outputs.push(output) });
  } catch (thrown) {
    if (!(thrown instanceof ScenarioError)) throw thrown;
    outputs.push({ at: outputs.at(-1)?.at ?? 0, kind: "refused", message: thrown.message });
  }
  return outputs;
}

/** Plays the scenarios of both versions on both. Two that give the same inputs are played once. */
export function compareRuns(old: Runnable, now: Runnable): { played: number; differences: RunDifference[] } {
  const scenarios = new Map(
    [...old.scenarios, ...now.scenarios].map((scenario) => [
      canonicalText({ ...scenario, name: undefined, expect: undefined }),
      scenario,
    ]),
  );
  const differences = [...scenarios.values()].flatMap((scenario) => {
    const [before, after] = [outputsOf(old.program, scenario), outputsOf(now.program, scenario)];
    const longer = before.length > after.length ? before : after;
    const i = longer.findIndex((_, each) => canonicalText(before[each]) !== canonicalText(after[each]));
    return i < 0 ? [] : { scenario: scenario.name, before: before[i], after: after[i] };
  });
  return { played: scenarios.size, differences };
}
