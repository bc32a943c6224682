/** One contender on one workload, in a process of its own. Prints a Trial as JSON. */
import { timeEach } from "../measure.ts";
import { CONTENDERS } from "./contenders.ts";
import { WORKLOADS } from "./workloads.ts";

export interface Trial {
  micros: number;
  /** The variables after a fixed amount of work, or why it could not do that work. */
  result: number | string;
}

const [workloadName, contenderName] = process.argv.slice(2) as [string, string];
const workload = WORKLOADS[workloadName]!;
const plan = workload.plan();
const contender = await CONTENDERS[contenderName]!.open(workload);
const text = await contender.save(plan);
const instance = await contender.load(text, plan);
const work = workload.drive(instance, plan);

let result: Trial["result"];
try {
  for (let i = 0; i < workload.checkAfter; i++) work();
  result = plan.variables.reduce((sum, variable, i) => sum + instance.get(variable) * (i + 1), 0);
} catch (thrown) {
  // A peer that recurses can load a long chain but not run it.
  if (!workload.loading || !(thrown instanceof RangeError)) throw thrown;
  result = "overflows when run";
}
const micros = await timeEach(workload.loading ? async () => contender.load(text, plan) : work);
console.log(JSON.stringify({ micros, result } satisfies Trial));
process.exit(0);
