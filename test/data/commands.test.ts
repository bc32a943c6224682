import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFolder } from "../cli/programs.ts";
import { file, graph, say } from "../runtime/graphs.ts";

test("commands read a table's rows from its spreadsheet, say where that is wrong, and never write it", () => {
  const tables = [{ name: "waves", from: "waves.csv", columns: { kind: "Foe", gap: "float", next: "waves" } }];
  const main = graph({ s: ["start"], l: say('${waves["flock"].next.gap} ${Foe["imp"]}') }, "s > l");
  const csv = "Waves\r\nid;kind;gap;next\r\nflock;bat;0,5;brute\r\nbrute;ogre;2,5;flock\r\n";
  const { cuewire, folder } = inFolder({
    "cuewire.json": file(
      { enums: [{ name: "Foe", values: ["bat", "ogre", "imp"] }], scenarios: [{ name: "t", until: 1 }] },
      main,
    ),
    "data/waves.cuewire.json": { cuewire: 2, tables, graphs: [] },
    "data/waves.csv": csv,
  });
  const said = (...args) => Object.values(cuewire(...args)).join(" ");

  expect(said("rename", ".", "table", "waves", "attacks")).toContain("in 3 places, in 2 files");
  expect(said("rename", ".", "enum", "Foe", "Enemy")).toContain("in 3 places");
  expect(said("rename", ".", "value", "Enemy/imp", "elf")).toContain("in 2 places");
  for (const [kind, old] of [
    ["value", "Enemy/bat"],
    ["row", "attacks/flock"],
    ["column", "attacks/gap"],
  ])
    expect(said("rename", ".", kind, old, "other")).toContain("also in data/waves.csv");
  expect(said("run", ".")).toContain("2.5 elf");
  expect(readFileSync(join(folder, "data/waves.cuewire.json"), "utf8")).not.toContain("rows");

  writeFileSync(join(folder, "data/waves.csv"), csv.replace("ogre", "oger"));
  expect(said("check", ".")).toMatch(/data\/waves.csv.*line 4, column 2, row "brute".*Did you mean "ogre"/);
  writeFileSync(join(folder, "data/waves.csv"), csv.replace("2,5;flock", "2,5;flok"));
  expect(said("check", ".")).toMatch(/data\/waves.csv.*row "brute".*Did you mean "flock"/);
});
