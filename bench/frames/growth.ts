/** Work that could grow as the square of a crowd. Each is timed at two sizes, ten times apart. */
import { compile, createRuntime } from "../../dist/index.js";
import { formatCount, formatMicros, printTable, sized, timeEach } from "../measure.ts";
import { Crowd, TICK } from "./crowd.ts";

type Node = [id: string, type: string, fields?: object];

function programOf(nodes: Node[], wires: string[][], more = {}, graph = {}) {
  return compile({
    cuewire: 2,
    events: [{ name: "go" }],
    ...more,
    graphs: [{ name: "main", ...graph, nodes: nodes.map(([id, type, fields]) => ({ id, type, fields })), wires }],
  });
}

/** Each enemy has been the `who` of one `go`, at a time of its own. */
function gameOf(count: number, ...graph: Parameters<typeof programOf>) {
  const runtime = createRuntime(programOf(...graph), {
    onOutput(output) {
      if (output.kind === "fault") throw new Error(String(output.message));
    },
  });
  const crowd = new Crowd(count);
  const add = (index: number): void => {
    const { id, position } = crowd.walkers[index]!;
    runtime.add(id, { tags: ["enemy"], values: { position } });
    runtime.emit("go", undefined, { who: id });
  };
  for (let i = 0; i < count; i++) {
    add(i);
    if (i % (count / 50) === 0) runtime.tick(TICK);
  }
  let next = 0;
  return {
    frame: (): void => runtime.tick(TICK),
    walk(this: void): void {
      crowd.walk();
      for (const { id, position } of crowd.walkers) runtime.set("position", position, id);
      runtime.tick(TICK);
    },
    /** A hundredth of them go and come back. */
    churn(this: void): void {
      for (let i = 0; i < count / 100; i++) {
        runtime.remove(crowd.walkers[(next = (next + 37) % count)]!.id);
        add(next);
      }
      runtime.tick(TICK);
    },
  };
}

const GO: Node = ["go", "on", { event: "go" }];
const watch = (expr: string, each?: string): Node => ["eye", "watch", { if: { expr }, each }];
const EACH = { per: { expr: "who" } };

const WALLS = Array.from({ length: 100 }, (_, i) => {
  const [x, y] = [(i % 10) * 400, Math.floor(i / 10) * 400];
  return { min: [x, y, 0], max: [x + 100, y + 20, 100] };
});

const WORK: [title: string, prepare: (count: number) => () => void][] = [
  [
    "Timers for each, beside a Watch for each on a moving Meter",
    (count) =>
      gameOf(
        count,
        [
          GO,
          ["beat", "timer", { every: 1, ...EACH }],
          ["heat", "meter", { rate: 0.001, max: 1e9, ...EACH }],
          watch("heat.value > 1e8", "enemy"),
        ],
        [
          ["go.out", "beat.in"],
          ["go.out", "heat.add"],
        ],
      ).frame,
  ],
  [
    "Coming and going, with a looping sound each",
    (count) =>
      gameOf(
        count,
        [GO, ["hum", "sound", { sound: "hum", loop: true, key: { expr: "who.id" } }]],
        [["go.out", "hum.in"]],
      ).churn,
  ],
  [
    "Coming and going, while a Watch counts them",
    (count) => gameOf(count, [watch('tagged("enemy").length > 5')], []).churn,
  ],
  [
    "Coming and going, while each watches for a player",
    (count) => gameOf(count, [watch("players().some(p => distance(p, who) < 300)", "enemy")], []).churn,
  ],
  [
    "Each paces by a Move, with a Zone on its body",
    (count) => {
      const pace = { to: { expr: "self.position + vec3(sin(now * 90), cos(now * 90), 0) * 40" } };
      const nodes: Node[] = [GO, ["pace", "move", pace], ["body", "zone", { for: "enemy" }]];
      const wires = [
        ["go.out", "pace.in"],
        ["pace.out", "pace.in"],
      ];
      return gameOf(count, nodes, wires, {}, { for: "enemy" }).frame;
    },
  ],
  [
    "Each looks along a line, among 100 walls",
    (count) =>
      gameOf(count, [watch("lineOfSight(who.position, who.position + vec3(300, 200, 0))", "enemy")], [], {
        scene: { walls: WALLS },
      }).walk,
  ],
  [
    "A Watch on `remaining`, with a stacked wait for each",
    (count) =>
      gameOf(count, [GO, ["fuse", "delay", { seconds: 1e6 }], watch("fuse.remaining < 1")], [["go.out", "fuse.in"]])
        .frame,
  ],
];

export async function measureGrowth(): Promise<void> {
  const sizes = sized([1000, 10_000], [100, 200]);
  const rows: string[][] = [];
  for (const [title, prepare] of WORK) {
    const times: number[] = [];
    for (const size of sizes) times.push(await timeEach(prepare(size), 300_000));
    rows.push([title, ...times.map(formatMicros), (times[1]! / times[0]!).toFixed(1)]);
  }
  printTable("A frame, as the crowd grows (CPU time)", ["Work", ...sizes.map(formatCount), "Ratio"], rows);
}
