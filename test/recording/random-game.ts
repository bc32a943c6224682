import { check, compile, createRuntime, createServer, localClient, sendMessage } from "../../src/index.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { throughJson } from "../runtime/graphs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { seededInts } from "../runtime/seeded.ts";

const PLAYERS = ["A", "B", "C"];
/** A graph that keeps multiplying its signals is played only this far. */
const MOST_OUTPUTS = 3000;
/** Where the graph is. */
const HOMES = ["game", "level", "client"];

/** A random graph that also asks about entities and walls, and takes `e0` from players. */
function randomDocument(seed, home) {
  let uses = seed;
  const text = JSON.stringify(randomGraph(seed, { framed: true, asBehaviour: seed % 3 === 2 })).replaceAll(
    /luck\(\)|floor\(now\)/g,
    () => ["luck()", "mark(who)", "(lineOfSight(vec3(a, 0, 0), vec3(9, b, 0)) ? 1 : 3)"][uses++ % 3],
  );
  const document = JSON.parse(text);
  document.queries.push({ name: "mark", args: { of: "entity" }, returns: "int" });
  if (home === "client") return onClient(document);
  document.events[0].open = true;
  if (home !== "level") return document;
  const levels = [
    { name: "cave", remember: true, graphs: document.graphs },
    { name: "town", graphs: [] },
  ];
  return { ...document, graphs: [], levels };
}

/** Moves the graph to the client, less the nodes that cannot run there. */
function onClient(document) {
  const [graph] = document.graphs;
  for (const each of [graph, ...document.variables, ...document.events, ...document.actions]) each.side = "client";
  document.scene.props = [];
  for (;;) {
    const wrong = check(document).flatMap(({ severity, node }) => (severity === "error" && node) || []);
    if (wrong.length === 0) return document;
    graph.nodes = graph.nodes.filter(({ id }) => !wrong.includes(id));
    graph.wires = graph.wires.filter((wire) => !wire.some((end) => wrong.includes(end.split(".")[0])));
  }
}

/**
 * A game that does all that games do, at random: uneven ticks, changing answers, inputs from inside actions, outputs and
 * cancellings, promises, packets, wrong calls and hot reloads. `input()` makes the next thing happen.
 */
export function randomGame(seed) {
  const below = seededInts(`game ${seed}`);
  const oneOf = (...choices) => choices[below(choices.length)];
  const isServer = seed % 4 === 1;
  const home = HOMES[(seed >> 2) % (isServer ? 2 : 3)];
  const document = randomDocument(seed, home);
  const hot = { data: {}, invalidate() {} };
  const program = hotProgram(compile(document), hot);
  const outputs = [];
  let endings = [];
  let nestedLeft = 0;

  const somewhere = () => [below(2000) / 100, oneOf(0, 0, below(100) / 77), ...oneOf([], [0])];
  const plainInputs = [
    (id) => game.runtime.add(id, { tags: ["player", "actor"], size: [below(9), 2, 2] }),
    (id) => game.runtime.emit(oneOf("e0", "e1", "e2"), {}, { who: id }),
    (id) => game.runtime.emit(oneOf("e0", "e1", "e2", "e9"), {}, { target: id }),
    () => game.runtime.set(oneOf("a", "b", "c"), oneOf(below(6), below(6), 0.5)),
    (id) => game.runtime.set({ hp: below(6), position: somewhere() }, id),
    (id) => game.runtime.set({ position: somewhere(), angles: [0, below(360), 0] }, id),
    (id) => game.runtime.set("position", somewhere(), id),
    (id) => game.runtime.move(id, somewhere()),
    (id) => game.runtime.tag(id, "it", below(2) > 0),
    (id) => below(4) === 0 && game.runtime.remove(id),
    () => endings.splice(below(endings.length + 1), 1)[0]?.(),
    () => game.runtime.batch(() => [plainInput(), plainInput()]),
    () => game.runtime.whenIdle(plainInput),
    () => sendMessage(game.runtime, "HintText", { text: "hello" }),
    ...{
      game: [],
      level: [() => game.runtime.enterLevel(oneOf("cave", "cave", "cave", "town", null))],
      client: [
        ...["e0", "e1", "e2"].map((event) => () => localClient(game.runtime).emit(event)),
        () => localClient(game.runtime).runtime.set("a", below(5)),
      ],
    }[home],
  ];
  const serverInputs = [
    (id) => game.runtime.connect(id, { send() {} }),
    (id) => below(4) === 0 && game.runtime.disconnect(id),
    (id) => {
      for (let count = below(5); count >= 0; count--)
        game.runtime.receive(id, new TextEncoder().encode(oneOf('["raise","e0",{}]', '["raise","e1",{}]', "[")));
    },
  ];

  function plainInput() {
    try {
      oneOf(...plainInputs, ...(isServer ? serverInputs : []))(oneOf(...PLAYERS));
    } catch {
      // A wrong call is part of the game.
    }
  }

  const perhapsInput = (oneIn) => below(oneIn) === 0 && nestedLeft-- > 0 && plainInput();
  const answer = () => oneOf(below(4), 1, 1, 1, 1, 1, 1, 1, 1, below(30) === 0 ? "wrong" : 1);
  const options = {
    seed,
    raiseLimit: { perSecond: 2, burst: 3 },
    queries: { luck: answer, mark: ({ of }) => (below(40) === 0 ? JSON.parse("{") : answer() + (of?.length ?? 0)) },
    world: { lineOfSight: ([x]) => below(8) > x },
    actions: {
      act(_args, call) {
        perhapsInput(2);
        call.onCancel(() => perhapsInput(2));
        const way = below(6);
        if (way === 0) throw new Error("It broke.");
        if (way === 1) return call.finish("bad");
        if (way === 2) return new Promise((resolve) => endings.push(() => resolve(oneOf("good", "bad", "ugly"))));
        return void endings.push(() => (below(4) > 0 ? call.finish(oneOf("good", "bad")) : call.fail("no")));
      },
    },
    onOutput(output) {
      outputs.push(output);
      if (output.kind !== "warning") perhapsInput(10);
    },
  };
  const create = isServer ? createServer : createRuntime;

  const game = {
    document,
    outputs,
    runtime: create(program, options),
    get isOver() {
      return outputs.length > MOST_OUTPUTS;
    },
    /** Saves the game, and goes on with a new runtime. */
    load() {
      endings = [];
      game.runtime = create(program, { ...options, snapshot: throughJson(game.runtime.snapshot()) });
    },
    async input() {
      nestedLeft = 3;
      if (below(3) === 0) game.runtime.tick(oneOf(0, 1 / 60, below(1000) / 3000, 0.25));
      else if (below(60) === 0 && hot.data.runtimes.size === 1 && !isServer) hotProgram(compile(document), hot);
      else plainInput();
      await Promise.resolve();
    },
  };
  return game;
}
