import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, jsonLines, output } from "../cli/programs.ts";

const STEP = 0.1;

function predict() {
  const run = ["run", "hosts/warzone/mission.cuewire.json", "--scenario", "one of two factories takes 15.8 s"];
  return jsonLines(output("node", ["dist/cli/main.js", ...run, "--json"]));
}

const play = (...options: string[]) =>
  jsonLines(output("node", ["--import", "tsx", "hosts/warzone/start.ts", ...options]));

test("in Warzone 2100, every kind of trigger fires when `cuewire run` says it will", () => {
  const predicted = predict();
  const played = play();

  expect(played.map((line) => line.output)).toEqual(predicted);
  for (const { gameSeconds, output } of played) {
    expect(gameSeconds).toBeGreaterThanOrEqual(output.at);
    expect(gameSeconds).toBeLessThan(output.at + STEP);
  }
  const kinds = new Set(predicted.flatMap(({ text }) => text?.split(":")[0] ?? []));
  expect(kinds).toEqual(new Set(["init", "repeating", "delayed", "conditional", "callback"]));
  expect(played.at(-1).output.name).toBe("endGame");
});

test("the game's save and load callbacks keep the mission's variables and pending waits, and a recording from there replays", () => {
  const file = join(folderWith({}), "mission.cuerec");
  const played = play("--reload-at", "17", "--record", file);
  const reload = played.findIndex(({ reloaded }) => reloaded);
  expect(played[reload + 1]).toMatchObject({ gameSeconds: 18.4, output: { text: "delayed: Truck is ready" } });
  expect(played.flatMap((line) => line.output ?? [])).toEqual(predict());

  const replay = ["dist/cli/main.js", "replay", file, "hosts/warzone/mission.cuewire.json", "--json"];
  const sinceLoad = played.slice(reload + 1).map((line) => line.output);
  expect(jsonLines(output("node", replay)).slice(0, sinceLoad.length)).toEqual(sinceLoad);
});
