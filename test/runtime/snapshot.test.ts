import { expect, test } from "vitest";
import { begin, file, graph, say, throughJson, x } from "./graphs.ts";

function savedAt(seconds, document, prepare = () => {}) {
  const { runtime } = begin(document);
  prepare(runtime);
  runtime.tick(seconds);
  return throughJson(runtime.snapshot());
}

function resume(document, snapshot, seconds) {
  const game = begin(document, { snapshot });
  game.runtime.tick(seconds);
  return game;
}

test.each([
  ["every", { beat: ["every", { seconds: 10 }] }, []],
  ["timer", { beat: ["timer", { every: 10 }] }, ["s > beat"]],
])(
  "a 10 s %s saved at 7 s fires 3, 13 and 23 s after loading, and start does not fire again",
  (_name, nodes, wires) => {
    const document = file(
      {},
      graph({ s: ["start"], hello: say("start"), tell: say("beat"), ...nodes }, "s > hello", "beat > tell", ...wires),
    );
    expect(resume(document, savedAt(7, document), 25).lines).toEqual(["10 beat", "20 beat", "30 beat"]);
  },
);

test("a snapshot from before the first tick starts as a new game does", () => {
  const document = file(
    {},
    graph({ s: ["start"], eye: ["watch", { if: true }], tell: say("hello") }, "s > tell", "eye.rose > tell"),
  );
  expect(resume(document, throughJson(begin(document).runtime.snapshot()), 1).lines).toEqual(["0 hello", "0 hello"]);
});

const events = { go: { tag: "text" } };
const fuse = { go: ["on", { event: "go" }], w: ["delay", { seconds: 5 }], tell: say("${tag} ${n}") };
const lit = savedAt(2, file({ events, variables: { n: 0, old: 1 } }, graph(fuse, "go > w > tell")), (runtime) => {
  runtime.set({ n: 4, old: 1 });
  runtime.emit("go", { tag: "lit" });
});

test("editing and reordering other things leaves a wait's due time and values alone, and new sources start", () => {
  const edited = file(
    { events: { other: {}, go: { extra: "int", tag: "text" } }, variables: { fresh: 9, old: 1, n: 0.5 } },
    graph(
      { beat: ["every", { seconds: 2 }], pulse: say("pulse"), eye: ["watch", { if: x("fresh > 0") }], ...fuse },
      "go > w > tell",
      "beat > pulse",
      "eye.rose > pulse",
    ),
  );
  const { lines, runtime } = resume(edited, lit, 3);
  expect([lines, runtime.dropped]).toEqual([["2 pulse", "4 pulse", "5 lit 4"], []]);
});

test("what no longer fits is dropped and reported", () => {
  const { go, tell } = fuse;
  const { runtime, outputs } = resume(
    file({ events, variables: { n: "text now" } }, graph({ go, tell }, "go > tell")),
    lit,
    9,
  );
  expect(runtime.dropped).toEqual([
    expect.stringMatching(/"n".*type has changed/),
    expect.stringMatching(/"old".*no longer exists/),
    expect.stringMatching(/main\/w.*gone/),
  ]);
  expect(outputs.map(({ kind, message }) => [kind, message])).toEqual(
    runtime.dropped.map((message) => ["warning", message]),
  );
});

test("a wait keeps its values when the source that gave them is renamed", () => {
  const { go, ...rest } = fuse;
  const { runtime, lines } = resume(
    file({ events, variables: { n: 0, old: 1 } }, graph({ renamed: go, ...rest }, "renamed > w > tell")),
    lit,
    9,
  );
  expect([lines, runtime.dropped]).toEqual([["5 lit 4"], []]);
});

test("an edited period counts from the last check", () => {
  const every = (seconds) => file({}, graph({ beat: ["every", { seconds }], tell: say("beat") }, "beat > tell"));
  expect(resume(every(3), savedAt(11, every(10)), 5).lines).toEqual(["13 beat", "16 beat"]);
});

test.each([
  [null, /not a Cuewire snapshot/],
  [JSON.stringify(lit), /not a Cuewire snapshot/],
  [{ ...lit, cuewireSnapshot: 3 }, /newer Cuewire/],
  [{ ...lit, now: "soon" }, /damaged/],
  [{ ...lit, signals: [] }, /damaged/],
])("a snapshot that cannot be used is refused with the cause (%#)", (snapshot, message) => {
  expect(() => begin(file({ events, variables: { n: 0 } }, graph(fuse, "go > w > tell")), { snapshot })).toThrow(
    message,
  );
});

const cues = (rows) => ({
  s: ["start"],
  n: ["timeline", {}, rows],
  ...Object.fromEntries(Object.keys(rows).map((id) => [id, say(id)])),
});
const watching = (fields, more) => ({ n: ["watch", { if: x("on"), ...fields }, undefined, more], rose: say("${who}") });
const metered = (rate, at) => ({ n: ["meter", { rate }, { up: { at } }], up: say("up") });
const cooling = { s: ["start"], n: ["gate", { cooldown: 4 }] };

test.each([
  ["a meter is given a rate", metered(0, 50), metered(50, 50), ["3 up"]],
  ["a meter's mark is moved", metered(10, 90), metered(10, 30), ["3 up"]],
  ["a watch follows another tag", watching({ each: "enemy" }), watching({ each: "player" }), ["2 A"]],
  ["a watch gains a tag", watching({}), watching({ each: "player" }), ["2 A"]],
  ["a watch is muted", watching({}), watching({}, { muted: true }), []],
  ["a watch is unmuted", watching({}, { muted: true }), watching({}), ["2 none"]],
  [
    "a cooldown comes to be watched",
    cooling,
    { ...cooling, eye: ["watch", { if: x("n.ready") }], tell: say("ready") },
    ["4 ready"],
  ],
  [
    "an earlier cue is added",
    cues({ b: { at: 1 }, c: { at: 5 } }),
    cues({ a: { at: 0.5 }, b: { at: 1 }, c: { at: 5 } }),
    ["5 c"],
  ],
  ["a past cue is removed and the next moved", cues({ b: { at: 1 }, c: { at: 5 } }), cues({ c: { at: 3 } }), ["3 c"]],
])("when %s, the restored game follows the edit", (_name, before, after, expected) => {
  const build = (nodes) => {
    const logs = Object.keys(nodes).filter((id) => nodes[id][0] === "log");
    const wires = [
      ...(nodes.s ? ["s > n"] : []),
      ...logs.map((id) => (id === "tell" ? "eye.rose > tell" : `n.${id} > ${id}`)),
    ];
    return file({ variables: { on: false } }, graph(nodes, ...wires));
  };
  const snapshot = savedAt(2, build(before), (runtime) => {
    runtime.add("A", { tags: ["player"] });
    runtime.add("imp", { tags: ["enemy"] });
  });
  // Saving again before the first tick must lose nothing either.
  const again = throughJson(begin(build(after), { snapshot }).runtime.snapshot());
  const { runtime, lines } = begin(build(after), { snapshot: again });
  runtime.set("on", true);
  runtime.tick(7);
  expect(lines).toEqual(expected);
});

test("a delayed event whose argument has changed type is listed, and not raised", () => {
  const sending = (type, value) =>
    file(
      { events: { e: { v: type } } },
      graph(
        {
          s: ["start"],
          n: ["send", { event: "e", delay: 3 }, { v: { value } }],
          heard: ["on", { event: "e" }],
          tell: say("${v}"),
        },
        "s > n",
        "heard > tell",
      ),
    );
  expect(resume(sending("int", 1), savedAt(1, sending("text", "abc")), 9).lines).toEqual([
    expect.stringMatching(/^1 warning .*"main\/n".*lacks the argument "v"/),
  ]);
});

test("a prop that is new appears, and one that was removed in play stays gone", () => {
  const withProps = (...ids) =>
    file(
      { scene: { props: ids.map((id) => ({ id })) } },
      graph({ added: ["on", { event: "entityAdded" }], tell: say("${who}") }, "added > tell"),
    );
  const { runtime, lines } = resume(
    withProps("crate", "door"),
    savedAt(1, withProps("crate"), (game) => game.remove("crate")),
    1,
  );
  expect([runtime.entities(), lines]).toEqual([["door"], ["1 door"]]);
});
