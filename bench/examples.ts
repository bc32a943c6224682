import assert from "node:assert/strict";
import { compile } from "../src/index.ts";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { crowdInputs } from "../test/runtime/crowd.ts";
import { filesIn } from "../test/runtime/graphs.ts";
import { randomGraph } from "../test/runtime/random-graph.ts";
import { formatMicros, printTable, sized, timeEach } from "./measure.ts";

const CROWDS = [8, sized(64, 16)];

/** One tick of 1/60 s in which one player in eight acts. It counts the server, the network and every client. */
async function timeTick(document: object, players: number): Promise<string> {
  const sandbox = new Sandbox(compile(document), { onOutput() {} });
  const nextInput = crowdInputs(document, players, { churn: false });
  for (let i = 0; i < players; i++) sandbox.apply(nextInput());
  let tick = 0;
  const work = (): void => {
    for (let i = 0; i < players / 8; i++) sandbox.apply(nextInput());
    sandbox.tickTo(Math.round((++tick * 1e6) / 60));
  };
  const micros = await timeEach(work, 400_000);
  assert.equal(sandbox.clients.size, players);
  assert.equal(sandbox.micros, Math.round((tick * 1e6) / 60));
  return formatMicros(micros);
}

export async function measureExamples(): Promise<void> {
  const random = [24, 240].map((size) => [`a random graph of ${size} mixed nodes`, randomGraph(4, { size })] as const);
  const rows: string[][] = [];
  for (const [name, document] of [...Object.entries(filesIn("examples")), ...random])
    rows.push([name, await timeTick(document, CROWDS[0]!), await timeTick(document, CROWDS[1]!)]);
  printTable("A tick of the server and all its clients", ["File", ...CROWDS.map((count) => `${count} players`)], rows);
}
