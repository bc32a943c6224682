/** One contender on one game at one size, in a process of its own. Prints a FrameTrial as JSON. */
import { bytesInUse, sized, timeEach } from "../measure.ts";
import { Crowd, type Game } from "./crowd.ts";
import { GAMES } from "./games.ts";
import { GUARDS } from "./guards.ts";

export interface FrameTrial {
  micros: number;
  /** How often the trigger fired in the first frames. */
  count: number;
  /** Bytes made in a frame in which nothing fired, or for guards, the bytes that each holds. */
  bytes: number;
  /** For guards: adding one and removing it. */
  churnMicros?: number;
}

const [name, contender, size] = process.argv.slice(2) as [string, string, string];
const entities = Number(size);

async function measure(game: Game): Promise<Pick<FrameTrial, "micros" | "count">> {
  const before = game.count();
  for (let i = 0; i < sized(300, 30); i++) game.frame();
  return { count: game.count() - before, micros: await timeEach(() => game.frame()) };
}

/** The least that the heap grows over a frame, less what reading its size takes. The crowd shuffles, so that nothing fires. */
function garbageOf(game: Game, crowd: Crowd): number {
  const growth = (work: () => void): number => {
    const samples = Array.from({ length: 30 }, () => {
      const before = process.memoryUsage().heapUsed;
      work();
      return process.memoryUsage().heapUsed - before;
    });
    return Math.min(...samples.filter((bytes) => bytes >= 0));
  };
  for (const walker of crowd.walkers) walker.dx = walker.dy = 1e-9;
  return Math.max(0, growth(() => game.frame()) - growth(() => undefined));
}

let trial: FrameTrial;
if (name === "guards") {
  const guards = await GUARDS[contender]!(entities);
  const empty = bytesInUse();
  for (let i = 0; i < entities; i++) guards.add(i);
  const bytes = (bytesInUse() - empty) / entities;
  const timed = await measure(guards);
  let next = 0;
  const churnMicros = await timeEach(() => {
    guards.remove((next = (next + 1) % entities));
    guards.add(next);
  });
  trial = { ...timed, bytes, churnMicros };
} else {
  const crowd = new Crowd(entities);
  const game = await GAMES[name]!.contenders[contender]!(crowd);
  if (process.argv.includes("recorded")) game.record!();
  trial = { ...(await measure(game)), bytes: garbageOf(game, crowd) };
}
console.log(JSON.stringify(trial));
process.exit(0);
