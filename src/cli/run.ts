import { compile, type CompileOptions } from "../api/compile.ts";
import { fromHere, openProject, withBundle } from "../build/project-files.ts";
import { changeText } from "../debug/why/words.ts";
import type { CuewireDocument, Scenario } from "../document/schema.ts";
import { notAmong } from "../document/spelling.ts";
import type { Output } from "../runtime/engine/options.ts";
import { numberText } from "../runtime/values/text.ts";
import { runScenario, type ScenarioOptions } from "../sandbox/scenario.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { UsageError } from "./shared/failure.ts";
import { paint, plain, printDiagnostics, printError } from "./shared/terminal.ts";

export interface RunOptions extends CompileOptions, Pick<ScenarioOptions, "fps" | "restoreEvery"> {
  scenario?: string;
  until?: number;
  json?: boolean;
}

export const DEFAULT_SECONDS = 10;
const CHARACTERS_PER_WRITE = 16_000;

export async function runFile(path: string, options: RunOptions): Promise<void> {
  const { nodes, scenario: name, until, json, fps, restoreEvery } = options;
  const location = await oneProject(path);
  await attempt(location, async () => {
    const project = await openProject(location);
    const { bundle: document } = project;
    const program = withBundle(project, (bundle) => compile(bundle, { nodes }));
    const scenario = name === undefined ? { name: "no inputs", until: DEFAULT_SECONDS } : scenarioNamed(document, name);
    printDiagnostics(fromHere(location, program.warnings), process.stderr);
    let outputs = 0;
    let unwritten = "";
    const flush = (): void => {
      process.stdout.write(unwritten);
      unwritten = "";
      // Whoever was reading has gone, as after `| head`.
      if (process.stdout.errored) process.exit();
    };
    const onOutput = (output: Output): void => {
      outputs++;
      unwritten += `${json ? JSON.stringify(output) : describe(output)}\n`;
      if (process.stdout.isTTY || unwritten.length > CHARACTERS_PER_WRITE) flush();
    };
    try {
      runScenario(program, { ...scenario, until: until ?? scenario.until }, { fps, restoreEvery, onOutput });
    } finally {
      flush();
    }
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

function describe({ at, kind, ...details }: Output): string {
  const pairs = (): string[] => Object.entries(details).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const label = paint(kind === "fault" ? "red" : "cyan", plain(kind).padEnd(8));
  return `${numberText(at).padStart(9)} s  ${label} ${plain(kind === "log" ? String(details.text) : (changeText({ kind, ...details }) ?? pairs().join(" ")))}`;
}
