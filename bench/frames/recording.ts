/** What recording costs a game: time in each frame, the size of the file, and memory over a day. */
import { record } from "../../dist/debug/index.js";
import { Player } from "../../dist/debug/recording/player.js";
import { readRecording } from "../../dist/debug/recording/recording.js";
import { printDocument } from "../../dist/index.js";
import { seededInts } from "../../test/runtime/seeded.ts";
import { bytesInUse, cpuMicros, formatCount, formatMicros, printTable, sized } from "../measure.ts";
import { Crowd, TICK, type Walker } from "./crowd.ts";
import { GAMES, runtimeFor, zoneGraph } from "./games.ts";
import { ratio, trial } from "./measure.ts";

/** One move in so many is printed, to find the size of them all as a scenario. */
const SAMPLED = 7;

const below = seededInts("recording");
const unevenTick = (): number => (150 + below(40)) / 10_000;

function goStraight(walker: Walker, seconds: number): void {
  walker.position[0] += walker.dx * seconds * 57;
  walker.position[1] += walker.dy * seconds * 57;
}

function turnBy(walker: Walker, angle: number): void {
  const [cos, sin, { dx, dy }] = [Math.cos(angle), Math.sin(angle), walker];
  walker.dx = dx * cos - dy * sin;
  walker.dy = dx * sin + dy * cos;
}

/** The length of each tick, and how far a walker turns in it. */
const WALKS: Record<string, [tick: () => number, turn: (seconds: number) => number]> = {
  "Straight, turning once a second": [() => TICK, (seconds) => (below(1000) < seconds * 1000 ? below(7) : 0)],
  "The same, with uneven ticks": [unevenTick, (seconds) => (below(1000) < seconds * 1000 ? below(7) : 0)],
  "Always on a curve": [() => TICK, (seconds) => seconds / 2],
  "A new direction at every tick": [unevenTick, () => below(1000) / 159],
};

function measureFrames(): void {
  const rows = ["empty", "zones", "near"].flatMap((name) =>
    sized([1000, 10_000], [100]).map((size) => {
      const [plain, recorded] = [trial(name, "Cuewire", size), trial(name, "Cuewire", size, "recorded")];
      if (plain.count !== recorded.count) throw new Error(`Recording changed the result of ${name}.`);
      const added = `${Math.round((recorded.micros / plain.micros - 1) * 100)}%`;
      return [GAMES[name]!.title, formatCount(size), formatMicros(plain.micros), formatMicros(recorded.micros), added];
    }),
  );
  printTable("A frame while recording (CPU time)", ["Game", "Entities", "Not recorded", "Recorded", "Adds"], rows);
}

function sizeRow(title: string, entities: number): string[] {
  const [tick, turn] = WALKS[title]!;
  const crowd = new Crowd(entities);
  const runtime = runtimeFor(...zoneGraph(crowd));
  const recorder = record(runtime);
  const inputs: object[] = [];
  let moves = 0;
  while (runtime.now < sized(entities > 10 ? 20 : 120, 1)) {
    const seconds = tick();
    for (const walker of crowd.walkers) {
      turnBy(walker, turn(seconds));
      goStraight(walker, seconds);
      runtime.set("position", walker.position, walker.id);
      if (moves % SAMPLED === 0)
        inputs.push({ at: runtime.now, set: { position: [...walker.position] }, of: walker.id });
      moves++;
    }
    runtime.tick(seconds);
  }
  const began = cpuMicros();
  const file = recorder.saveNow();
  const saved = cpuMicros();
  const player = new Player(readRecording(file), runtime.engine.whole);
  while (player.peek()) player.play();
  if (player.runtime.get("count") !== runtime.get("count")) throw new Error(`The replay of "${title}" differs.`);
  const scenarioBytes =
    printDocument({ cuewire: 2, scenarios: [{ name: "", until: 0, inputs }] } as never).length * SAMPLED;
  const times = [saved - began, cpuMicros() - saved].map(formatMicros);
  return [title, formatCount(entities), ratio(file.length, moves), ratio(scenarioBytes, file.length), ...times];
}

function measureDay(): void {
  const crowd = new Crowd(10);
  const runtime = runtimeFor(...zoneGraph(crowd));
  const before = bytesInUse();
  const recorder = record(runtime, { seconds: Infinity });
  const held = [1, 2, 3, 4].map((quarter) => {
    while (runtime.now < quarter * sized(6 * 3600, 10)) {
      crowd.walk();
      for (const { position, id } of crowd.walkers) runtime.set("position", position, id);
      runtime.tick(TICK);
    }
    return ((bytesInUse() - before) / 2 ** 20).toFixed(1);
  });
  recorder.stop();
  printTable(
    "A day of recording, limited by size alone",
    ["Limit in MB", "Held after each 6 hours"],
    [["32", held.join(", ")]],
  );
}

export function measureRecording(): void {
  measureFrames();
  printTable(
    "The size of a recording",
    ["Walk", "Entities", "Bytes a move", "Scenario ÷ recording", "Save", "Read and replay"],
    Object.keys(WALKS).flatMap((title) => sized([10, 1000], [10]).map((entities) => sizeRow(title, entities))),
  );
  measureDay();
}
