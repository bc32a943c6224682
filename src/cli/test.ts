import { compile, type CompileOptions } from "../api/compile.ts";
import { parseDocument } from "../document/parse.ts";
import type { Scenario } from "../document/schema.ts";
import type { Program } from "../runtime/engine/program.ts";
import { testScenario } from "../sandbox/expectations.ts";
import { ScenarioError, type ScenarioOptions } from "../sandbox/scenario.ts";
import { eachFile } from "./shared/each-file.ts";
import { counted, paint, plain, print } from "./shared/terminal.ts";

type Stepping = Pick<ScenarioOptions, "fps" | "restoreEvery">;

export function testFiles(files: readonly string[], { nodes, fps, restoreEvery }: CompileOptions & Stepping): void {
  let passed = 0;
  let failed = 0;
  let compiled = 0;
  eachFile(files, (text, file) => {
    const document = parseDocument(text);
    const program = compile(document, { nodes });
    compiled++;
    if (!document.scenarios?.length) print(`${paint("yellow", "none")}  ${plain(file)} has no scenarios`);
    for (const scenario of document.scenarios ?? []) {
      const reasons = whyItFails(program, scenario, { fps, restoreEvery });
      print(`${reasons ? paint("red", "FAIL") : paint("green", "pass")}  ${plain(`${file}: ${scenario.name}`)}`);
      for (const reason of reasons ?? []) print(`      ${plain(reason)}`);
      if (reasons) failed++;
      else passed++;
    }
  });
  const broken = compiled < files.length ? `, ${counted(files.length - compiled, "file")} with errors` : "";
  print(`${passed} passed, ${failed} failed${broken}.`);
  if (failed > 0) process.exitCode = 1;
}

function whyItFails(program: Program, scenario: Scenario, stepping: Stepping): string[] | undefined {
  try {
    const difference = testScenario(program, scenario, stepping);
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
