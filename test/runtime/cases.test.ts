import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile, parseDocument } from "../../src/index.ts";
import { testScenario } from "../../src/sandbox/expectations.ts";

const RUNS = [{ fps: 7 }, { fps: 60 }, { fps: 144 }, { restoreEvery: 0.7 }, { poll: true }];

const files = ["test/cases/basic", "test/cases/full", "examples"].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".cuewire.json"))
    .map((name) => `${folder}/${name}`),
);

describe.each(files)("%s", (file) => {
  const document = parseDocument(readFileSync(file, "utf8"));

  test.each(RUNS)("passes its scenarios with %o", (options) => {
    expect(document.scenarios?.length).toBeGreaterThan(0);
    for (const trace of [false, true]) {
      const program = compile(document, { trace });
      for (const scenario of document.scenarios) {
        expect(testScenario(program, scenario, { ...options, onTrace() {} }), scenario.name).toBeUndefined();
      }
    }
  });
});
