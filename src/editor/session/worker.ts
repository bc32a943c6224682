import { expose } from "comlink";
import { analyze } from "../../compiler/check/analyze.ts";
import { emitProgram, loadProgram } from "../../compiler/compile.ts";
import { playScenario } from "../../debug/replay/recorded-scenario.ts";
import { withExpectations } from "../../debug/replay/to-scenario.ts";
import type { CuewireDocument, Scenario } from "../../document/schema.ts";
import { standardLibrary } from "../../nodes/library.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { type Difference, testScenario } from "../../sandbox/expectations.ts";
import { importLibrary } from "../checking/custom-nodes.ts";

let program: Program;

/** Runs scenarios as the command line does, away from the page, which a long or endless one would freeze. */
const runner = {
  async load(document: CuewireDocument, nodesUrl: string | null): Promise<void> {
    const library = nodesUrl === null ? standardLibrary : await importLibrary(nodesUrl);
    program = loadProgram(emitProgram(analyze(document, library)), library);
  },
  test: (scenario: Scenario): Difference | undefined => testScenario(program, scenario, {}, playScenario),
  record: (scenario: Scenario): Scenario => withExpectations(program, scenario),
};

export type Runner = typeof runner;

expose(runner);
