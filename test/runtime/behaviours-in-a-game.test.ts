/** What a game's own code adds to behaviours: its nodes, and hot reload. */
import { expect, test } from "vitest";
import { compile, createRuntime, defineNode } from "../../src/index.ts";
import { hotProgram } from "../../src/runtime/hot.ts";
import { describeOutput, file, graph, play, say, x } from "./graphs.ts";

const guard = (add, values = {}) => ({ at: 0, add, tags: ["guard"], values });
const asGuard = (laid, ...variables) => ({ ...laid, for: "guard", variables });

test("a node that knows nothing of behaviours has its memory, waits, dice and readouts for each copy", () => {
  const combo = defineNode({
    type: "combo",
    title: "Combo",
    kind: "condition",
    help: "Counts signals that come close together, and fires when they stop.",
    fields: { window: { type: "float", default: 1, help: "The longest gap." } },
    outputs: { ended: { adds: { hits: "int", luck: "float" } } },
    memory: () => ({ hits: 0 }),
    readouts: { count: { type: "int", help: "The hits so far.", read: ({ memory }) => memory.hits } },
    summary: () => "combo",
    on: { in: (node, { window }) => node.wait(window, "check", ++node.memory.hits) },
    steps: {
      check(node, hits) {
        if (hits !== node.memory.hits) return;
        node.memory.hits = 0;
        node.fire("ended", { hits, luck: node.random() });
      },
    },
  });
  const nodes = {
    hit: ["on", { event: "hit" }],
    streak: ["combo", { window: x("gap") }],
    tell: say("${self} took ${hits}, ${luck}"),
    hot: ["watch", { if: x("streak.count == 2") }],
    warn: say("${self} reels"),
  };
  const laid = graph(nodes, "hit > streak.ended > tell", "hot.rose > warn");
  const document = file({ events: { hit: {} } }, asGuard(laid, { name: "gap", type: "float", value: 1 }));
  const hit = (at, target?) => ({ at, emit: "hit", target });
  const inputs = [
    guard("ada"),
    guard("bob", { gap: 2 }),
    guard("cy"),
    hit(1),
    hit(1.5, "ada"),
    { at: 1.75, remove: "cy" },
  ];
  const lines = play(document, 5, inputs, { nodes: [combo] }).map((line) => line.split(", "));
  expect(lines.map(([text]) => text)).toEqual(["1.5 ada reels", "2.5 ada took 2", "3 bob took 1"]);
  expect(lines[1][1]).not.toBe(lines[2][1]);
});

test("a hot reload keeps each copy where it was, drops the old calls and makes them again", () => {
  const version = (word, patience) => {
    const nodes = {
      calm: ["state", { initial: true }],
      alert: ["state"],
      heard: ["on", { event: "noise" }, undefined, { state: "calm" }],
      walk: ["do", { action: "walk" }, { speed: { value: x("patience") } }, { state: "alert" }],
      tell: say(`\${self} ${word} \${patience}`),
    };
    const laid = graph(nodes, "heard > alert.enter", "alert.entered > walk.done > tell");
    const actions = [{ name: "walk", args: { speed: "float" }, waits: true }];
    return compile(
      file({ events: { noise: {} }, actions }, asGuard(laid, { name: "patience", type: "float", value: patience })),
    );
  };
  const hot = { data: {}, invalidate: (reason) => expect.unreachable(reason) };
  const [calls, seen] = [[], []];
  const runtime = createRuntime(hotProgram(version("came", 1), hot), {
    onOutput: (output) => output.kind === "log" && seen.push(describeOutput(output)),
    actions: {
      walk({ speed }, call) {
        calls.push(call);
        seen.push(`${call.resumed ? "again" : "walk"} ${call.self} ${speed}`);
        call.onCancel(() => seen.push(`dropped ${call.self}`));
      },
    },
  });
  runtime.add("ada", { tags: ["guard"], values: { patience: 7 } });
  runtime.add("bob", { tags: ["guard"] });
  runtime.tick(1);
  runtime.emit("noise", {}, { target: "ada" });

  hotProgram(version("arrived", 2), hot);
  calls[0].finish();
  runtime.tick(1);
  runtime.emit("noise");
  for (const call of calls.slice(1)) call.finish();
  expect(seen).toEqual([
    "walk ada 7",
    "dropped ada",
    "again ada 7",
    "walk bob 2",
    "2 ada arrived 7",
    "2 bob arrived 2",
  ]);
  expect(runtime.dropped).toEqual([]);
});
