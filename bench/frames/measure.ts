import { createRuntime } from "../../dist/index.js";
import { formatCount, formatMicros, inOwnProcess, printTable, sized, timeEach } from "../measure.ts";
import { Crowd } from "./crowd.ts";
import { GAMES, runtimeFor, zoneGraph } from "./games.ts";
import type { FrameTrial } from "./trial.ts";

export function trial(name: string, contender: string, size: number, ...flags: string[]): FrameTrial {
  return inOwnProcess(new URL("trial.ts", import.meta.url), [name, contender, String(size), ...flags], 600)!;
}

export const ratio = (a: number, b: number): string => String(Number((a / b).toPrecision(2)));

/** A peer works in 32-bit numbers or by another clock, so its count may differ by a hundredth. Hand-written code must agree. */
function checkEqual(name: string, contender: string, ours: FrameTrial, theirs: FrameTrial): void {
  if (Math.abs(ours.count - theirs.count) > (contender === "by hand" ? 0 : ours.count / 100 + 1))
    throw new Error(`On ${name}, ${contender} counted ${theirs.count} and Cuewire ${ours.count}.`);
}

export function measureFrames(names = Object.keys(GAMES)): void {
  const rows = names.flatMap((name) =>
    sized([100, 1000, 10_000], [100]).map((size) => {
      const { title, contenders } = GAMES[name]!;
      const trials = new Map(Object.keys(contenders).map((contender) => [contender, trial(name, contender, size)]));
      const [ours, hand, rapier] = ["Cuewire", "by hand", "Rapier"].map((contender) => trials.get(contender));
      for (const [contender, theirs] of trials) checkEqual(name, contender, ours!, theirs);
      return [
        title,
        formatCount(size),
        formatMicros(ours!.micros),
        ratio(ours!.micros, hand!.micros),
        rapier ? ratio(rapier.micros, ours!.micros) : "",
        `${formatCount(ours!.bytes)} B`,
      ];
    }),
  );
  printTable(
    "A whole frame (CPU time)",
    ["Game", "Entities", "Cuewire", "÷ by hand", "Rapier ÷ Cuewire", "Garbage"],
    rows,
  );
}

export function measureGuards(): void {
  const rows = sized([100, 10_000, 100_000], [100]).map((size) => {
    const [ours, theirs] = [trial("guards", "Cuewire", size), trial("guards", "XState", size)];
    checkEqual("guards", "XState", ours, theirs);
    const both = (key: "micros" | "churnMicros"): string[] => [
      formatMicros(ours[key]!),
      ratio(theirs[key]!, ours[key]!),
    ];
    return [
      formatCount(size),
      ...both("micros"),
      ...both("churnMicros"),
      ...[ours, theirs].map(({ bytes }) => `${formatCount(Math.round(bytes))} B`),
    ];
  });
  printTable(
    "Guards (CPU time)",
    ["Guards", "A frame", "XState ÷ Cuewire", "Add and remove", "XState ÷ Cuewire", "Each", "Each in XState"],
    rows,
  );
}

/** Beside `JSON.stringify` and `JSON.parse` of the entities and of who is in each zone. */
export async function measureSaves(): Promise<void> {
  const crowd = new Crowd(sized(1000, 100));
  crowd.walk();
  const runtime = runtimeFor(...zoneGraph(crowd));
  const program = runtime.engine.whole;
  const text = JSON.stringify(runtime.snapshot());
  const plain = {
    entities: runtime
      .entities()
      .map((id) => ({ id, tags: runtime.tags(id), position: runtime.get("position", id), size: [32, 32, 72] })),
    zones: runtime.engine.nodes.map(({ memory }) => Array.from(memory as Set<{ id: string }>, ({ id }) => id)),
  };
  const plainText = JSON.stringify(plain);
  // A game goes on with what it has loaded, so neither result may die young.
  const loaded: unknown[] = [];
  const keep = (state: unknown): unknown => loaded.push(state) > 100 && loaded.shift();
  const work: [string, () => unknown, () => unknown][] = [
    ["Save", () => JSON.stringify(runtime.snapshot()), () => JSON.stringify(plain)],
    ["Restore", () => keep(createRuntime(program, { snapshot: JSON.parse(text) })), () => keep(JSON.parse(plainText))],
  ];
  const rows = [["Size", `${formatCount(text.length)} B`, ratio(text.length, plainText.length)]];
  for (const [title, ours, theirs] of work) {
    const micros = await timeEach(ours);
    rows.push([title, formatMicros(micros), ratio(micros, await timeEach(theirs))]);
  }
  printTable(
    `A save of ${formatCount(crowd.walkers.length)} entities and ${crowd.zones.length} zones`,
    ["", "Cuewire", "÷ plain JSON"],
    rows,
  );
}
