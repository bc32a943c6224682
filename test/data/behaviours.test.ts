import { expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { standardLibrary as library } from "../../src/nodes/library.ts";
import { findNamed } from "../../src/refactor/names/find.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { begin, errorsIn, file, graph, play, say, throughJson, x } from "../runtime/graphs.ts";
import { DATA } from "./game.ts";

const guard = {
  ...graph(
    {
      s: ["start"],
      ask: ["do", { action: "face" }, { wave: { value: x("duty") } }],
      keep: ["set", { variable: "Mood", value: x("felt") }],
      tell: say("${self} ${Mood} ${size(duty)}"),
    },
    "s > ask.done > keep > tell",
  ),
  name: "guard",
  for: "guard",
  variables: [
    { name: "duty", type: "waves", value: "ogre" },
    { name: "Mood", type: "Mood" },
    { name: "rank", type: "int", const: true },
  ],
};

const inputs = [
  { at: 1, finish: "face", of: "a", values: { felt: "wary" } },
  { at: 2, finish: "face", of: "b" },
];

const original = file(
  {
    ...DATA,
    actions: [{ name: "face", args: { wave: "waves" }, waits: true, returns: { felt: "Mood" } }],
    queries: [{ name: "size", args: { wave: "waves" }, returns: "int", standIn: "wave.count * 10" }],
    scene: {
      props: [
        { id: "a", tags: ["guard"] },
        { id: "b", tags: ["guard"], values: { duty: "rats" } },
      ],
    },
    scenarios: [{ name: "t", until: 3, inputs }],
  },
  guard,
);

const logsOf = (document) => play(document, 3, document.scenarios[0].inputs).filter((line) => !line.includes("face"));

test("behaviours, waiting actions and stand-ins take enums and rows, and follow their renames", () => {
  expect(logsOf(original)).toEqual(["1 a wary 10", "2 b calm 30"]);
  const after = throughJson(original);
  for (const [kind, old, name] of [
    ["value", "Mood/wary", "alert"],
    ["row", "waves/ogre", "troll"],
    ["column", "waves/count", "many"],
    ["table", "waves", "attacks"],
    ["enum", "Mood", "Temper"],
  ])
    applyRenaming(
      after,
      planRename(after, library, findNamed(analyze(after, library, { references: true }), kind, old)[0], name),
    );
  expect(logsOf(after)).toEqual(["1 a alert 10", "2 b calm 30"]);
});

test("a copy's pending call for a row that is gone is dropped, and the others are made again", () => {
  const { runtime } = begin(original);
  runtime.tick(1);
  const after = throughJson(original);
  after.tables[0].rows[2].uid = "another";
  const calls = [];
  const face = ({ wave }, { self }) => void calls.push(`${self} ${wave.id}`);
  const loaded = begin(after, { snapshot: throughJson(runtime.snapshot()), actions: { face } }).runtime;
  loaded.tick(0);
  expect([calls, loaded.dropped]).toEqual([
    ["a ogre"],
    [expect.stringMatching(/a wait of "guard\/ask".*"rats" of waves/)],
  ]);
});

test("neither Spawn nor a subgraph's use can write a constant", () => {
  const part = {
    ...graph({ enter: ["input"] }),
    name: "part",
    subgraph: true,
    variables: [{ name: "most", type: "int", const: true }],
  };
  const main = graph({
    make: ["spawn", {}, { rank: { value: 1 } }],
    fixed: ["subgraph", { graph: "part" }, { most: { value: 1 } }],
    computed: ["subgraph", { graph: "part" }, { most: { value: x("now") } }],
  });
  expect(errorsIn({ ...original, graphs: [main, guard, part] }).map(({ node, code }) => `${node} ${code}`)).toEqual([
    "make constant",
    "computed constant",
  ]);
});
