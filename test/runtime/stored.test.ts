import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, createRuntime } from "../../src/index.ts";

/** Each holds a graph file, a snapshot of it in play, and what that game went on to put out, as a release stored them. */
test.each(readdirSync("test/stored").filter((name) => !/autosave|recording/.test(name)))(
  "%s opens whole, and carries on as it did",
  (name) => {
    const { document, snapshot, seconds, outputs } = JSON.parse(readFileSync(`test/stored/${name}`, "utf8"));
    const seen = [];
    const runtime = createRuntime(compile(document), { snapshot, onOutput: (output) => seen.push(output) });
    runtime.tick(seconds);
    expect(runtime.dropped).toEqual([]);
    expect(outputs.length).toBeGreaterThan(5);
    // The release had no output for a Spawn or a Remove.
    expect(seen.filter(({ kind }) => kind !== "added" && kind !== "removed")).toMatchObject(outputs);
  },
);
