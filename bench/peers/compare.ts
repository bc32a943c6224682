import { formatMicros, inOwnProcess, printTable, sized } from "../measure.ts";
import { CONTENDERS } from "./contenders.ts";
import type { Trial } from "./trial.ts";
import { WORKLOADS } from "./workloads.ts";

const PATIENCE_SECONDS = sized(45, 300);

function runTrial(workload: string, contender: string): Trial | undefined {
  return inOwnProcess(new URL("trial.ts", import.meta.url), [workload, contender], PATIENCE_SECONDS);
}

/** Runs each workload on every contender, checks that the results are equal, and prints the times and ratios. */
export function comparePeers(names = Object.keys(WORKLOADS)): void {
  const rows = names.map((name) => {
    const workload = WORKLOADS[name]!;
    const entrants = Object.entries(CONTENDERS).filter(([, entrant]) => entrant.enters(workload));
    const trials = new Map(entrants.map(([contender]) => [contender, runTrial(name, contender)]));
    const ours = trials.get("Cuewire");
    if (!ours) throw new Error(`Cuewire ran out of time on ${name}.`);
    for (const [contender, trial] of trials) {
      // A peer may be too slow for the full size, or overflow its stack on it. At the tiny size all must agree.
      const hasFailed = !trial || (typeof trial.result === "string" && CONTENDERS[contender]!.isPeer);
      const isExcused = sized(hasFailed, false);
      if (!isExcused && (typeof trial?.result !== "number" || trial.result !== ours.result)) {
        throw new Error(`On ${name}, ${contender} gave ${trial?.result} and Cuewire gave ${ours.result}.`);
      }
    }
    const best = Math.min(
      ...entrants.map(([contender, { isPeer }]) => (isPeer ? (trials.get(contender)?.micros ?? Infinity) : Infinity)),
    );
    const cells = Object.keys(CONTENDERS).map((contender) => {
      const trial = trials.get(contender);
      if (!trial) return trials.has(contender) ? `no result in ${PATIENCE_SECONDS} s` : "";
      return formatMicros(trial.micros) + (typeof trial.result === "string" ? `, ${trial.result}` : "");
    });
    console.error(`measured ${workload.title}`);
    const ratio = (trial: Trial): number => Number((best / trial.micros).toPrecision(3));
    const built = trials.get("Cuewire, built");
    return [workload.title, `${ratio(ours)}${built ? `; built ${ratio(built)}` : ""}`, ...cells];
  });
  printTable("Beside the peers (CPU time)", ["Work", "Best peer ÷ Cuewire", ...Object.keys(CONTENDERS)], rows);
}
