import { longRun } from "../test/runtime/crowd.ts";
import { filesIn } from "../test/runtime/graphs.ts";
import { randomGraph } from "../test/runtime/random-graph.ts";
import { bytesInUse, printTable, sized } from "./measure.ts";

const DAY = sized(86_400, 120);

/** Plays a day of game time twice, the second with restores, and throws if they differ or the clock has drifted. */
export function runForADay(): void {
  const { showpiece, pistol, "time-bomb": timeBomb } = filesIn("examples");
  const rows = Object.entries({ showpiece, pistol, "time-bomb": timeBomb, "a random graph": randomGraph(4) }).map(
    ([name, document]) => {
      const megabytes: string[] = [];
      const plain = longRun(document, DAY, { onQuarter: () => megabytes.push((bytesInUse() / 1e6).toFixed(1)) });
      if (plain.beats !== DAY * 10) throw new Error(`${name} counted ${plain.beats} tenths of a second in a day.`);
      if (longRun(document, DAY, { restores: sized(200, 5) }).digest !== plain.digest)
        throw new Error(`Restoring changed the outputs of ${name}.`);
      return [name, plain.outputs.toLocaleString("en"), megabytes.join(", ")];
    },
  );
  printTable(
    "A day of game time: no drift, and the same outputs with 200 restores",
    ["File", "Outputs", "Heap in MB after each 6 hours"],
    rows,
  );
}
