import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { characters } from "../../src/runtime/values/characters.ts";
import { applyMessage, createScreen, sampleScreen } from "../../src/source.ts";
import { expr, file, play } from "./games.ts";

const WHOLE = ["🇯🇵", "👩🏽‍👩‍👧", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "क्षि", "स्त्री", "e\u0301", "1️⃣", "\u1112\u1161\u11ab", "한", "น้ำ", "ж", "a", " "];
const segments = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
const line = fc.array(fc.constantFrom(...WHOLE), { maxLength: 150, size: "max" }).map((parts) => parts.join(""));

describe("whole characters", () => {
  test("are those that Intl.Segmenter finds", () => {
    expect(characters(WHOLE.join("") + "\r\n🇺🇸🇬")).toEqual([...WHOLE, "\r\n", "🇺🇸", "🇬"]);
    fc.assert(
      fc.property(line, (text) => {
        expect(characters(text)).toEqual(segments(text));
      }),
      { seed: 1 },
    );
  });

  test("hold all of any text", () => {
    const unit = fc.nat(0xffff).map((code) => String.fromCharCode(code));
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        expect(characters(text).join("")).toBe(text);
      }),
      { seed: 2 },
    );
  });

  test("are typed out one at a time", () => {
    const screen = createScreen();
    applyMessage(screen, "HudMsg", { effect: 2, fadeIn: 1, holdTime: 1, text: WHOLE.join("") }, 0);
    for (const count of WHOLE.keys()) {
      const [spans] = sampleScreen(screen, count + 0.5).hud[0].lines;
      expect(spans.flatMap(({ text, hidden }) => (hidden ? [] : text)).join("")).toBe(WHOLE.slice(0, count).join(""));
    }
  });
});

describe("computed text that is too long for its message", () => {
  const text = expr("text");
  const shown = (fields) =>
    fields.text ?? fields.hints?.[0] ?? fields.keys?.[2][1] ?? (fields.params[1] || fields.format);

  function relay(nodes, paths, given, messageProfile = "tf2") {
    const game = play(file({ ...nodes, done: ["log", { text: "done" }] }, paths, { messageProfile }));
    game.at(1, { emit: "go", args: { text: given } });
    expect([game.texts("fault"), game.texts("log")]).toEqual([[], ["done"]]);
    return game.fields("A")[0];
  }

  test.for([
    [["chat", { text }], 252],
    [["hudText", { text }], 220],
    [["centerText", { text }], 249],
    [["hint", { text }], 254],
    [["keyHint", { text }], 253],
    [["menu", { text }], 222],
    [["sendMessage", { message: "SayText2" }, { format: "%s1: %s2", params: expr('["ana", text]') }], 237],
  ])("is cut by %j to the whole characters that fit in %i bytes", ([it, room]) => {
    fc.assert(
      fc.property(line, (given) => {
        let used = 0;
        const fitting = segments(`>${given}`).filter((character) => (used += Buffer.byteLength(character)) <= room);
        expect(shown(relay({ it }, ["go it done"], `>${given}`))).toBe(fitting.join(""));
      }),
      { seed: 3, numRuns: 12 },
    );
  });

  test("is cut by a hook that changes it", () => {
    const edit = ["changeMessage", { message: "SayText", field: "text", value: expr("text + text") }];
    const nodes = { it: ["chat", { text }], grab: ["hookMessage", { message: "SayText", mode: "intercept" }], edit };
    expect(relay(nodes, ["go it", "grab edit done"], "ж".repeat(100)).text).toBe("ж".repeat(126));
  });

  test("is cut in the default profile too, however long it is", () => {
    expect(relay({ it: ["hint", { text }] }, ["go it done"], "x".repeat(900_000), "protobuf").text).toHaveLength(
      16_380,
    );
  });

  test("shares the room with another long text", () => {
    const it = ["sendMessage", { message: "SayText2" }, { params: expr('["a" + text, "b" + text]') }];
    for (const param of relay({ it }, ["go it done"], "x".repeat(400)).params.slice(0, 2))
      expect(param.length).toBeGreaterThan(90);
  });

  test("has what cannot travel replaced", () => {
    expect(relay({ it: ["hint", { text }] }, ["go it done"], "a\0b\ud800").text).toBe("a\ufffdb\ufffd");
  });

  test("is still a fault in a declared message, where it is data", () => {
    const messages = [{ name: "Save", args: { text: "text" } }];
    const game = play(
      file({ it: ["sendMessage", { message: "Save" }, { text }] }, ["go it"], { messageProfile: "tf2", messages }),
    );
    expect(game.at(1, { emit: "go", args: { text: "x".repeat(300) } }).texts("fault")).toEqual([
      expect.stringContaining("allows 255"),
    ]);
  });
});
