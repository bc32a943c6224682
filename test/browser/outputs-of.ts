import { compile } from "../../src/index.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";

/** Everything that a file's scenarios put out, with every digit. */
export function outputsOf(document) {
  const program = compile(document);
  const outputs = [];
  for (const scenario of document.scenarios)
    runScenario(program, scenario, { onOutput: (output) => outputs.push(JSON.stringify(output)) });
  return outputs;
}
