import assert from "node:assert/strict";
import { compile, createRuntime, type Runtime } from "../dist/index.js";
import { file, graph, x } from "../test/runtime/graphs.ts";
import { bytesInUse, formatCount, formatMicros, printTable, sized, timeEach } from "./measure.ts";

const MANY = sized(100_000, 200);
const hp = { hp: { type: "int", per: "entity", value: 100 } };

function withPlayers(document: object, count: number, onOutput?: () => void): Runtime {
  const runtime = createRuntime(compile(document), { onOutput });
  for (let i = 0; i < count; i++) runtime.add(`p${i}`, { tags: ["player"] });
  return runtime;
}

/** Starts that many waits, each with its own event's signal, and says what one weighs. */
function startWaits(count: number, keyed: boolean, onEnd?: () => void): { runtime: Runtime; bytesEach: number } {
  const nodes = {
    go: ["on", { event: "go" }],
    fuse: ["delay", { seconds: x("1e6 + n"), ...(keyed && { per: x("who") }) }],
    tell: ["log", { text: x("n") }],
  };
  const runtime = withPlayers(
    file({ events: { go: { n: "int" } } }, graph(nodes, "go > fuse > tell")),
    keyed ? count : 1,
    onEnd,
  );
  // Past the range of small integers, as in any long game.
  runtime.tick(10_000);
  const before = bytesInUse();
  for (let n = 0; n < count; n++) runtime.emit("go", { n }, { who: `p${keyed ? n : 0}` });
  return { runtime, bytesEach: (bytesInUse() - before) / count };
}

async function idleTick(pending: number): Promise<string> {
  let ended = 0;
  const { runtime } = startWaits(pending, false, () => ended++);
  const micros = await timeEach(() => runtime.tick(0.0001), 300_000);
  assert.equal(ended, 0);
  for (let day = 0; day < 13; day++) runtime.tick(86_400);
  assert.equal(ended, pending);
  return formatMicros(micros);
}

async function watchedWrite(players: number): Promise<string> {
  const nodes = {
    low: ["watch", { each: "player", if: x("who.hp < 30") }],
    count: ["set", { variable: "falls", value: x("falls + 1") }],
  };
  const runtime = withPlayers(file({ variables: { ...hp, falls: 0 } }, graph(nodes, "low.rose > count")), players);
  let turn = 0;
  const work = (): void => {
    runtime.set("hp", turn++ % 100, "p7");
    runtime.tick(0.001);
  };
  const micros = await timeEach(work, 300_000);
  assert.equal(runtime.get("falls"), Math.ceil(turn / 100));
  return formatMicros(micros);
}

export async function measureScheduling(): Promise<void> {
  const weigh = (keyed: boolean): string => `${Math.round(startWaits(MANY, keyed).bytesEach)} bytes`;
  printTable(
    "What waiting costs",
    ["Work", "With 100", `With ${formatCount(MANY)}`],
    [
      ["An idle tick, with that many waits pending", await idleTick(100), await idleTick(MANY)],
      ["One player's write and a tick, with that many watched", await watchedWrite(100), await watchedWrite(MANY)],
      ["Each pending wait, with its signal", "", weigh(false)],
      ["The same, each under its own `per` key", "", weigh(true)],
    ],
  );
}
