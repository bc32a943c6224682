/** Rename, copy and paste, and collapse, where there are behaviours and actions that take time. */
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { check } from "../../src/index.ts";
import { standardLibrary } from "../../src/nodes/library.ts";
import { copyFragment } from "../../src/refactor/clipboard/copy.ts";
import { pasteFragment } from "../../src/refactor/clipboard/paste.ts";
import { collapse } from "../../src/refactor/collapse/collapse.ts";
import { saveLosses } from "../../src/refactor/compare/save-losses.ts";
import { findNamed } from "../../src/refactor/names/find.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { begin, errorsIn, file, graph, play, say, throughJson, x } from "../runtime/graphs.ts";
import { scopeOf } from "./editing.ts";

function rename(original, kind, old, name) {
  const document = throughJson(original);
  const [id] = findNamed(analyze(document, standardLibrary, { references: true }), kind, old);
  applyRenaming(document, planRename(document, standardLibrary, id, name));
  return document;
}

const ask = { name: "ask", args: { line: "text" }, waits: true, exits: ["yes", "no"], returns: { line: "int" } };
const guard = {
  ...graph(
    {
      calm: ["state", { initial: true }],
      heard: ["on", { event: "noise" }, undefined, { state: "calm" }],
      question: ["do", { action: "ask" }, { line: { value: "Halt!" } }],
      think: ["delay", { seconds: x("patience") }],
      tell: say('${self} ${line} ${question.line} ${inState(self, "calm")}'),
      step: ["move", { to: [1, 0, 0] }],
    },
    "heard > question.yes > think > tell > step",
  ),
  name: "guard",
  for: "guard",
  variables: [
    { name: "patience", type: "float", value: 2 },
    { name: "unused", type: "int" },
  ],
};
const answerer = {
  ...graph(
    {
      asked: ["input", undefined, { line: { type: "text" } }],
      yes: ["output", undefined, { line: { type: "int", value: x("line.length") } }],
    },
    "asked > yes",
  ),
  name: "answerer",
  subgraph: true,
};
const inputs = [
  { at: 1, emit: "noise" },
  { at: 2, finish: "ask", of: "g1", exit: "yes", values: { line: 7 } },
];
const game = (standIn?) =>
  throughJson(
    file(
      {
        events: { noise: {} },
        actions: [{ ...ask, standIn }],
        scene: { props: [{ id: "g1", tags: ["guard"], values: { patience: 3 } }] },
        scenarios: [{ name: "asked", until: 9, inputs }],
      },
      guard,
      { ...graph({ go: ["start"], peek: say('${entity("g1").patience}') }, "go > peek"), name: "main" },
      ...(standIn ? [answerer] : []),
    ),
  );
const logsOf = (document) => play(document, 9, document.scenarios[0].inputs).filter((line) => !line.includes("{"));

describe("a rename", () => {
  test.each([
    ["exit", "ask/yes"],
    ["result", "ask/line"],
    ["variable", "patience"],
    ["node", "guard/calm"],
    ["tag", "guard"],
    ["graph", "guard"],
  ])("of the %s %s reaches every use, and changes neither a run nor a save", (kind, old) => {
    for (const original of [game(), game("answerer")]) {
      const document = rename(original, kind, old, "other");
      expect(check(document)).toEqual([]);
      expect(logsOf(document)).toEqual(logsOf(original));
      expect(saveLosses(analyze(original, standardLibrary), analyze(document, standardLibrary))).toEqual([]);
      expect(rename(document, kind, old.replace(/\w+$/, "other"), old.split("/").at(-1))).toEqual(original);
    }
    expect(logsOf(game())).toEqual(["0 3", "5 g1 7 7 true"]);
  });

  test("of an exit and a result leaves a saved wait its value", () => {
    let call;
    const { runtime } = begin(game(), { actions: { ask: (_args, given) => void (call = given) } });
    runtime.tick(0);
    runtime.emit("noise");
    call.finish("yes", { line: 4 });
    const document = rename(rename(game(), "exit", "ask/yes", "agreed"), "result", "ask/line", "mood");
    const later = begin(document, { snapshot: throughJson(runtime.snapshot()) });
    later.runtime.tick(3);
    expect([later.runtime.dropped, later.lines]).toEqual([[], ["3 g1 4 4 true"]]);
    expect(document.actions[0]).toMatchObject({
      args: { line: "text" },
      exits: ["agreed", "no"],
      returns: { mood: "int" },
    });
  });

  test("in a stand-in is a rename of the action's exit or argument too", () => {
    expect(rename(game("answerer"), "node", "answerer/yes", "agreed").actions[0].exits).toEqual(["agreed", "no"]);
    const document = game("answerer");
    applyRenaming(document, planRename(document, standardLibrary, "action 0 argument 0", "words"));
    expect([document.graphs[2].nodes[0].rows[0].id, check(document)]).toEqual(["words", []]);
  });

  test("of the exit that an action has without listing it lists it, and keeps a save", () => {
    const walk = graph(
      { go: ["start"], step: ["do", { action: "walk" }], tell: say("there") },
      "go > step.done > tell",
    );
    const original = throughJson(file({ actions: [{ name: "walk", waits: true }] }, walk));
    const document = rename(original, "exit", "walk/done", "arrived");
    expect([document.actions[0].exits, check(document)]).toEqual([["arrived"], []]);
    expect(play(document, 2, [{ at: 1, finish: "walk", exit: "arrived" }])).toContain("1 there");
    expect(saveLosses(analyze(original, standardLibrary), analyze(document, standardLibrary))).toEqual([]);
    expect(() => rename(original, "exit", "walk/dome", "arrived")).toThrow('Did you mean "walk/done"');
  });

  test("of a query's argument reaches its stand-in", () => {
    const document = file({ queries: [{ name: "twice", args: { n: "int" }, returns: "int", standIn: "n * 2" }] });
    applyRenaming(document, planRename(document, standardLibrary, "query 0 argument 0", "count"));
    expect(document.queries[0].standIn).toBe("count * 2");
  });

  test("is refused if the exit is taken, or is one that every action has", () => {
    expect(() => rename(game(), "exit", "ask/yes", "no")).toThrow(/used twice/);
    expect(() => rename(game(), "exit", "ask/yes", "failed")).toThrow(/every such action has/);
    expect(() => rename(game(), "result", "ask/line", "patience")).toThrow(/would change the meaning/);
  });
});

describe("a paste", () => {
  const copied = (ids, document = game(), index = 0) =>
    throughJson(copyFragment(scopeOf(document, index), new Set(ids), new Set()));
  const pasteInto = (document, index, fragment) => pasteFragment(scopeOf(document, index), fragment, [0, 0]);
  const patience = { name: "patience", type: "float", value: 2 };

  test("into a behaviour of another file brings the variables that the nodes use", () => {
    const document = file({}, { name: "dog", for: "dog" });
    expect(pasteInto(document, 0, copied(["think"]))).toMatchObject({ declared: ["variable patience"], clashes: [] });
    expect(document).toMatchObject({ variables: [], graphs: [{ variables: [patience] }] });
    expect(errorsIn(document)).toEqual([]);
  });

  test("into another behaviour of this file shares the variable, and into its own adds nothing", () => {
    const document = rename(rename(game(), "variable", "patience", "wait"), "node", "guard/think", "ponder");
    document.graphs.push({ name: "dog", for: "dog" });
    const fragment = copied(["ponder"], document);
    expect(pasteInto(document, 0, fragment)).toMatchObject({ declared: [], clashes: [] });
    expect(pasteInto(document, 2, fragment)).toMatchObject({ declared: ["variable wait"], clashes: [] });
    expect(document.graphs[2].variables).toEqual([document.graphs[0].variables[0]]);
    expect(errorsIn(document)).toEqual([]);
  });

  test("into a plain graph says which nodes use self", () => {
    const document = game();
    const { clashes, declared } = pasteInto(document, 1, copied(["heard", "think", "step"]));
    expect([clashes, declared]).toEqual([
      [expect.stringMatching(/^"think" and "step" use self, which only a behaviour has/)],
      [],
    ]);
    expect(pasteInto(document, 1, copied(["heard"])).clashes).toEqual([]);
  });

  test("into a behaviour says which nodes no longer act on who", () => {
    const plain = file(
      { variables: { gold: 0 } },
      graph({ kill: ["remove"], pay: ["set", { variable: "gold", value: 1 }] }),
    );
    expect(pasteInto(game(), 0, copied(["kill", "pay"], plain)).clashes).toEqual([
      'In a behaviour, "kill" acts on self, and no longer on who.',
    ]);
  });

  test("of a node that reads a behaviour's variable makes it a per-entity one in another file", () => {
    const document = file({}, { name: "main" });
    pasteInto(document, 0, copied(["go", "peek"], game(), 1));
    expect(document.variables).toMatchObject([{ ...patience, per: "entity" }]);
    expect(errorsIn(document)).toEqual([]);
    expect(pasteInto(game(), 1, copied(["peek"], game(), 1))).toMatchObject({ declared: [], clashes: [] });
  });

  test("brings a new action's stand-in, under another name if need be, and leaves an old action as it is", () => {
    const fragment = copied(["question"], game("answerer"));
    const document = file({}, { name: "dog", for: "dog" }, { name: "answerer", subgraph: true });
    pasteInto(document, 0, fragment);
    expect([document.actions[0].standIn, errorsIn(document)]).toEqual(["answerer2", []]);
    const other = file({ actions: [{ ...ask, exits: ["yes"] }] }, { name: "dog", for: "dog" });
    expect(pasteInto(other, 0, fragment).clashes).toEqual([
      expect.stringMatching(/^The action "ask" ends by yes, .* but ends by no or yes/),
    ]);
    expect(other.graphs).toHaveLength(1);
  });

  test("from a subgraph into another brings its variables", () => {
    const counter = {
      ...graph({ tell: say("${count}") }),
      name: "counter",
      subgraph: true,
      variables: [{ name: "count", type: "int" }],
    };
    const document = file({}, counter, { name: "other", subgraph: true });
    pasteInto(document, 1, copied(["tell"], document));
    expect([document.graphs[1].variables[0].name, errorsIn(document)]).toEqual(["count", []]);
  });
});

test("a collapse in a behaviour keeps self, its variables, its states and its results", () => {
  for (const ids of [["think", "tell", "step"], ["question"], ["calm", "heard"]]) {
    const document = game();
    const { outer, inner } = collapse(scopeOf(document), new Set(ids), () => [0, 0]);
    Object.assign(document.graphs[0], outer);
    document.graphs.push(inner);
    expect(logsOf(document)).toEqual(logsOf(game()));
  }
});

test("nothing says that a wait in a behaviour needs per", () => {
  const nodes = { hit: ["on", { event: "entityAdded" }], fuse: ["delay", { again: "restart" }] };
  const codesIn = (more) => check(file({}, { ...graph(nodes, "hit > fuse"), ...more })).map(({ code }) => code);
  expect([codesIn({}), codesIn({ for: "player" })]).toEqual([["shared-wait"], []]);
});
