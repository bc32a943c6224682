import { expect, test } from "vitest";
import { file, graph, play, player, x } from "./graphs.ts";

const showing = (fields) => graph({ c: ["onChange", fields], t: ["log", { text: fields.value }] }, "c > t");
const sets = [1, 1, 2].map((n, i) => ({ at: i + 1, set: { n } }));

test("On Change fires at the start unless it is quiet, and then only for a value that differs", () => {
  const lines = (quiet) => play(file({ variables: { n: 0 } }, showing({ value: x("[n, 7]"), quiet })), 4, sets);
  expect(lines(false)).toEqual(["0 [0, 7]", "1 [1, 7]", "3 [2, 7]"]);
  expect(lines(true)).toEqual(["1 [1, 7]", "3 [2, 7]"]);
});

test("in a behaviour, each copy follows its own entity", () => {
  const hero = { ...showing({ value: x("`${self} ${hp}`") }), for: "player", variables: [{ name: "hp", type: "int" }] };
  const inputs = [player("A"), player("B"), { at: 1, set: { hp: 3 }, of: "B" }];
  expect(play(file({}, hero), 2, inputs)).toEqual(["0 A 0", "0 B 0", "1 B 3"]);
});
