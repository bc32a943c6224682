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
  runtime.set("n", 4);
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
  [{ ...lit, cuewireSnapshot: 2 }, /newer Cuewire/],
  [{ ...lit, now: "soon" }, /damaged/],
  [{ ...lit, signals: [] }, /damaged/],
])("a snapshot that cannot be used is refused with the cause (%#)", (snapshot, message) => {
  expect(() => begin(file({ events, variables: { n: 0 } }, graph(fuse, "go > w > tell")), { snapshot })).toThrow(
    message,
  );
});
