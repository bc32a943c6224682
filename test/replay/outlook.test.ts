import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PreviewReplay } from "../../src/debug/replay/preview-replay.ts";
import { pickOf } from "../../src/debug/trace/copies.ts";
import { explain } from "../../src/debug/why/why.ts";
import { Interrupt } from "../../src/runtime/engine/fault.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { isSinglePlayer } from "../../src/sandbox/scenario.ts";
import { nextAfter, perform, START } from "../../src/sandbox/ticks.ts";
import { GRAPH_FILES } from "../cli/programs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { seededInts } from "../runtime/seeded.ts";
import { SECOND, sentence, tracedOf } from "./replays.ts";

/** CUEWIRE_RUNS=5000 makes a long search of it. */
const RUNS = Number(process.env.CUEWIRE_RUNS ?? 100);
const LOOK_AHEAD = 30 * SECOND;
const MOST_TRACED = 30_000;
/** A Meter's time is worked out from its rate, to the nearest microsecond. */
const LEEWAY = 2;

/** What happens at each node up to a time and after it, in a game that the debugger has no part in. Undefined for a flood. */
function futureOf(program, inputs, options, micros) {
  const happenings = program.server.tables.nodeIds.map(() => []);
  const past = program.server.tables.nodeIds.map(() => []);
  const events = [];
  const faults = [];
  let traced = 0;
  let isFuture = false;
  const sandbox = new Sandbox(program, {
    ...options,
    onOutput: ({ kind }) => kind === "fault" && faults.push(sandbox.micros),
    onTrace(kind, node, port) {
      if (++traced > MOST_TRACED) throw new Interrupt();
      if (kind === "event") events.push({ name: port, micros: sandbox.micros });
      const { self, serial } = sandbox.server.engine.instanceOf(node);
      (isFuture ? happenings : past)[node]?.push({ kind, port, micros: sandbox.micros, self: self?.id, serial });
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
  return { happenings, past, events, faults };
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

/** Holds what Why says has happened in a copy to that copy's own trace. */
function checkPast(claim, { headline, fired, obstacles }, past, engine, counts) {
  const inCopy = ({ node, self }) => {
    const { serial } = engine.templateOf(node.index).copyOn(engine.world.entities.get(self));
    return past[node.index].filter((happening) => happening.serial === serial);
  };
  const { node } = headline;
  const ran = inCopy(headline).filter((happening) =>
    node.type.type === "state"
      ? happening.port === "entered"
      : happening.kind === "fire" || isReaching(node, happening),
  );
  expect(fired?.micros, claim).toBe(ran.at(-1)?.micros);
  for (const each of [...obstacles, ...obstacles.flatMap(({ chain }) => chain), ...(fired?.chain ?? [])]) {
    expect(sentence(each), claim).not.toMatch(/undefined|null|state {2}/);
    expect(each.node?.document.id, claim).not.toBe("");
  }
  for (const missed of obstacles.filter(({ text }) => text.startsWith("did not hear"))) {
    expect(
      inCopy(missed).filter(({ kind, micros }) => kind === "fire" && micros > missed.micros),
      claim,
    ).toEqual([]);
    counts.unheard = (counts.unheard ?? 0) + 1;
  }
}

/** Stops a scenario's inputs at a time, and holds what Why then says of each node to what happens. */
function checkClaims(name, document, { inputs: all = [], seed }, seconds, counts) {
  const micros = Math.round(seconds * SECOND);
  const inputs = all.filter(({ at }) => at <= seconds).sort((a, b) => a.at - b.at);
  const traced = tracedOf(document);
  const options = { seed, local: isSinglePlayer(traced.program, inputs) };
  const future = futureOf(traced.program, inputs, options, micros);
  if (!future) return;
  const replay = new PreviewReplay(traced, inputs, options);
  replay.seek(micros);
  const isBusy = future.happenings.some((list) => list.length > 0);
  const { engine } = replay.sandbox.server;
  const picks = [...engine.world.entities.values()].filter(({ copy }) => copy).map(pickOf);
  for (const [key, picked] of [...traced.server.uses.keys()].flatMap((key) =>
    [null, ...picks].map((each) => [key, each]),
  )) {
    const explanation = explain(replay.journal, key, { picked })!;
    const { outlook, headline } = explanation;
    const claim = `${name} at ${seconds} s: ${key} ${sentence(headline)}`;
    const isOwn = ({ self }) => self === (headline.self ?? self);
    const reached = future.happenings[headline.node.index].filter(
      (each) => isOwn(each) && isReaching(headline.node, each),
    );
    if (headline.self) checkPast(claim, explanation, future.past, engine, counts);
    if (outlook.kind === "none") {
      expect(reached, claim).toEqual([]);
      counts[isBusy ? "noneInABusyGame" : "none"]++;
    }
    if (outlook.kind !== "due" || outlook.left >= LOOK_AHEAD) continue;
    const due = micros + outlook.left;
    const hasCome = reached.some((happening) => Math.abs(happening.micros - due) <= LEEWAY);
    // A node that it named must really have acted. Only a Move is taken over with no trace.
    const acted = ({ index, type, view }) =>
      type.type === "move" ||
      (type.type === "on" &&
        future.events.some((event) => event.name === view.name("event") && event.micros === due)) ||
      future.happenings[index].some((happening) => happening.micros <= due + LEEWAY);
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

test.for([false, true])(
  "with no more inputs, what Why says is on its way is what comes, in random graphs (as behaviours: %s)",
  { timeout: RUNS * 1000 },
  (asBehaviour) => {
    const counts = noCounts();
    for (let seed = 0; seed < RUNS; seed++) {
      const plain = randomGraph(seed, { asBehaviour, framed: seed % 3 === 0, size: 8 + (seed % 5) * 6, until: 4 });
      const document = seed % 2 ? varied(plain, seed) : plain;
      checkClaims(`seed ${seed}`, document, document.scenarios[0], 1 + (seed % 13) / 4, counts);
    }
    expect("unheard" in counts).toBe(asBehaviour);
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
