/** `diff` and `merge` beside `check`, on one file, in the built command line's CPU time from its start to its exit. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printDocument } from "../src/document/print.ts";
import { formatCount, formatMicros, median, printTable, sized } from "./measure.ts";
import { cpuOfCommand, graphOf } from "./projects.ts";

const TRIGGERS = sized(2000, 4);

function game(variable = "gold") {
  const graph = graphOf("main", "rung", TRIGGERS, variable);
  const uid = variable === "gold" ? undefined : "gold";
  const variables = [
    { name: variable, type: "int", uid },
    { name: "rung", type: "int" },
  ];
  return { cuewire: 2, variables, events: [{ name: "ring" }], graphs: [graph] };
}

/** Changes the wait of every `step`th trigger from `first` on, and gives each a new node. */
function edited(document, side: string, first: number, step: number) {
  const [{ nodes, wires }] = document.graphs;
  for (let i = first; i < TRIGGERS; i += step) {
    nodes[i * 5 + 2].fields.seconds += side === "mine" ? 0.25 : 0.5;
    const text = { expr: `\`${side} \${${document.variables[0].name}}\`` };
    nodes.push({ id: `log${nodes.length}`, type: "log", fields: { text }, uid: `${side}${i}` });
    wires.push([`wait${i}.out`, `${nodes.at(-1).id}.in`]);
  }
  return document;
}

export function measureMerge(): void {
  const folder = mkdtempSync(join(tmpdir(), "cuewire-bench-"));
  const write = (name: string, document) => writeFileSync(join(folder, name), printDocument(document));
  try {
    write("base", game());
    const rows = (
      [
        [
          "20 edits and 20 new nodes each, under the same names",
          edited(game(), "mine", 0, 100),
          edited(game(), "theirs", 1, 100),
          0,
        ],
        [
          "The same, and a rename with 2,000 uses",
          edited(game("coins"), "mine", 0, 100),
          edited(game(), "theirs", 1, 100),
          0,
        ],
        ["200 conflicts", edited(game(), "mine", 0, 10), edited(game(), "theirs", 0, 10), 1],
      ] as const
    ).map(([title, mine, theirs, status]) => {
      write("theirs", theirs);
      const turns = Array.from({ length: sized(5, 1) }, () => {
        write("ours", mine);
        return [
          cpuOfCommand(folder, ["check", "ours"]),
          cpuOfCommand(folder, ["diff", "base", "ours"], 1),
          cpuOfCommand(folder, ["merge", "base", "ours", "theirs"], status),
        ];
      });
      const [check, ...others] = [0, 1, 2].map((i) => median(turns.map((turn) => turn[i])));
      return [
        title,
        formatMicros(check),
        ...others.map((each) => `${formatMicros(each)} (${(each / check).toFixed(1)}×)`),
      ];
    });
    printTable(
      `One file of ${formatCount(TRIGGERS * 5)} nodes`,
      ["The two sides", "`check`", "`diff`", "`merge`"],
      rows,
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
