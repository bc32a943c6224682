import { compile, type CompileOptions } from "../api/compile.ts";
import { fromHere, openProject, withBundle } from "../build/project-files.ts";
import { playScenario } from "../debug/replay/recorded-scenario.ts";
import type { CuewireDocument, Scenario } from "../document/schema.ts";
import { notAmong } from "../document/spelling.ts";
import { lateInputOf, type ScenarioOptions } from "../sandbox/scenario.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { printOutputs } from "./shared/print-outputs.ts";
import { printDiagnostics, printError } from "./shared/terminal.ts";

export interface RunOptions extends CompileOptions, Pick<ScenarioOptions, "fps" | "restoreEvery"> {
  scenario?: string;
  until?: number;
  json?: boolean;
}

export const DEFAULT_SECONDS = 10;

export async function runFile(path: string, options: RunOptions): Promise<void> {
  const { nodes, scenario: name, until, json, fps, restoreEvery } = options;
  const location = await oneProject(path);
  await attempt(location, async () => {
    const project = await openProject(location);
    const { bundle: document } = project;
    const program = withBundle(project, (bundle) => compile(bundle, { nodes }));
    const scenario = name === undefined ? { name: "no inputs", until: DEFAULT_SECONDS } : scenarioNamed(document, name);
    printDiagnostics(fromHere(location, program.warnings), process.stderr);
    const late = until === undefined && lateInputOf(scenario);
    if (late) printError(late);
    const outputs = printOutputs(json, (onOutput) =>
      playScenario(program, { ...scenario, until: until ?? scenario.until }, { fps, restoreEvery, onOutput }),
    );
    if (outputs === 0 && name === undefined && !json && document.scenarios?.length)
      printError(`Nothing happened. To give it inputs, add --scenario ${JSON.stringify(document.scenarios[0]!.name)}.`);
  });
}

function scenarioNamed({ scenarios = [] }: CuewireDocument, name: string): Scenario {
  const scenario = scenarios.find((candidate) => candidate.name === name);
  if (scenario) return scenario;
  const names = scenarios.map((candidate) => candidate.name);
  throw new UsageError(
    `There is no scenario "${name}". ${notAmong({ kind: "scenario", name }, names, "The file has none.").fix}`,
  );
}
