import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, createRuntime } from "../../src/index.ts";
import { Interrupt } from "../../src/runtime/engine/fault.ts";
import { TaskQueue } from "../../src/runtime/engine/task-queue.ts";
import { runScenario } from "../../src/sandbox/scenario.ts";
import { filesIn, throughJson } from "./graphs.ts";
import { randomGraph } from "./random-graph.ts";
import { seededInts } from "./seeded.ts";

/** CUEWIRE_RUNS=5000 makes a long search of it. */
const RUNS = Number(process.env.CUEWIRE_RUNS ?? 60);
/** A graph that keeps multiplying its signals is compared only this far. */
const MOST_OUTPUTS = 5000;

function outputsOf(document, { trace = false, ...options } = {}) {
  const outputs = [];
  const onOutput = (output) => {
    if (outputs.push(JSON.stringify(output)) === MOST_OUTPUTS) throw new Interrupt();
  };
  try {
    runScenario(compile(document, { trace }), document.scenarios[0], { fps: 20, ...options, onOutput, onTrace() {} });
  } catch (thrown) {
    if (outputs.length < MOST_OUTPUTS) throw thrown;
  }
  return outputs;
}

test.each([
  ["the frame rate", { framed: false }, [{ fps: 7 }, { fps: 144 }, { fps: 0.3 }]],
  ["restoring from snapshots", { framed: true }, [{ restoreEvery: 0.7 }, { restoreEvery: 0.25 }]],
  ["tracing", { framed: true }, [{ trace: true }]],
  ["letting false conditions sleep, rather than polling them,", { framed: true }, [{ poll: true }]],
])("%s never changes a random graph's outputs", { timeout: RUNS * 1000 }, (_name, kind, ways) => {
  let seen = 0;
  for (let seed = 0; seed < RUNS; seed++) {
    const document = randomGraph(seed, { ...kind, asBehaviour: seed % 3 === 2 });
    const expected = outputsOf(document);
    for (const way of ways)
      expect(outputsOf(document, way), `seed ${seed} with ${JSON.stringify(way)}`).toEqual(expected);
    seen += expected.length;
  }
  expect(seen).toBeGreaterThan(RUNS * 30);
});

test("a random game that is loaded and saved again holds the same", { timeout: RUNS * 1000 }, () => {
  let waits = 0;
  for (let seed = 0; seed < RUNS; seed++) {
    const program = compile(randomGraph(seed, { framed: true, asBehaviour: seed % 3 === 2 }));
    const runtime = createRuntime(program, { onOutput() {} });
    for (const id of "AB") runtime.add(id, { tags: ["player"] });
    for (let second = 0; second < 3; second++) {
      runtime.tick(1);
      const snapshot = throughJson(runtime.snapshot());
      // A game with calls to make again is not `opened` until its next tick.
      const expected = { ...snapshot, opened: expect.any(Boolean), checksum: expect.any(Number) };
      expect(throughJson(createRuntime(program, { snapshot }).snapshot()), `seed ${seed}`).toEqual(expected);
      waits += JSON.stringify(snapshot).split('"due"').length - 1;
    }
  }
  expect(waits).toBeGreaterThan(RUNS);
});

test.each(Object.entries(filesIn("examples")))(
  "polling changes nothing in %s, as players come and go",
  (_name, document) => {
    const boxes = (document.scene?.zones ?? []).filter(({ min }) => min);
    const places = [[0, 0, 36], ...boxes.map(({ min, max }) => min.map((least, axis) => (least + max[axis]) / 2))];
    for (let seed = 0; seed < RUNS / 10; seed++) {
      const below = seededInts(`crowd ${seed}`);
      const inputs: object[] = ["A", "B", "C"].map((add) => ({ at: 0, add, tags: ["player"] }));
      // On whole seconds, so that several players' waits end at one instant.
      for (let at = 0; at < 10; at += below(3))
        inputs.push({ at, set: { position: places[below(places.length)] }, of: "ABC"[below(3)] });
      const crowded = { ...document, scenarios: [{ name: "crowd", until: 20, inputs }] };
      expect(outputsOf(crowded, { poll: true }), `seed ${seed}`).toEqual(outputsOf(crowded));
    }
  },
);

test("players whose cooldowns end at one instant are served in the order they were added, polled or not", () => {
  const { "resupply-cabinet": cabinet } = filesIn("examples");
  const arrive = (at, of) => ({ at, set: { position: [200, 0, 36] }, of });
  const players = ["A", "B"].map((add) => ({ at: 0, add, tags: ["player"] }));
  const document = {
    ...cabinet,
    scenarios: [{ name: "two", until: 7.5, inputs: [...players, arrive(1, "B"), arrive(4, "A")] }],
  };
  for (const poll of [false, true]) {
    const uses = outputsOf(document, { poll }).flatMap((output) => /use by (\w)/.exec(output)?.[1] ?? []);
    expect(uses.join("")).toBe("BBAAB");
  }
});

test("the queue gives tasks in order of time, priority and place, whatever is removed", () => {
  const entry = fc.record({ time: fc.nat(5), priority: fc.nat(2), isRemoved: fc.boolean() });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 80, size: "max" }), (entries) => {
      const queue = new TaskQueue();
      const tasks = entries.map((task, place) => ({ ...task, place, heapIndex: -1 }));
      for (const task of tasks) queue.add(task, task.time, task.priority, task.place);
      for (const task of tasks) if (task.isRemoved) queue.remove(task);
      const taken = [];
      while (queue.tasks.length > 0) queue.remove(taken[taken.push(queue.tasks[0]) - 1]);
      expect(taken).toEqual(
        tasks.filter((task) => !task.isRemoved).sort((a, b) => a.time - b.time || b.priority - a.priority),
      );
    }),
    { seed: 1 },
  );
});
