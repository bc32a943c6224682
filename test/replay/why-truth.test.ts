import { describe, expect, test } from "vitest";
import { PreviewReplay } from "../../src/debug/replay/preview-replay.ts";
import { briefText } from "../../src/debug/trace/observed-values.ts";
import { roundedText } from "../../src/definition/explain.ts";
import { defineNode } from "../../src/index.ts";
import { file, filesIn, graph, player, say, x } from "../runtime/graphs.ts";
import { answerOf, noise, replayOf, SECOND, tracedOf } from "./replays.ts";

const declared = {
  variables: { hp: 100, tiny: 1e-7, armor: { type: "int", per: "entity", value: 5 } },
  events: { noise: { loudness: "float" }, reply: {} },
  scene: { zones: [{ name: "pad", min: [-9, -9, -9], max: [9, 9, 9] }] },
};
const through = (middle, ...wires) =>
  file(declared, graph({ heard: ["on", { event: "noise" }], ...middle, tell: say("done") }, ...wires));
const at3 = (document, inputs = [noise(1, 1)], key = "main/tell", only = null) =>
  answerOf(replayOf(document, inputs, 3), key, only);

describe("in Flashbang", () => {
  const { flashbang } = filesIn("examples");
  const thrown = (seconds) => {
    const joins = ["A", "B"].map((add) => ({ at: 0, add, tags: ["player"] }));
    const replay = new PreviewReplay(tracedOf(flashbang), [...joins, { at: 1, press: "fire", of: "A" }]);
    replay.seek(seconds * SECOND);
    return replay;
  };

  test("a signal in a delayed Send Event is on its way, whichever way it left the trace", () => {
    expect(answerOf(thrown(1.5), "flash/whiteOut")).toMatchObject({
      headline: "whiteOut has not fired. A signal is due in 1 s, unless “victims” or a fault stops it.",
      obstacles: [expect.stringContaining("fuse is waiting to raise flash (for A, due in 1 s)")],
    });
  });

  test("the player behind the wall was left out of the list, and still hears the bang", () => {
    const replay = thrown(3);
    expect(answerOf(replay, "flash/whiteOut", "B").obstacles).toEqual(["victims left B out [list = (A)]"]);
    expect(answerOf(replay, "flash/whiteOut", "A").headline).toMatch(/^whiteOut last ran at 2.5 s for A/);
    expect(answerOf(replay, "flash/bang", "B").chain.at(-1)).toBe("To B: arrived in 0 ms");
  });
});

describe("for one player", () => {
  const both = [player("B"), noise(1, 1)];

  test("an event that came for another is not said never to have come", () => {
    expect(at3(through({}, "heard > tell"), both, "main/tell", "B").obstacles).toEqual([
      "heard is waiting for noise, which has come for others, but not for B",
    ]);
  });

  test("an effect says that its list left them out", () => {
    const document = through({ bang: ["sound", { to: "list", players: x("[who]") }] }, "heard > bang");
    expect(at3(document, both, "main/bang", "B").chain.at(-1)).toBe("To B: not sent: not addressed");
  });

  test("their signal is remembered however many others follow", () => {
    const crowd = Array.from({ length: 40 }, (_, i) => [player(`P${i}`), noise(2, 1, `P${i}`)]).flat();
    expect(at3(through({}, "heard > tell"), [noise(1, 1), ...crowd], "main/tell", "A").headline).toMatch(
      /at 1 s for A/,
    );
  });
});

describe("what is on its way", () => {
  test.each([
    ["late", "tell has not fired. A signal is due in 3 s."],
    ["done", "tell has not fired. A signal is due in 8 s."],
    ["early", "tell last ran at 2 s for A."],
  ])("from a Timeline's %s is timed to that cue", (output, headline) => {
    const show = ["timeline", {}, { end: { at: 10 }, early: { at: 1 }, late: { at: 5 } }];
    expect(at3(through({ show }, `heard > show.${output} > tell`)).headline).toBe(headline);
  });

  test("names the wait only if a signal can still come to cancel it", () => {
    const cancelledAfter = (seconds) =>
      through(
        { fuse: ["delay", { seconds: 5 }], no: ["after", { seconds }] },
        "heard > fuse > tell",
        "no > fuse.cancel",
      );
    expect(at3(cancelledAfter(4)).headline).toMatch(/due in 3 s, unless “fuse” stops it\.$/);
    expect(at3(cancelledAfter(0.5)).headline).toMatch(/due in 3 s\.$/);
  });

  test("names the state that can be left in the meantime", () => {
    const nodes = { day: ["state", { initial: true }], fuse: ["delay", { seconds: 5 }, undefined, { state: "day" }] };
    expect(at3(through(nodes, "heard > fuse > tell")).headline).toMatch(/due in 3 s, unless “day” stops it\.$/);
  });

  test("is not denied for a condition that time alone will change", () => {
    const headlineOf = (condition) =>
      at3(through({ late: ["watch", { if: x(condition) }] }, "late.rose > tell")).headline;
    expect(["now > 9", "hp < 9"].map(headlineOf)).toEqual([
      "tell has not fired.",
      "tell has not fired. No signal is on its way.",
    ]);
  });

  test("is not timed across a second wait", () => {
    const document = through({ a: ["delay", { seconds: 5 }], b: ["delay"] }, "heard > a > b > tell");
    expect(at3(document).headline).toBe("tell has not fired. A signal is waiting on the way.");
  });

  test("at a breakpoint is not said to have been stopped", () => {
    const replay = replayOf(through({ loud: ["branch", { if: true }] }, "heard > loud.true > tell"), [noise(1, 1)], 0);
    replay.advance(2 * SECOND, { breakpoints: new Map([["main/loud", ""]]) });
    expect(answerOf(replay)).toMatchObject({
      headline: "tell has not fired.",
      obstacles: ["loud has not finished with the signal"],
    });
  });

  test("between two items is in the queue, and the first item counts as finished", () => {
    const nodes = {
      raise: ["send", { event: "reply" }],
      answer: ["on", { event: "reply" }],
      both: ["join", {}, { a: {}, b: {} }],
      end: say("end"),
    };
    const replay = replayOf(through(nodes, "heard > raise > both.a", "answer > tell", "both > end"), [noise(1, 1)], 0);
    replay.advanceToNext({ next: "item" });
    expect([replay.halt?.reason, answerOf(replay).obstacles, answerOf(replay, "main/end").obstacles]).toEqual([
      "item",
      ["raise is about to raise reply"],
      ["both is still waiting for b"],
    ]);
  });

  test("is dropped with a delayed event when its state is left", () => {
    const nodes = {
      day: ["state", { initial: true }],
      dusk: ["after", { seconds: 2 }],
      raise: ["send", { event: "reply", delay: 5 }, undefined, { state: "day" }],
      answer: ["on", { event: "reply" }],
    };
    expect(at3(through(nodes, "heard > raise", "dusk > day.leave", "answer > tell")).obstacles[0]).toBe(
      "raise dropped the signal that it was holding, because its state day was left",
    );
  });
});

test("a wire into cancel is neither a stop nor a firing", () => {
  const nodes = { loud: ["branch", { if: x("loudness > 0.5") }], fuse: ["delay", { seconds: 9 }] };
  const document = through(nodes, "heard > fuse > tell", "heard > loud.false > fuse.cancel");
  expect(at3(document, undefined, "main/fuse").headline).toBe("fuse last ran at 1 s for A. No signal is on its way.");
  const onlyCancelled = through({ fuse: ["delay"] }, "heard > fuse.cancel", "fuse > tell");
  expect(at3(onlyCancelled, undefined, "main/fuse")).toMatchObject({
    headline: "fuse has not fired. No signal is on its way.",
    obstacles: ["fuse has no wire into in, so no signal can reach it"],
  });
});

describe("a formula", () => {
  const nodes = {
    sum: ["formula", { value: x("a + b") }, { a: { type: "float", value: x("hp") }, b: { type: "float", value: 2 } }],
    low: ["formula", { value: x("a * 2 < 30 || players().some(a => a.armor > 9)") }, { a: { type: "float" } }],
    alert: ["watch"],
  };
  const document = through(nodes, "sum.value > low.a", "low.value > alert.if", "alert.rose > tell");

  test("is written out in the condition that reads it", () => {
    expect(at3(document).obstacles).toEqual([
      "alert finds “(hp + 2) * 2 < 30 || players().some(a => a.armor > 9)” false now, and fires only when that changes" +
        " [(hp + 2) * 2 = 204] [players().some(a => a.armor > 9) = false]",
    ]);
  });

  test("says what it last came to", () => {
    expect(at3(document, [], "main/sum").headline).toBe(
      "sum works out “hp + 2” whenever a node reads it. It last came to 102. [a = 100]",
    );
  });
});

test("an event's target is given, and so is why it was the wrong one", () => {
  const inputs = [
    { at: 0, add: "crate" },
    { ...noise(1, 1), target: "crate" },
  ];
  expect(at3(through({}, "heard > tell"), inputs).chain[0]).toBe(
    "The game raised noise for A [loudness = 1] [event's target = crate]",
  );
  expect(at3(through({ heard: ["on", { event: "noise", for: "door" }] }, "heard > tell"), inputs).obstacles).toEqual([
    "heard did not hear noise, because it was aimed at crate, not at anything tagged door",
  ]);
});

test("four entities of seven are said to be so, and the rest still count", () => {
  const seven = [...Array.from("BCDEFG", (id) => player(id)), { at: 1, set: { armor: 0 }, of: "G" }];
  expect(at3(through({ pad: ["zone", { zone: "pad" }] }, "pad.exit > tell"), seven).obstacles[0]).toMatch(
    /^pad has A, B, C, D and 3 more inside pad/,
  );
  const bare = ["watch", { if: x("who.armor == 0"), each: "player" }];
  expect(at3(through({ bare }, "bare.fell > tell"), seven).obstacles[0]).toMatch(
    /true for G, but false for A, B, C, D and 2 more now.*\[A.armor = 5\]/,
  );
});

describe("what is not 0 is never shown as 0", () => {
  test.each([
    [0.00004, "0.00004"],
    [-1e-9, "-1e-9"],
    [29.99999, "29.99999"],
    [0.1 + 0.2, "0.3"],
    [2 / 3, "0.667"],
    [1e20, "100000000000000000000"],
  ])("%d", (value, text) => expect(roundedText(value, 3)).toBe(text));

  test("a rounding error in a vector", () => expect(briefText([0, 5e-14, 0.001])).toBe("(0, ≈0, 0.001)"));

  test("a small value or a short wait", () => {
    const nodes = { some: ["branch", { if: x("tiny > 0") }], blink: ["delay", { seconds: 0.004 }] };
    expect(at3(through(nodes, "heard > some.true > blink > tell")).chain).toEqual(
      expect.arrayContaining(["some found “tiny > 0” true [tiny = 1e-7]", "blink waited 0.004 s"]),
    );
  });

  test("a readout whose key is a default", () => {
    const nodes = { lift: ["move", { seconds: 4 }], over: ["branch", { if: x("lift.remaining == 0") }] };
    expect(at3(through(nodes, "heard > lift", "heard > over.true > tell")).obstacles[0]).toMatch(/lift.remaining = 4/);
  });
});

describe("a game's own node", () => {
  const charger = {
    type: "charger",
    title: "Charger",
    kind: "condition",
    help: "Fires a while after every second signal.",
    memory: () => ({ charge: 0 }),
    summary: () => "charge up",
    on: {
      in(node) {
        if (++node.memory.charge % 2 === 0) node.wait(5, "release");
      },
    },
    steps: { release: (node) => node.fire("out") },
  } as const;
  const explained = {
    fired: (_node, { memory, waited }) => `let go of ${memory.charge} charges after ${waited}`,
    holding: (_node, { due }) => ({ text: "is winding up", due, droppedBy: [] }),
    waiting: ({ memory }) => `needs ${2 - (memory.charge % 2)} more`,
  };
  const answers = (explain) => {
    const traced = tracedOf(through({ coil: ["charger"] }, "heard > coil > tell"), [
      defineNode({ ...charger, explain }),
    ]);
    const replay = new PreviewReplay(traced, [noise(1, 1, null), noise(3, 1, null), noise(9, 1, null)]);
    return [2, 4, 10].map((seconds) => (replay.seek(seconds * SECOND), answerOf(replay)));
  };

  test("answers in its own words, with its memory as it was when it fired", () => {
    const [kept, held, fired] = answers(explained);
    expect(kept.obstacles[0]).toBe("coil needs 1 more");
    expect([held.headline, held.obstacles]).toEqual([
      "tell has not fired. A signal is due in 4 s.",
      ["coil is winding up (due in 4 s)"],
    ]);
    expect(fired.chain).toContain("coil let go of 2 charges after 5 s");
  });

  test("gets plain defaults without them", () => {
    const [kept, held, fired] = answers(undefined);
    expect(kept.obstacles[0]).toBe("coil took the signal, but did not fire out");
    expect(held.headline).toBe("tell has not fired. A signal is due in 4 s, unless “coil” stops it.");
    expect(fired.chain).toContain("coil went on after 5 s");
  });

  test("cannot break the game or the debugger by throwing", () => {
    const fail = () => expect.unreachable("oops");
    const [kept, held, fired] = answers({ fired: fail, holding: fail, waiting: fail });
    for (const texts of [kept.obstacles, held.obstacles, fired.chain])
      expect(texts.join()).toMatch(/coil cannot be explained, because its explain hook threw: .*oops/);
  });
});
