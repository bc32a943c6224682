import { compile, createRuntime, type Runtime } from "../dist/index.js";
import { file, graph, x } from "../test/runtime/graphs.ts";
import { bytesInUse, formatMicros, printTable, timeEach } from "./measure.ts";

const hp = { hp: { type: "int", per: "entity", value: 100 } };

function withPlayers(document: object, count: number): Runtime {
  const runtime = createRuntime(compile(document));
  for (let i = 0; i < count; i++) runtime.add(`p${i}`, { tags: ["player"] });
  return runtime;
}

/** Starts that many waits, each with its own event's signal, and says what one weighs. */
function startWaits(count: number, keyed: boolean): { runtime: Runtime; bytesEach: number } {
  const nodes = {
    go: ["on", { event: "go" }],
    fuse: ["delay", { seconds: x("1e6 + n"), ...(keyed && { per: x("who") }) }],
    tell: ["log", { text: x("n") }],
  };
  const runtime = withPlayers(
    file({ events: { go: { n: "int" } } }, graph(nodes, "go > fuse > tell")),
    keyed ? count : 1,
  );
  // Past the range of small integers, as in any long game.
  runtime.tick(10_000);
  const before = bytesInUse();
  for (let n = 0; n < count; n++) runtime.emit("go", { n }, { who: `p${keyed ? n : 0}` });
  return { runtime, bytesEach: (bytesInUse() - before) / count };
}

async function idleTick(pending: number): Promise<string> {
  const { runtime } = startWaits(pending, false);
  return formatMicros(await timeEach(() => runtime.tick(0.001), 300_000));
}

async function watchedWrite(players: number): Promise<string> {
  const runtime = withPlayers(
    file({ variables: hp }, graph({ low: ["watch", { each: "player", if: x("who.hp < 30") }] })),
    players,
  );
  let turn = 0;
  const work = (): void => {
    runtime.set("hp", turn++ % 100, "p7");
    runtime.tick(0.001);
  };
  return formatMicros(await timeEach(work, 300_000));
}

export async function measureScheduling(): Promise<void> {
  const weigh = (keyed: boolean): string => `${Math.round(startWaits(100_000, keyed).bytesEach)} bytes`;
  printTable(
    "What waiting costs",
    ["Work", "With 100", "With 100,000"],
    [
      ["An idle tick, with that many waits pending", await idleTick(100), await idleTick(100_000)],
      ["One player's write and a tick, with that many watched", await watchedWrite(100), await watchedWrite(100_000)],
      ["Each pending wait, with its signal", "", weigh(false)],
      ["The same, each under its own `per` key", "", weigh(true)],
    ],
  );
}
