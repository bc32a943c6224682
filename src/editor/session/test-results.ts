import { type Remote, wrap } from "comlink";
import { create } from "zustand";
import { toScenario } from "../../debug/replay/to-scenario.ts";
import type { CuewireDocument, Scenario } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import type { Difference } from "../../sandbox/expectations.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { edit, useDocument } from "../stores/document.ts";
import { showDock } from "../stores/layout.ts";
import { notify } from "../stores/notices.ts";
import { whenThere } from "./clock.ts";
import { usePreview } from "./session.ts";
import type { Runner } from "./worker.ts";

export type Result =
  | { state: "passed" }
  | { state: "failed"; difference: Difference }
  | { state: "broken"; message: string };

/** The latest result of each test. One that is missing has yet to finish. */
export const useResults = create<ReadonlyMap<Scenario, Result>>(() => new Map());

const LONGEST_RECORDING_MS = 60_000;

/** Calls `use` with a worker that has compiled the file. Aborting ends the worker at once. */
async function withRunner<T>(
  document: CuewireDocument,
  signal: AbortSignal,
  use: (runner: Remote<Runner>) => Promise<T>,
): Promise<T> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const runner = wrap<Runner>(worker);
  const ended = new Promise<never>((_resolve, reject) => {
    signal.addEventListener("abort", () => reject(new Error("It took too long.")));
    worker.addEventListener("error", () => reject(new Error("The test runner did not start. Reload the page.")));
  });
  try {
    return await Promise.race([ended, runner.load(document, useAnalysis.getState().nodesUrl).then(() => use(runner))]);
  } finally {
    worker.terminate();
  }
}

export async function runTests(
  document: CuewireDocument,
  scenarios: readonly Scenario[],
  signal: AbortSignal,
): Promise<void> {
  const results = new Map<Scenario, Result>();
  const broken = (thrown: unknown): Result => ({ state: "broken", message: messageOf(thrown) });
  useResults.setState(new Map(), true);
  try {
    await withRunner(document, signal, async (runner) => {
      for (const scenario of scenarios) {
        const result = await runner
          .test(scenario)
          .then((difference): Result => (difference ? { state: "failed", difference } : { state: "passed" }), broken);
        useResults.setState(new Map(results.set(scenario, result)), true);
      }
    });
  } catch (thrown) {
    if (!signal.aborted)
      useResults.setState(
        new Map(scenarios.map((scenario) => [scenario, results.get(scenario) ?? broken(thrown)])),
        true,
      );
  }
}

/** Records what the running program does in a scenario, and hands the result to an edit of the file. */
async function record(
  label: string,
  scenarioOf: () => Scenario,
  place: (scenarios: Scenario[], recorded: Scenario) => void,
): Promise<void> {
  const { opening } = useDocument.getState();
  const { document } = usePreview.getState().replay!.traced;
  try {
    const scenario = scenarioOf();
    const recorded = await withRunner(document, AbortSignal.timeout(LONGEST_RECORDING_MS), (runner) =>
      runner.record(scenario),
    );
    if (opening === useDocument.getState().opening) edit(label, (draft) => place((draft.scenarios ??= []), recorded));
  } catch (thrown) {
    notify(`The test was not saved. ${messageOf(thrown)}`, { tone: "error" });
  }
}

/** Adds what has been played, up to the moment that is shown, to the file's scenarios. */
export function saveAsTest(): void {
  showDock("tests");
  whenThere(
    (replay) =>
      void record(
        "Save as test",
        () => toScenario(replay, "", usePreview.getState().testStart ?? undefined),
        (scenarios, recorded) => {
          let number = 1;
          while (scenarios.some(({ name }) => name === `Test ${number}`)) number++;
          scenarios.push({ ...recorded, name: `Test ${number}` });
        },
      ),
  );
}

/** Makes a scenario expect what the graph does now. */
export function acceptOutputs(scenario: Scenario): void {
  void record(
    "Accept new outputs",
    () => scenario,
    (scenarios, { expect }) => {
      const changed = scenarios[useDocument.getState().document.scenarios?.indexOf(scenario) ?? -1];
      if (changed) changed.expect = expect;
    },
  );
}
