import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Replay } from "../../src/debug/replay/replay.ts";
import { explain } from "../../src/debug/why/why.ts";
import { Interrupt } from "../../src/runtime/engine/fault.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { isSinglePlayer } from "../../src/sandbox/scenario.ts";
import { nextAfter, perform, START } from "../../src/sandbox/ticks.ts";
import { GRAPH_FILES } from "../cli/programs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { seededInts } from "../runtime/seeded.ts";
import { SECOND, tracedOf } from "./replays.ts";

/** CUEWIRE_RUNS=5000 makes a long search of it. */
const RUNS = Number(process.env.CUEWIRE_RUNS ?? 200);
const LOOK_AHEAD = 30 * SECOND;
const MOST_TRACED = 30_000;
/** A Meter's time is worked out from its rate, to the nearest microsecond. */
const LEEWAY = 2;

/** What happens at each node after a time, in a game that the debugger has no part in. Undefined for a flood. */
function futureOf(program, inputs, options, micros) {
  const happenings = program.server.tables.nodeIds.map(() => []);
  const faults = [];
  let traced = 0;
  let isFuture = false;
  const sandbox = new Sandbox(program, {
    ...options,
    onOutput: ({ kind }) => kind === "fault" && faults.push(sandbox.micros),
    onTrace(kind, node, port) {
      if (++traced > MOST_TRACED) throw new Interrupt();
      if (isFuture) happenings[node]?.push({ kind, port, micros: sandbox.micros });
    },
  });
  for (let next = nextAfter(START, inputs); next.micros <= micros + LOOK_AHEAD; next = nextAfter(next, inputs)) {
    isFuture = next.micros > micros;
    try {
      perform(sandbox, next);
    } catch (thrown) {
      if (traced > MOST_TRACED) return undefined;
      // An input can be about a player whom the graph has removed.
      if (!next.input) throw thrown;
    }
  }
  return { happenings, faults };
}

/** A source firing, or a signal at an input that does not merely change or end what the node is doing. */
function isReaching({ inputs, type: { type } }, { kind, port }) {
  if (inputs.size === 0) return kind === "fire";
  return (
    kind === "arrive" &&
    !/^(cancel|open|close|leave|stop|retune|pause|skip)$/.test(port) &&
    (port !== "resume" || type === "state") &&
    (port !== "reset" || type === "meter")
  );
}

/** Stops a scenario's inputs at a time, and holds what Why then says of each node to what happens. */
function checkClaims(name, document, { inputs: all = [], seed }, seconds, counts) {
  const micros = Math.round(seconds * SECOND);
  const inputs = all.filter(({ at }) => at <= seconds).sort((a, b) => a.at - b.at);
  const traced = tracedOf(document);
  const options = { seed, local: isSinglePlayer(traced.program, inputs) };
  const future = futureOf(traced.program, inputs, options, micros);
  if (!future) return;
  const replay = new Replay(traced, inputs, options);
  replay.seek(micros);
  const isBusy = future.happenings.some((list) => list.length > 0);
  for (const key of traced.server.uses.keys()) {
    const { outlook, headline } = explain(replay.journal, key, null)!;
    const claim = `${name} at ${seconds} s: ${key} ${headline.text}`;
    const reached = future.happenings[headline.node.index].filter((happening) => isReaching(headline.node, happening));
    if (outlook.kind === "none") {
      expect(reached, claim).toEqual([]);
      counts[isBusy ? "noneInABusyGame" : "none"]++;
    }
    if (outlook.kind !== "due" || outlook.left >= LOOK_AHEAD) continue;
    const due = micros + outlook.left;
    const hasCome = reached.some((happening) => Math.abs(happening.micros - due) <= LEEWAY);
    // A node that it named must really have acted. Only a Move is taken over with no trace.
    const acted = ({ index, type }) =>
      type.type === "move" || future.happenings[index].some((happening) => happening.micros <= due + LEEWAY);
    expect(hasCome || outlook.unless.some(acted) || (outlook.canFault && future.faults.includes(due)), claim).toBe(
      true,
    );
    counts[!hasCome ? "stopped" : outlook.unless.length === 0 ? "sure" : "came"]++;
  }
}

const noCounts = () => ({ sure: 0, came: 0, stopped: 0, none: 0, noneInABusyGame: 0 });

/** With what else can cut a signal short or send it on at once: Remove, Consume, muting and events with no delay. */
function varied(document, seed) {
  const below = seededInts(`varied ${seed}`);
  for (const node of document.graphs[0].nodes) {
    if (node.type === "send" && below(2)) Object.assign(node.fields, { delay: 0, immediate: below(2) > 0 });
    if (node.type === "tag") Object.assign(node, { type: ["remove", "consume", "spawn"][below(3)], fields: {} });
    if (below(25) === 0) node.muted = true;
  }
  return document;
}

test(
  "with no more inputs, what Why says is on its way is what comes, in random graphs",
  { timeout: RUNS * 1000 },
  () => {
    const counts = noCounts();
    for (let seed = 0; seed < RUNS; seed++) {
      const plain = randomGraph(seed, { framed: seed % 3 === 0, size: 8 + (seed % 5) * 6, until: 4 });
      const document = seed % 2 ? varied(plain, seed) : plain;
      checkClaims(`seed ${seed}`, document, document.scenarios[0], 1 + (seed % 13) / 4, counts);
    }
    for (const count of Object.values(counts)) expect(count).toBeGreaterThan(RUNS / 2);
  },
);

test("and in the examples and cases", { timeout: 120_000 }, () => {
  const counts = noCounts();
  for (const path of GRAPH_FILES) {
    const document = JSON.parse(readFileSync(path, "utf8"));
    for (const scenario of document.scenarios ?? [])
      for (const part of [0.2, 0.5])
        checkClaims(path, document, scenario, Math.min(60, Math.round(scenario.until * part * 4) / 4), counts);
  }
  expect(counts.sure + counts.came).toBeGreaterThan(50);
  expect(counts.noneInABusyGame).toBeGreaterThan(50);
});
