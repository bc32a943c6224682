import { secondsText } from "../../definition/explain.ts";
import type { Expectation, Scenario } from "../../document/schema.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { asWritten } from "../../runtime/values/data.ts";
import type { Argument } from "../../runtime/values/host.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { microsOf } from "../../sandbox/ticks.ts";
import { inputText } from "../why/words.ts";
import type { PreviewReplay } from "./preview-replay.ts";
import { playScenario, stretchToScenario } from "./recorded-scenario.ts";
import { RecordingReplay } from "./recording-replay.ts";
import { Replay } from "./replay.ts";

export const MOST_EXPECTATIONS = 20_000;

/**
 * What has been played up to this moment, with nothing expected of it yet. A real game's can begin at a later time,
 * `from`. A tick or an input that is halted counts whole. Throws if the test would not be what was played.
 */
export function toScenario(replay: Replay, name: string, from = replay.start): Scenario {
  if (replay.halt?.reason === "overload") throw new Error("The graph is stuck in this tick. Mend it or rewind first.");
  if (replay instanceof RecordingReplay) return stretchToScenario(replay, from, name);
  return inputsToScenario(replay as PreviewReplay, name);
}

function inputsToScenario(replay: PreviewReplay, name: string): Scenario {
  const { seed } = replay.source.settings;
  const inputs = [...replay.inputs].slice(0, replay.reached.inputs);
  for (const [index, { why }] of replay.skipped) {
    const input = inputs[index];
    if (!input) continue;
    const which = `“${inputText(input)}” at ${secondsText(microsOf(input))}`;
    throw new Error(`The input ${which} no longer fits. ${why} Undo the edit, or restart and play it again.`);
  }
  return { name, until: replay.micros / MICROS, ...(seed !== undefined && { seed }), inputs };
}

/** A row goes by its id, so that a change to one of its cells alone fails no test. */
function expectationOf(output: Output): Expectation {
  return copyJson(
    output.kind === "action" ? { ...output, args: asWritten(output.args as Record<string, Argument>) } : output,
  );
}

/** The scenario, expecting all that the program now does in it. The outputs come from the runner that will check them. */
export function withExpectations(program: Program, scenario: Scenario): Scenario {
  const expect: Expectation[] = [];
  playScenario(program, scenario, {
    onOutput(output) {
      if (expect.push(expectationOf(output)) > MOST_EXPECTATIONS)
        throw new RangeError(`A test can hold ${MOST_EXPECTATIONS} outputs. Drag the timeline back, and save less.`);
    },
  });
  return { ...scenario, exact: true, expect };
}
