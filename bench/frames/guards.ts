/** Guards with three states and a timer in each, one in a hundred of which is sent an event in every frame. */
import { compile, createRuntime } from "../../dist/index.js";
import { type Game, TICK } from "./crowd.ts";

export interface Guards extends Game {
  add(index: number): void;
  remove(index: number): void;
}

/** Each state, how long it lasts and where it then leads, and where a noise leads. No timer ends with a frame. */
const STATES = [
  { name: "patrol", seconds: 3.001, next: "patrol", onNoise: "suspect" },
  { name: "suspect", seconds: 2.001, next: "patrol", onNoise: "chase" },
  { name: "chase", seconds: 4.001, next: "suspect" },
];

/** Calls `send` for the guards that hear a noise in the next frame. */
function noises(count: number, send: (index: number) => void): () => void {
  let next = 1;
  return () => {
    for (let i = 0; i < count / 100; i++) send((next = (next * 48_271) % 2_147_483_647) % count);
  };
}

function byCuewire(count: number): Guards {
  const nodes: object[] = [{ id: "tally", type: "set", fields: { variable: "count", value: { expr: "count + 1" } } }];
  const wires = [["chase.entered", "tally.in"]];
  for (const { name, seconds, next, onNoise } of STATES) {
    nodes.push(
      { id: name, type: "state", fields: { initial: name === "patrol" } },
      { id: `${name}Timer`, type: next === name ? "every" : "after", fields: { seconds }, state: name },
    );
    wires.push([`${name}Timer.out`, `${next}.enter`]);
    if (!onNoise) continue;
    nodes.push({ id: `${name}Noise`, type: "on", fields: { event: "noise" }, state: name });
    wires.push([`${name}Noise.out`, `${onNoise}.enter`]);
  }
  const graphs = [{ name: "guard", for: "guard", nodes, wires }];
  const runtime = createRuntime(
    compile({ cuewire: 2, variables: [{ name: "count", type: "int" }], events: [{ name: "noise" }], graphs }),
  );
  const ids = Array.from({ length: count }, (_, i) => `guard${i}`);
  const makeNoise = noises(count, (i) => runtime.emit("noise", undefined, { target: ids[i] }));
  return {
    add: (i) => runtime.add(ids[i]!, { tags: ["guard"] }),
    remove: (i) => runtime.remove(ids[i]!),
    frame() {
      makeNoise();
      runtime.tick(TICK);
    },
    count: () => runtime.get("count") as number,
  };
}

/** Timers in game time, in a list for each frame, which is the fastest clock that XState can be given. */
function gameClock() {
  type Timer = { at: number; run: (() => void) | null };
  const byFrame = new Map<number, Timer[]>();
  let [now, frame] = [0, 0];
  return {
    setTimeout(run: () => void, milliseconds: number): Timer {
      const timer = { at: now + milliseconds / 1000, run };
      const due = Math.ceil(timer.at / TICK);
      if (!byFrame.get(due)?.push(timer)) byFrame.set(due, [timer]);
      return timer;
    },
    clearTimeout: (timer: Timer): void => void (timer.run = null),
    tick(): void {
      for (const timer of byFrame.get(++frame) ?? []) {
        now = timer.at;
        timer.run?.();
      }
      byFrame.delete(frame);
      now = frame * TICK;
    },
  };
}

async function byXState(count: number): Promise<Guards> {
  const { createActor, createMachine } = await import("xstate");
  let chases = 0;
  const states = STATES.map(({ name, seconds, next, onNoise }) => [
    name,
    {
      entry: name === "chase" ? () => chases++ : undefined,
      after: { [Math.round(seconds * 1000)]: { target: next, reenter: next === name } },
      on: onNoise && { noise: onNoise },
    },
  ]);
  const machine = createMachine({ initial: "patrol", states: Object.fromEntries(states) });
  const clock = gameClock();
  const actors: ({ send(event: { type: string }): void; stop(): unknown } | undefined)[] = Array.from({
    length: count,
  });
  const makeNoise = noises(count, (i) => actors[i]!.send({ type: "noise" }));
  return {
    add: (i) => void (actors[i] = createActor(machine, { clock }).start()),
    remove(i) {
      actors[i]!.stop();
      actors[i] = undefined;
    },
    frame() {
      makeNoise();
      clock.tick();
    },
    count: () => chases,
  };
}

export const GUARDS: Record<string, (count: number) => Guards | Promise<Guards>> = {
  Cuewire: byCuewire,
  XState: byXState,
};
