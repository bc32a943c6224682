import { expect, test } from "vitest";
import { jsonLines, output } from "../cli/programs.ts";

const STEP = 0.1;

test("in Warzone 2100, every kind of trigger fires when `cuewire run` says it will", () => {
  const run = ["run", "hosts/warzone/mission.cuewire.json", "--scenario", "one of two factories takes 15.8 s"];
  const predicted = jsonLines(output("node", ["dist/cli/main.js", ...run, "--json"]));
  const played = jsonLines(output("node", ["--import", "tsx", "hosts/warzone/start.ts"]));

  expect(played.map((line) => line.output)).toEqual(predicted);
  for (const { gameSeconds, output } of played) {
    expect(gameSeconds).toBeGreaterThanOrEqual(output.at);
    expect(gameSeconds).toBeLessThan(output.at + STEP);
  }
  const kinds = new Set(predicted.flatMap(({ text }) => text?.split(":")[0] ?? []));
  expect(kinds).toEqual(new Set(["init", "repeating", "delayed", "conditional", "callback"]));
  expect(played.at(-1).output.name).toBe("endGame");
});
