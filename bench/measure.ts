import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

export const TINY_FLAG = "--tiny";

/** A size for measuring, or with `--tiny` one that only shows that the benchmark works and its results are right. */
export function sized<Size>(full: Size, tiny: Size): Size {
  return process.argv.includes(TINY_FLAG) ? tiny : full;
}

/** Runs a script, and returns the JSON of its last line. Undefined if it ran out of time. */
export function inOwnProcess<Result>(script: URL, args: readonly string[], seconds: number): Result | undefined {
  const all = [
    ...process.execArgv,
    "--max-old-space-size=8192",
    fileURLToPath(script),
    ...args,
    ...sized([], [TINY_FLAG]),
  ];
  const env = { ...process.env, NODE_ENV: "production" };
  const { stdout, stderr, status, signal } = spawnSync(process.execPath, all, {
    env,
    encoding: "utf8",
    timeout: seconds * 1000,
  });
  if (signal) return undefined;
  if (status !== 0) throw new Error(`The trial of ${args.join(", ")} failed:\n${stderr}`);
  return JSON.parse(stdout.trim().split("\n").at(-1)!);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** Bytes in use, counting typed arrays. */
export function bytesInUse(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

export function cpuMicros(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** Microseconds of CPU for one call: the median of nine batches after a warm-up, or of three if it is slow. */
export async function timeEach(work: () => unknown, warmUpMicros = 1_000_000): Promise<number> {
  const isAsync = work.constructor.name === "AsyncFunction";
  const batch = async (calls: number): Promise<number> => {
    const start = cpuMicros();
    if (isAsync) for (let i = 0; i < calls; i++) await work();
    else repeat(work, calls);
    return cpuMicros() - start;
  };
  let calls = 1;
  let took = 0;
  for (let spent = 0; spent < sized(warmUpMicros, 0); spent += took) {
    took = await batch(calls);
    if (took < warmUpMicros / 20) calls *= 2;
  }
  const samples: number[] = [];
  while (samples.length < sized(took > 500_000 ? 3 : 9, 1)) samples.push((await batch(calls)) / calls);
  return median(samples);
}

function repeat(work: () => unknown, calls: number): void {
  for (let i = 0; i < calls; i++) work();
}

export function formatMicros(micros: number): string {
  const [value, unit] = micros >= 1e6 ? [micros / 1e6, "s"] : micros >= 1e3 ? [micros / 1e3, "ms"] : [micros, "µs"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

/** Prints rows as a Markdown table, ready for the docs. */
export function printTable(title: string, head: readonly string[], rows: readonly (readonly string[])[]): void {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]!.length)));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, i) => cell.padEnd(widths[i]!)).join(" | ")} |`;
  console.log(
    ["", title, "", line(head), line(widths.map((width) => "-".repeat(width))), ...rows.map(line)].join("\n"),
  );
}
