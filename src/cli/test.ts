import { compile, type CompileOptions } from "../api/compile.ts";
import { fromHere, openProject, pathTo, withBundle } from "../build/project-files.ts";
import { playScenario } from "../debug/replay/recorded-scenario.ts";
import type { Scenario } from "../document/schema.ts";
import { fileOf } from "../project/parts.ts";
import type { Program } from "../runtime/engine/program.ts";
import { testScenario } from "../sandbox/expectations.ts";
import { ScenarioError, type ScenarioOptions } from "../sandbox/scenario.ts";
import { attempt, projectsAmong } from "./shared/each-project.ts";
import { counted, paint, plain, print, printDiagnostics } from "./shared/terminal.ts";

type Stepping = Pick<ScenarioOptions, "fps" | "restoreEvery">;

export async function testFiles(paths: readonly string[], options: CompileOptions & Stepping): Promise<void> {
  const { nodes, fps, restoreEvery } = options;
  const locations = await projectsAmong(paths);
  let passed = 0;
  let failed = 0;
  let uncompiled = locations.length;
  for (const location of locations)
    await attempt(location, async () => {
      const project = await openProject(location);
      const program = withBundle(project, (bundle) => compile(bundle, { nodes }));
      const { scenarios = [] } = project.document;
      uncompiled--;
      printDiagnostics(fromHere(location, program.warnings), process.stderr);
      if (scenarios.length === 0)
        print(`${paint("yellow", "none")}  ${plain(pathTo(location, location.main))} has no scenarios`);
      for (const scenario of scenarios) {
        const reasons = whyItFails(program, scenario, { fps, restoreEvery });
        const title = `${pathTo(location, fileOf(scenario)!)}: ${scenario.name}`;
        print(`${reasons ? paint("red", "FAIL") : paint("green", "pass")}  ${plain(title)}`);
        for (const reason of reasons ?? []) print(`      ${plain(reason)}`);
        if (reasons) failed++;
        else passed++;
      }
    });
  const broken = uncompiled > 0 ? `, ${counted(uncompiled, "file")} with errors` : "";
  print(`${passed} passed, ${failed} failed${broken}.`);
  if (failed > 0) process.exitCode = 1;
}

function whyItFails(program: Program, scenario: Scenario, stepping: Stepping): string[] | undefined {
  try {
    const difference = testScenario(program, scenario, stepping, playScenario);
    const show = (record: object | undefined): string => (record ? JSON.stringify(record) : "no more outputs");
    return (
      difference && [
        `Output ${difference.index + 1} differs.`,
        `expected  ${show(difference.expected)}`,
        `got       ${show(difference.actual)}`,
      ]
    );
  } catch (thrown) {
    if (thrown instanceof ScenarioError) return [thrown.message];
    throw thrown;
  }
}
