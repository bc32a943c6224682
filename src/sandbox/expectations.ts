import type { Expectation, Scenario } from "../document/schema.ts";
import { mistakenKeyOf } from "../document/stray-keys.ts";
import type { Output } from "../runtime/engine/options.ts";
import type { Program } from "../runtime/engine/program.ts";
import type { HostRow } from "../runtime/values/data.ts";
import { isList } from "../runtime/values/types.ts";
import { lateInputOf, runScenario, ScenarioError, type ScenarioOptions } from "./scenario.ts";

/** The first place where the outputs differ from those that a scenario expects. One side is missing if the other list is longer. */
export interface Difference {
  /** An index into `expect`. */
  index: number;
  expected?: Expectation;
  actual?: Output;
}

/** Half a microsecond, and the last decimal that text shows. */
const TOLERANCE = 5e-7;

/** Objects match on the keys that `expected` gives, and a row also matches its id. */
function matches(expected: unknown, actual: unknown): boolean {
  if (typeof expected === "number" && typeof actual === "number") return Math.abs(expected - actual) <= TOLERANCE;
  if (typeof expected !== "object" || typeof actual !== "object" || expected === null || actual === null)
    return expected === actual || (typeof expected === "string" && expected === (actual as HostRow | null)?.id);
  if (isList(expected) && (!isList(actual) || expected.length !== actual.length)) return false;
  return Object.entries(expected).every(([key, value]) => matches(value, (actual as Record<string, unknown>)[key]));
}

/** Refuses a scenario that would test less than it says. */
function checkScenario(scenario: Scenario): void {
  const mistaken = mistakenKeyOf(scenario);
  const cause = mistaken
    ? `The key "${mistaken.key}" means nothing here. Did you mean "${mistaken.meant}"?`
    : lateInputOf(scenario);
  if (cause) throw new ScenarioError(`Scenario "${scenario.name}": ${cause}`);
}

/** Runs a scenario against its `expect`. Kinds other than `log` and `fault` count only if `expect` names them. */
export function testScenario(
  program: Program,
  scenario: Scenario,
  options: Omit<ScenarioOptions, "onOutput"> = {},
  run: (program: Program, scenario: Scenario, options: ScenarioOptions) => void = runScenario,
): Difference | undefined {
  checkScenario(scenario);
  const { expect = [] } = scenario;
  const kinds = new Set(["log", "fault", ...expect.map(({ kind }) => kind)]);
  let index = 0;
  let difference: Difference | undefined;
  const onOutput = (actual: Output): void => {
    if (difference || !(kinds.has(actual.kind) || (scenario.exact && !scenario.ignore?.includes(actual.kind)))) return;
    const expected = expect[index];
    if (expected && matches(expected, actual)) index++;
    else difference = { index, expected, actual };
  };
  run(program, scenario, { ...options, onOutput });
  return difference ?? (index < expect.length ? { index, expected: expect[index] } : undefined);
}
