import { describe, expect, test } from "vitest";
import { analyze } from "../../src/compiler/check/analyze.ts";
import { check, compile, createRuntime } from "../../src/index.ts";
import { createLibrary } from "../../src/nodes/library.ts";
import { copyFragment } from "../../src/refactor/clipboard/copy.ts";
import { pasteFragment } from "../../src/refactor/clipboard/paste.ts";
import { collapse } from "../../src/refactor/collapse/collapse.ts";
import { saveLosses } from "../../src/refactor/compare/save-losses.ts";
import { deleteNodes } from "../../src/refactor/edits/nodes.ts";
import { EditRefused } from "../../src/refactor/edits/scope.ts";
import { findNamed } from "../../src/refactor/names/find.ts";
import { applyRenaming, planRename } from "../../src/refactor/names/rename.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { begin, describeOutput, errorsIn, file, graph, say, throughJson, x } from "./graphs.ts";
import { randomGraph } from "./random-graph.ts";
import { seededInts } from "./seeded.ts";

const RUNS = Number(process.env.CUEWIRE_RUNS ?? 30);
const library = createLibrary();
const scopeOf = (document, index = 0) => ({ document, graph: document.graphs[index], library });

function rename(original, kind, old, name) {
  const document = throughJson(original);
  const [id] = findNamed(analyze(document, library, { references: true }), kind, old);
  applyRenaming(document, planRename(document, library, id, name));
  return document;
}

function collapsed(original, ids) {
  const document = throughJson(original);
  const { outer, inner } = collapse(scopeOf(document), new Set(ids), () => [0, 0]);
  Object.assign(document.graphs[0], outer);
  document.graphs.push(inner);
  return document;
}

/** Cuts nodes from the first graph, and pastes them into a new one just after it. */
function moved(original, ids) {
  const document = throughJson(original);
  const fragment = throughJson(copyFragment(scopeOf(document), new Set(ids), new Set()));
  deleteNodes(document.graphs[0], new Set(ids));
  document.graphs.splice(1, 0, { name: `moved${document.graphs.length}` });
  pasteFragment(scopeOf(document, 1), fragment, [0, 0]);
  return document;
}

function saved(document, play) {
  const { runtime } = begin(document);
  runtime.tick(0);
  play(runtime);
  return throughJson(runtime.snapshot());
}

describe("a save from before an edit", () => {
  const machine = file(
    { variables: { gold: 0 }, events: { go: {}, ask: {} }, scene: { props: [{ id: "door", tags: ["wooden"] }] } },
    graph(
      {
        s: ["start"],
        reset: ["set", { variable: "gold", value: 10 }],
        shut: ["state", { initial: true }],
        open: ["state"],
        go: ["on", { event: "go" }],
        ask: ["on", { event: "ask" }],
        tell: say('${gold} ${open.active} ${tagged("wooden").length} ${entity("door").position.x}'),
      },
      "s > reset",
      "go > open.enter",
      "ask > tell",
    ),
  );
  const snapshot = saved(machine, (runtime) => {
    runtime.emit("go");
    runtime.set("gold", 99);
    runtime.set("position", [7, 0, 0], "door");
  });

  test.each([
    ["node", "main/open"],
    ["node", "main/s"],
    ["graph", "main"],
    ["variable", "gold"],
    ["prop", "door"],
    ["tag", "wooden"],
  ])("loads whole after renaming the %s %s, twice", (kind, old) => {
    const once = rename(machine, kind, old, "first");
    const twice = rename(once, kind, kind === "node" ? "main/first" : "first", "second");
    for (const document of [once, twice]) {
      const { runtime, lines } = begin(document, { snapshot });
      runtime.emit("ask");
      expect([lines, runtime.dropped, runtime.entities().length]).toEqual([["0 99 true 1 7"], [], 1]);
    }
    expect(rename(twice, kind, kind === "node" ? "main/second" : "second", old.replace("main/", ""))).toEqual(machine);
  });

  test("does not give a renamed thing's value to a new one that takes its name", () => {
    const document = rename(machine, "variable", "gold", "coins");
    document.variables.push({ name: "gold", type: "int", value: 1 });
    const { runtime } = begin(document, { snapshot });
    expect([runtime.get("coins"), runtime.get("gold")]).toEqual([99, 1]);
  });

  test("enters the initial state, and says so, when the active one has been renamed by hand", () => {
    const document = JSON.parse(
      JSON.stringify(machine).replaceAll("open", "ajar").replace("ajar.active", "shut.active"),
    );
    const { runtime, lines } = begin(document, { snapshot });
    runtime.emit("ask");
    expect(runtime.dropped).toEqual([expect.stringMatching(/active state "main\/open"/)]);
    expect(lines.at(-1)).toBe("0 99 true 1 7");
  });

  test("follows the file in values that were never written", () => {
    const version = (speed, props) =>
      file(
        { variables: { speed, gold: speed, hp: { type: "int", per: "entity", value: speed } }, scene: { props } },
        graph({}),
      );
    const before = saved(version(1, [{ id: "a" }, { id: "b" }, { id: "c" }]), (runtime) => {
      runtime.set("gold", 1);
      runtime.set("hp", 1, "c");
    });
    const props = [{ id: "a", values: { hp: 50 } }, { id: "b" }, { id: "c", values: { hp: 50 } }];
    const { runtime } = begin(version(2, props), { snapshot: before });
    const hps = ["a", "b", "c"].map((id) => runtime.get("hp", id));
    expect([runtime.get("speed"), runtime.get("gold"), hps, runtime.dropped]).toEqual([2, 1, [50, 2, 1], []]);
  });

  test.each([
    ["watch", { if: x("on") }, "rose"],
    ["zone", { zone: "pad" }, "enter"],
  ])("listens with a %s that has left an inactive state, and not with one that has gone in", (type, fields, output) => {
    const version = (state) =>
      file(
        { variables: { on: false }, scene: { zones: [{ name: "pad", center: [9, 0, 0], radius: 1 }] } },
        graph({ off: ["state"], n: [type, fields, undefined, { state }], tell: say("fired") }, `n.${output} > tell`),
      );
    const firings = (from, to) => {
      const { runtime, lines } = begin(version(to), {
        snapshot: saved(version(from), (game) => game.add("A", { tags: ["player"] })),
      });
      runtime.set("on", true);
      runtime.set("position", [9, 0, 0], "A");
      runtime.tick(1);
      return lines.filter((line) => line.endsWith("fired")).length;
    };
    expect([firings("off", undefined), firings(undefined, "off")]).toEqual([1, 0]);
  });

  test.each([
    ["delay", { seconds: 5 }],
    ["gate", { limit: 1 }],
  ])("lists what a %s held when it gains a key, or has another", (type, fields) => {
    const version = (per) =>
      file(
        { events: { go: { foe: "entity" } } },
        graph({ go: ["on", { event: "go" }], n: [type, { ...fields, ...per }] }, "go > n"),
      );
    for (const [from, to] of [
      [{}, { per: x("who") }],
      [{ per: x("who") }, { per: x("foe") }],
    ]) {
      const before = saved(version(from), (runtime) => {
        runtime.add("A");
        runtime.emit("go", {}, { who: "A" });
      });
      expect(begin(version(to), { snapshot: before }).runtime.dropped).toEqual([expect.stringMatching(/main\/n.*key/)]);
    }
  });

  describe.each([
    ["do", "action"],
    ["send", "event"],
  ])("with the arguments that a %s holds", (type, kind) => {
    const version = (name, args, values, waits = true) => {
      const rows = Object.fromEntries(Object.entries(values).map(([id, value]) => [id, { value }]));
      const fields = type === "do" ? { action: name } : { event: name, delay: 5 };
      const tell = say(
        Object.keys(args)
          .map((arg) => `\${${arg}}`)
          .join(" "),
      );
      return file(
        {
          events: { [name]: args },
          actions: [
            { name, args, waits },
            { name: "other", waits: true },
          ],
        },
        graph({ s: ["start"], n: [type, fields, rows], heard: ["on", { event: name }], tell }, "s > n", "heard > tell"),
      );
    };
    const before = version("walk", { far: "int" }, { far: 3 });
    function load(after) {
      const got = [];
      const keep = (args) => void got.push(Object.values(args).join(" "));
      const { runtime, outputs } = begin(after, {
        snapshot: saved(before, () => {}),
        actions: { walk: keep, run: keep },
      });
      runtime.tick(9);
      got.push(...outputs.flatMap(({ text }) => text ?? []));
      return { got, dropped: runtime.dropped, foreseen: saveLosses(analyze(before, library), analyze(after, library)) };
    }

    test.each([
      ["a rename", rename(before, kind, "walk", "run"), "3"],
      ["a wider type", version("walk", { far: "float" }, { far: 0.5 }), "3"],
      ["a new one that it does not give", version("walk", { speed: "int", far: "int" }, { far: 3 }), "0 3"],
    ])("carries on after %s", (_edit, after, got) => {
      expect(load(after)).toEqual({ got: [got], dropped: [], foreseen: [] });
    });

    test.each([
      ['"run"', version("run", { far: "int" }, { far: 3 })],
      ['"far"', version("walk", { far: "text" }, { far: "very" })],
      ['"speed"', version("walk", { far: "int", speed: "int" }, { far: 3, speed: 80 })],
      ...(type === "do" ? [["no longer waits", version("walk", { far: "int" }, { far: 3 }, false)]] : []),
    ])("makes up no value, and says %s", (cause, after) => {
      const notice = [expect.stringMatching(`main/n.*${cause}`)];
      expect(load(after)).toEqual({ got: [], dropped: notice, foreseen: notice });
    });
  });

  test("enters a state that has been made initial, unless it has been active before", () => {
    const version = (initial) =>
      file(
        { events: { go: {} } },
        graph(
          { a: ["state", { initial }], go: ["on", { event: "go" }], tell: say("in") },
          "go > a.enter",
          "go > a.leave",
          "a.entered > tell",
        ),
      );
    const linesAfter = (play) => {
      const { runtime, lines } = begin(version(true), { snapshot: saved(version(false), play) });
      runtime.tick(1);
      return lines;
    };
    expect([linesAfter(() => {}), linesAfter((runtime) => runtime.emit("go"))]).toEqual([["0 in"], []]);
  });

  test("lists a wait whose signal lacks a value that is now read after it", () => {
    const nodes = { s: ["start"], w: ["delay", { seconds: 5 }] };
    const before = file({}, graph({ ...nodes, tell: say("x") }, "s > w > tell"));
    const after = file(
      {},
      graph({ ...nodes, l: ["let", { name: "v", value: 1 }], tell: say("${v}") }, "s > l > w > tell"),
    );
    const { runtime, outputs } = begin(after, { snapshot: saved(before, () => {}) });
    runtime.tick(9);
    expect(runtime.dropped).toEqual([expect.stringMatching(/main\/w.*lacks the value "v"/)]);
    expect(outputs.map(({ kind }) => kind)).toEqual(["warning"]);
    expect(saveLosses(analyze(before, library), analyze(after, library))).toEqual([
      expect.stringMatching(/main\/w.*"v"/),
    ]);
  });
});

test("a tag cannot be renamed to one that is in use, and a built-in one not at all", () => {
  const document = file({ scene: { props: [{ id: "a", tags: ["red", "blue", "player"] }] } }, graph({}));
  expect(() => rename(document, "tag", "red", "blue")).toThrow(/taken/);
  expect(() => rename(document, "tag", "red", "ducking")).toThrow(EditRefused);
  expect(() => rename(document, "tag", "player", "hero")).toThrow(/built in/);
});

test("a copied line that repeats a uid is an error", () => {
  const twin = ["delay", { seconds: 1 }, undefined, { uid: "k1" }];
  const variables = { a: { type: "int", uid: "v" }, b: { type: "int", uid: "v" } };
  expect(errorsIn(file({ variables }, graph({ a: twin, b: twin }))).map(({ code }) => code)).toEqual([
    "shared-uid",
    "shared-uid",
  ]);
});

test("a pasted copy has dice and waits of its own", () => {
  const document = file({}, graph({ s: ["start"], roll: say("${random(0, 1)}") }, "s > roll"));
  const fragment = throughJson(copyFragment(scopeOf(document), new Set(["s", "roll"]), new Set()));
  pasteFragment(scopeOf(document), fragment, [0, 0]);
  const { runtime, lines } = begin(document);
  runtime.tick(0);
  expect([check(document), new Set(lines).size]).toEqual([[], 2]);
});

/** Plays a document's scenario between two times, in ticks of 0.25 s. Faults lose their place, which a refactoring changes. */
function playPart(document, from, to, snapshot) {
  const lines = [];
  const onOutput = (output) => lines.length < 3000 && lines.push(describeOutput({ ...output, node: "" }));
  const { seed, inputs } = document.scenarios[0];
  const sandbox = new Sandbox(compile(document), { seed, snapshot, onOutput });
  for (let at = from; at < to && lines.length < 3000; at += 0.25) {
    sandbox.tickTo(at * 1e6);
    for (const input of inputs) if (input.at === at) sandbox.apply(input);
  }
  return {
    lines,
    dropped: sandbox.server.dropped,
    snapshot: throughJson(sandbox.snapshot()),
    isCut: lines.length >= 3000,
  };
}

function refactorAtRandom(document, below, serial) {
  const { nodes, wires } = document.graphs[0];
  const choice = below(5);
  if (choice < 3) {
    const named = analyze(document, library, { references: true }).references.filter(
      ({ declares, kind, name }) => (declares || kind === "tag") && name !== "crate" && name !== "act",
    );
    const kinds = [...new Set(named.map(({ kind }) => kind))];
    const kind = kinds[below(kinds.length)];
    const ofKind = named.filter((reference) => reference.kind === kind);
    const copy = throughJson(document);
    applyRenaming(copy, planRename(document, library, ofKind[below(ofKind.length)].targets[0], `name${serial}`));
    return copy;
  }
  const ids = new Set([nodes[below(nodes.length)].id]);
  const ends = wires.map((wire) => wire.slice(0, 2).map((end) => end.split(".")[0]));
  for (const id of ids)
    for (const pair of ends) if (pair.includes(id) && ids.size < 8 && below(2)) for (const end of pair) ids.add(end);
  return collapsed(document, ids);
}

test("no refactoring changes a random graph's outputs, or what its saves load", { timeout: RUNS * 3000 }, () => {
  let [made, collapses] = [0, 0];
  for (let seed = 0; seed < RUNS; seed++) {
    const below = seededInts(`refactor ${seed}`);
    const original = throughJson(randomGraph(seed, { framed: true, asBehaviour: seed % 3 === 2 }));
    let document = original;
    for (let step = 0; step < 8; step++) {
      try {
        document = refactorAtRandom(document, below, step);
        made++;
      } catch (thrown) {
        if (!(thrown instanceof EditRefused)) throw thrown;
      }
    }
    collapses += document.graphs.length - 1;
    const first = playPart(original, 0, 6);
    if (first.isCut) continue;
    expect(playPart(document, 0, 6).lines, `seed ${seed}`).toEqual(first.lines);
    // The sandbox keeps its answers by the query's name.
    const answers = Object.fromEntries(
      Object.values(first.snapshot.answers).map((value) => [document.queries[0].name, value]),
    );
    const { lines, dropped } = playPart(document, 6, 12, { ...first.snapshot, answers });
    expect([dropped, lines], `seed ${seed}`).toEqual([[], playPart(original, 6, 12, first.snapshot).lines]);
    expect(saveLosses(analyze(original, library), analyze(document, library)), `seed ${seed}`).toEqual([]);
  }
  expect([made > RUNS * 4, collapses > RUNS / 4]).toEqual([true, true]);
});

test("a trigger that is cut and pasted into another graph keeps its dice and its waits", () => {
  const nodes = {
    beat: ["every", { seconds: 1 }],
    l: ["let", { name: "v", value: x("random(0, 1)") }],
    w: ["delay", { seconds: 2.5 }],
    tell: say("${v}"),
  };
  const original = {
    ...file({}, graph(nodes, "beat > l > w > tell")),
    scenarios: [{ name: "s", until: 9, inputs: [] }],
  };
  const { snapshot } = playPart(original, 0, 4);
  const expected = playPart(original, 4, 9, snapshot).lines;
  const part = collapsed(original, ["w", "tell"]);
  for (const document of [moved(original, Object.keys(nodes)), moved(part, ["beat", "l", "part"])])
    expect(playPart(document, 4, 9, snapshot)).toMatchObject({ lines: expected, dropped: [] });
  expect(expected).toHaveLength(5);
});

const EDITS = [
  (document, node) => deleteNodes(document.graphs[0], new Set([node.id])),
  (_document, node) => (node.uid = "another"),
  (_document, node) => (node.muted = true),
  (_document, node) => delete node.state,
  (_document, node) => node.rows?.pop(),
  (_document, node) => node.fields && (node.fields.per = node.fields.per ? undefined : x("who")),
  (_document, node) => node.fields?.each !== undefined && (node.fields.each = node.fields.each ? "" : "it"),
  (_document, node) => node.type === "state" && (node.fields.group = "other"),
  ({ graphs: [{ nodes }] }, node) => (node.state = nodes.find((other) => other.type === "state" && other !== node)?.id),
  ({ variables }) => (variables[0].uid = "another"),
  ({ scene }) => (scene.props[0].uid = "another"),
  ({ enums }) => (enums[0].uids = { wary: "another" }),
  ({ tables }) => (tables[0].rows[2].uid = "another"),
];

/** What a snapshot holds, as sentences that begin with the identity of whatever holds it. */
function contentsOf({ server }) {
  return [
    ...server.variables.map(([uid, value]) => `${uid}" = ${value}`),
    ...server.entities.filter(({ exists }) => exists).map(({ id, serial }) => `${id}" is ${serial}`),
    ...server.conditionals
      .filter(({ isIdle }) => !isIdle)
      .flatMap(({ path, due }) => (due === -1 ? [] : `${path}" due ${due}`)),
    ...server.nodes.flatMap(({ path, open, slots }) => [
      ...(open & 1 ? [`${path}" is active`] : []),
      // What is kept for the prop goes with it, and the prop is listed.
      ...slots
        .filter(({ key }) => server.entities[key?.entity]?.id !== "crate")
        .flatMap(({ runs, memory }) => [
          ...runs.map(({ due, place }) => `${path}" waits ${due} ${place}`),
          ...(memory?.special ? [] : [`${path}" remembers`]),
        ]),
    ]),
  ];
}

test(
  "after any other edit, all that a save loses is listed, and check --against foresees it",
  { timeout: RUNS * 3000 },
  () => {
    let listed = 0;
    for (let seed = 0; seed < RUNS; seed++) {
      const below = seededInts(`edit ${seed}`);
      const original = randomGraph(seed, { framed: true });
      const { snapshot, isCut } = playPart(original, 0, 6);
      for (const [index, edit] of isCut ? [] : EDITS.entries()) {
        const edited = throughJson(original);
        const nodes = edited.graphs[0].nodes.filter(({ type }) => type !== "log");
        const node = nodes[below(nodes.length)];
        edit(edited, node);
        const document = throughJson(edited);
        if (errorsIn(document).length > 0) continue;
        const label = `seed ${seed}, edit ${index} of ${node.id}`;
        const { dropped, snapshot: again } = playPart(document, 6, 6, snapshot);
        const kept = new Set(contentsOf(again));
        const isListed = (content) => dropped.some((notice) => notice.includes(`"${content.split('"')[0]}"`));
        expect(
          contentsOf(snapshot).filter((content) => !kept.has(content) && !isListed(content)),
          label,
        ).toEqual([]);
        const { lines } = playPart(document, 6, 12, snapshot);
        expect(
          lines.filter((line) => line.includes("warning")),
          label,
        ).toHaveLength(dropped.length);
        const fired = (all) => all.filter((line) => / n\d+\.out /.test(line)).map((line) => line.split(" ")[1]);
        const starts = original.graphs[0].nodes.filter(({ type, state }) => type === "start" && !state);
        for (const { id } of starts)
          if (fired(lines).includes(`${id}.out`) && id === node.id && !node.state)
            expect(isListed(`main/${id}`), label).toBe(true);
        if (dropped.length === 0) continue;
        listed++;
        expect(saveLosses(analyze(original, library), analyze(document, library)), `${label}: ${dropped}`).not.toEqual(
          [],
        );
      }
    }
    expect(listed).toBeGreaterThan(RUNS);
  },
);

test("a snapshot that is damaged anywhere is refused on loading", () => {
  const below = seededInts("damage");
  const document = randomGraph(3, { framed: true });
  const program = compile(document);
  const tokens = JSON.stringify(playPart(document, 0, 6).snapshot.server).match(/"(?:[^"\\]|\\.)*"|[\w.+-]+|./g);
  const values = [...tokens.keys()].filter((i) => !"{}[]:,".includes(tokens[i]));
  for (let round = 0; round < 2000; round++) {
    const at = values[below(values.length)];
    const other = tokens[at + 1] === ":" ? '"x"' : ["0", "-1", "7", "null", "[]", "{}", '""', "true", "1e99"][below(9)];
    if (other === tokens[at]) continue;
    const snapshot = JSON.parse(tokens.with(at, other).join(""));
    expect(() => createRuntime(program, { snapshot }), `${tokens[at - 2]} ${tokens[at]} as ${other}`).toThrow(
      /snapshot/,
    );
  }
});
