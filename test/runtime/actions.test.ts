import { describe, expect, test } from "vitest";
import { buildGraph } from "../../src/build/build-graph.ts";
import { begin, errorsIn, file, graph, play, say, throughJson, x } from "./graphs.ts";

const ask = { name: "ask", args: { line: "text" }, waits: true, exits: ["yes", "no"], returns: { took: "float" } };
const events = { go: {}, stop: {} };

function asking(fields = {}, action = ask, ...more) {
  const nodes = {
    go: ["on", { event: "go" }],
    stop: ["on", { event: "stop" }],
    q: ["do", { action: "ask", ...fields }, { line: { value: "Well?" } }],
    yes: say("yes ${took}"),
    no: say("no"),
    failed: say("failed ${reason}"),
    timeout: say("timeout"),
    cancelled: say("cancelled"),
  };
  const exits = ["yes", "no", "failed", "timeout", "cancelled"].map((id) => `q.${id} > ${id}`);
  return file({ events, actions: [action] }, graph(nodes, "go > q", "stop > q.cancel", ...exits), ...more);
}

/** A game that keeps each call, and notes when one is cancelled. */
function withCalls(document, options = {}) {
  const calls = [];
  const keep = (_args, call) => {
    const index = calls.push(call) - 1;
    call.onCancel(() => game.lines.push(`told ${index}`));
  };
  const game = begin(document, { actions: { ask: keep }, ...options });
  return { ...game, calls, after: () => game.lines.filter((line) => !line.includes("Well?")) };
}

test("an ending is an input, and a second one is ignored", () => {
  const { runtime, calls, after } = withCalls(asking());
  runtime.add("A");
  runtime.emit("go", {}, { who: "A" });
  runtime.tick(2);
  calls[0].finish("yes", { took: 2 });
  calls[0].finish("no");
  calls[0].fail("late");
  expect([calls[0].who, calls[0].self, calls[0].resumed, after()]).toEqual(["A", null, false, ["2 yes 2"]]);
});

test.each([
  [["maybe"], /no exit of "ask" called "maybe".*yes, no/],
  [["yes", { took: "long" }], /"took" must be/],
  [["yes", { tok: 1 }], /"tok"/],
  [[{ took: 1 }], /exit of "ask", which comes before its values/],
])("finish(%j) throws, and the call can still be ended", (args, message) => {
  const { runtime, calls, after } = withCalls(asking());
  runtime.emit("go");
  expect(() => calls[0].finish(...args)).toThrow(message);
  calls[0].finish();
  expect(after()).toEqual(["0 yes 0"]);
});

test.each([
  ["nothing", async () => {}, ["0 yes 0"]],
  ["an exit", async () => "no", ["0 no"]],
  ["values", async () => ({ took: 3 }), ["0 yes 3"]],
  ["both", async () => ({ exit: "yes", values: { took: 4 } }), ["0 yes 4"]],
  ["a rejection", () => Promise.reject(new Error("no path")), ["0 failed no path"]],
  ["a wrong exit", async () => "maybe", ["0 fault q", expect.stringMatching(/^0 failed There is no exit/)]],
  ["a throw", () => JSON.parse("{"), ["0 fault q", expect.stringMatching(/^0 failed /)]],
  ["an ending at once", (_args, call) => call.finish("no"), ["0 no"]],
])("an action that gives %s", async (_name, action, expected) => {
  const { runtime, lines } = begin(asking(), { actions: { ask: action } });
  runtime.emit("go");
  await new Promise((resolve) => setTimeout(resolve));
  expect(lines.slice(1)).toEqual(expected);
});

test.each([
  ["cancel", {}, (runtime) => runtime.emit("stop"), ["0 cancel ask", "told 0", "0 cancelled"]],
  ["a restart", { again: "restart" }, (runtime) => runtime.emit("go"), ["0 cancel ask", "told 0"]],
  ["a timeout", { timeout: 1 }, (runtime) => runtime.tick(5), ["1 cancel ask", "told 0", "1 timeout"]],
  ["its key's removal", { per: x("who") }, (runtime) => runtime.remove("A"), ["0 cancel ask", "told 0"]],
])("the game is told of a call dropped by %s, and its ending is then ignored", (_name, fields, drop, expected) => {
  const { runtime, calls, after } = withCalls(asking(fields));
  runtime.add("A");
  runtime.emit("go", {}, { who: "A" });
  drop(runtime);
  calls[0].finish("no");
  expect(after()).toEqual(expected);
});

test("a queued call is made when the one before it ends, and is not cancelled if it never was", () => {
  const { runtime, calls, after } = withCalls(asking({ again: "queue" }));
  for (let i = 0; i < 3; i++) runtime.emit("go");
  calls[0].finish("no");
  runtime.emit("stop");
  expect([calls.length, after()]).toEqual([2, ["0 no", "0 cancel ask", "told 1", "0 cancelled", "0 cancelled"]]);
});

test("a behaviour's call says whose it is, and is cancelled when the copy stops", () => {
  const talker = { ...graph({ s: ["start"], q: ["do", { action: "ask" }] }, "s > q"), for: "npc" };
  const { runtime, calls, outputs } = withCalls(file({ actions: [ask] }, talker));
  runtime.add("elder", { tags: ["npc"] });
  runtime.remove("elder");
  expect([calls[0].self, outputs]).toMatchObject([
    "elder",
    [{ kind: "action" }, { kind: "cancel", name: "ask", self: "elder" }],
  ]);
});

test("after loading, the first tick makes each pending call again, with no output", () => {
  const { runtime } = withCalls(asking());
  runtime.emit("go");
  const loaded = withCalls(asking(), { snapshot: throughJson(runtime.snapshot()) });
  expect(loaded.calls).toEqual([]);
  loaded.runtime.tick(1);
  loaded.runtime.tick(1);
  loaded.calls[0].finish("no");
  expect([loaded.calls.map(({ resumed }) => resumed), loaded.lines]).toEqual([[true], ["2 no"]]);
});

describe("stand-ins", () => {
  const walk = {
    ...graph(
      {
        go: ["input", undefined, { to: { type: "vec3" } }],
        m: ["move", { to: x("to"), seconds: 4 }],
        arrived: ["output"],
      },
      "go > m > arrived",
    ),
    name: "secretWalk",
    subgraph: true,
  };
  const guard = {
    ...graph(
      {
        s: ["start"],
        w: ["do", { action: "walkTo" }, { to: { value: [8, 0, 0] } }],
        stop: ["on", { event: "stop" }],
        look: ["every", { seconds: 3 }],
        t: say("${position.x} ${canSee(self)}"),
      },
      "s > w.done > t",
      "stop > w.cancel",
      "look > t",
    ),
    for: "guard",
  };
  const document = file(
    {
      events,
      actions: [{ name: "walkTo", args: { to: "vec3" }, waits: true, standIn: "secretWalk" }],
      queries: [{ name: "canSee", args: { e: "entity" }, returns: "bool", standIn: "e.position.x > 7.25" }],
      scene: { props: [{ id: "g", tags: ["guard"] }] },
    },
    guard,
    walk,
  );

  test("play the game's part in a scenario, and stop when the call is cancelled", () => {
    expect(play(document, 5).slice(1)).toEqual(["3 6 false", "4 8 true"]);
    expect(play(document, 5, [{ at: 1, emit: "stop" }]).slice(1)).toEqual(["1 cancel walkTo", "3 2 false"]);
  });

  test("do not run in a game, and do not reach a built one", () => {
    const { runtime, lines } = begin(document, { actions: { walkTo() {} }, queries: { canSee: () => true } });
    runtime.tick(5);
    expect(lines.slice(1)).toEqual(["3 0 true"]);
    expect(buildGraph(JSON.stringify(document)).module).not.toMatch(/secretWalk|7\.25|STAND_INS|node\$move/);
  });

  test.each([
    [{ standIn: "secretWlak" }, /Did you mean "secretWalk"/],
    [{ standIn: "secretWalk", args: { to: "text" } }, /no argument "to" that is a vec3/],
    [{ standIn: "secretWalk", args: { to: "vec3" }, exits: ["there", "blocked"] }, /no exit "arrived"/],
    [{ exits: ["failed"] }, /one that every such action has/],
    [{ waits: false, exits: ["a"] }, /Only an action that waits/],
  ])("the action %j is an error", (more, message) => {
    const found = errorsIn(file({ actions: [{ name: "walkTo", waits: true, ...more }] }, graph({}), walk));
    expect(found.map((each) => `${each.message} ${each.fix}`)).toEqual([expect.stringMatching(message)]);
  });
});

describe("skip, pause and resume", () => {
  const driven = (node, outputs, ...inputs) => {
    const names = ["in", "pause", "resume", ...(node[0] === "timer" ? [] : ["skip"])];
    const nodes = { n: node, left: ["after", { seconds: 2.5 }], tell: say("${n.remaining} left") };
    for (const name of names) nodes[`on_${name}`] = ["on", { event: `e_${name}` }];
    for (const name of outputs) nodes[`t_${name}`] = say(name);
    const wires = [...names.map((name) => `on_${name} > n.${name}`), ...outputs.map((name) => `n.${name} > t_${name}`)];
    const document = file(
      { events: Object.fromEntries(names.map((name) => [`e_${name}`, {}])) },
      graph(nodes, ...wires, "left > tell"),
    );
    return play(
      document,
      20,
      inputs.map((input) => ({ at: Number(input.split(" ")[0]), emit: `e_${input.split(" ")[1]}` })),
    );
  };
  const timeline = ["timeline", {}, { b: { at: 4 }, a: { at: 1 }, c: { at: 6 } }];

  test("a paused wait keeps what it had left", () => {
    expect(driven(["delay", { seconds: 3 }], ["out"], "0 in", "2 pause", "3 pause", "7 resume", "7.5 resume")).toEqual([
      "2.5 1 left",
      "8 out",
    ]);
    expect(driven(["timer", { every: 2, count: 2 }], ["out"], "0 in", "1 pause", "5 resume")).toEqual([
      "2.5 1 left",
      "6 out",
      "8 out",
    ]);
    expect(driven(timeline, ["a", "b", "c"], "0 in", "2 pause", "12 resume")).toEqual([
      "1 a",
      "2.5 4 left",
      "14 b",
      "16 c",
    ]);
  });

  test("skip fires what is left at once and in order, even when paused or queued", () => {
    expect(driven(timeline, ["a", "b", "c", "done"], "0 in", "1.5 pause", "2 skip")).toEqual([
      "1 a",
      "2 b",
      "2 c",
      "2 done",
      "2.5 0 left",
    ]);
    expect(driven(["delay", { seconds: 3, again: "queue" }], ["out"], "0 in", "0 in", "1 skip")).toEqual([
      "1 out",
      "1 out",
      "2.5 0 left",
    ]);
  });
});

test("calls that one step drops are cancelled oldest first, in a loaded game too", () => {
  const nodes = { go: ["on", { event: "go" }], q: ["do", { action: "wait", per: x("who") }] };
  const document = file(
    { events, actions: [{ name: "wait", waits: true }] },
    { ...graph(nodes, "go > q"), for: "guard" },
  );
  const first = begin(document);
  first.runtime.add("P");
  for (const id of ["A", "B", "C"]) first.runtime.add(id, { tags: ["guard"] });
  for (const target of ["B", "C", "A"]) first.runtime.emit("go", {}, { who: "P", target });
  for (const { runtime, outputs } of [begin(document, { snapshot: throughJson(first.runtime.snapshot()) }), first]) {
    runtime.remove("P");
    expect(outputs.flatMap(({ kind, self }) => (kind === "cancel" ? self : []))).toEqual(["B", "C", "A"]);
  }
});
