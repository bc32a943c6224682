import { compile } from "../src/index.ts";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { crowdInputs } from "../test/runtime/crowd.ts";
import { filesIn } from "../test/runtime/graphs.ts";
import { randomGraph } from "../test/runtime/random-graph.ts";
import { formatMicros, printTable, timeEach } from "./measure.ts";

/** One frame of 1/60 s in which one player in eight acts. It counts the server, the network and every client. */
async function timeFrame(document: object, players: number): Promise<string> {
  const sandbox = new Sandbox(compile(document), { onOutput() {} });
  const nextInput = crowdInputs(document, players, { churn: false });
  for (let i = 0; i < players; i++) sandbox.apply(nextInput());
  let frame = 0;
  const work = (): void => {
    for (let i = 0; i < players / 8; i++) sandbox.apply(nextInput());
    sandbox.tickTo(Math.round((++frame * 1e6) / 60));
  };
  return formatMicros(await timeEach(work, 400_000));
}

export async function measureExamples(): Promise<void> {
  const random = [24, 240].map((size) => [`a random graph of ${size} mixed nodes`, randomGraph(4, { size })] as const);
  const rows: string[][] = [];
  for (const [name, document] of [...Object.entries(filesIn("examples")), ...random])
    rows.push([name, await timeFrame(document, 8), await timeFrame(document, 64)]);
  printTable("A frame of the server and all its clients", ["File", "8 players", "64 players"], rows);
}
