import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { PreviewReplay } from "../../src/debug/replay/preview-replay.ts";
import { toScenario, withExpectations } from "../../src/debug/replay/to-scenario.ts";
import { MOST_REMEMBERED } from "../../src/debug/trace/copy-histories.ts";
import { callText, crowdStatusOf, listPending } from "../../src/debug/why/pending.ts";
import { explain } from "../../src/debug/why/why.ts";
import { inputText, outputText } from "../../src/debug/why/words.ts";
import { file, graph, player, say, x } from "../runtime/graphs.ts";
import { randomGraph } from "../runtime/random-graph.ts";
import { answerOf, logOf, MANY_CHECKPOINTS, replayOf, SECOND, tracedOf } from "./replays.ts";

const caseNamed = (name) => JSON.parse(readFileSync(`test/cases/games/${name}.cuewire.json`, "utf8"));
const guard = (add, at = 0, values = {}) => ({ at, add, tags: ["guard"], values });
const pick = (id, tag = "guard") => ({ id, tags: [tag] });
const noise = (at, more) => ({ at, emit: "noise", who: "A", ...more });
const guards = (inputs, seconds) => replayOf(caseNamed("guards"), [guard("g1"), guard("g2"), ...inputs], seconds);
const about = (replay, key, id, tag?) => answerOf(replay, key, null, pick(id, tag));

describe("Why, in a behaviour", () => {
  test("answers for the copy that is picked, or else the one that ran the node last", () => {
    const replay = guards([noise(1, { target: "g1" })], 2);
    expect(about(replay, "guard/c", "g1")).toMatchObject({
      headline: "g1's c last ran at 1 s for A. No signal is on its way.",
      chain: [
        "The game raised noise for A [event's target = g1]",
        "g1's heard heard noise",
        "g1's chase was entered",
        expect.stringMatching(/^g1's c ran/),
      ],
    });
    expect(about(replay, "guard/c", "g2").headline).toBe(
      "g2's c has not fired. A signal was stopped at 1 s. No other is on its way.",
    );
    expect(answerOf(replay, "guard/c").headline).toMatch(/^g1's c last ran/);
    expect(about(replay, "guard/c", "d1", "door").headline).toMatch(/^g1's c last ran/);
  });

  test.each([
    [[noise(1, { target: "g1" })], "g2", "it was aimed at g1, not at g2"],
    [[noise(1, { who: "g1" })], "g2", "its who was g1, so only that entity's copy heard it"],
    [[noise(1), guard("g3", 1.5)], "g3", "its copy had not started yet"],
  ])("says why a copy did not hear an event (%#)", (inputs, id, reason) => {
    expect(about(guards(inputs, 2), "guard/c", id).obstacles).toEqual([
      `${id}'s heard did not hear noise, because ${reason}`,
    ]);
  });

  test("and why one that waits for an event is still waiting", () => {
    const nodes = { go: ["start"], ear: ["waitFor", { event: "noise" }], tell: say("heard") };
    const document = file({ events: { noise: {} } }, { ...graph(nodes, "go > ear > tell"), for: "guard" });
    const replay = replayOf(document, [guard("g1"), guard("g2"), noise(1, { target: "g1" })], 2);
    expect(about(replay, "main/tell", "g2").obstacles).toEqual([
      "g2's ear did not hear noise, because it was aimed at g1, not at g2",
      "g2's ear is waiting for noise",
    ]);
  });

  test("follows an event from another behaviour, and only from the copy that aims it here", () => {
    const replay = replayOf(caseNamed("switches-and-doors"), [{ at: 1, emit: "use", who: "A", target: "s1" }], 2);
    expect(about(replay, "door/a", "d1", "door").chain.slice(1, 4)).toEqual([
      "s1's used heard use",
      expect.stringMatching(/^s1's tell ran: send open to opens/),
      "d1's told heard open",
    ]);
    expect(about(replayOf(caseNamed("switches-and-doors"), [], 1), "door/a", "d2", "door").obstacles).toEqual([
      "s2's used is waiting for use, which has not come yet",
    ]);
  });

  test("puts an initial state down to the start of its copy", () => {
    expect(about(guards([], 0.5), "guard/patrol", "g2").chain).toEqual([
      "g2 was added",
      "The behaviour guard started on g2",
      "g2's patrol was entered",
    ]);
  });

  test("says when there is no copy to ask about", () => {
    expect(answerOf(replayOf(caseNamed("guards"), [], 1), "guard/c").headline).toBe(
      "c is not running, because nothing has the tag guard.",
    );
    const replay = guards(
      [
        { at: 1, remove: "g1" },
        { at: 1, untag: "guard", of: "g2" },
      ],
      2,
    );
    expect(["g1", "g2"].map((id) => about(replay, "guard/c", id).headline)).toEqual([
      "c is not running, because g1 is not in the game.",
      "c is not running, because g2 does not have the tag guard.",
    ]);
  });

  test("reads a condition with the copy's own variables and states", () => {
    const nodes = { calm: ["state"], low: ["watch", { if: x('hp < 3 && !inState(self, "calm")') }], tell: say("low") };
    const behaviour = { ...graph(nodes, "low.rose > tell"), for: "guard", variables: [{ name: "hp", type: "int" }] };
    const replay = replayOf(file({}, behaviour), [guard("g1", 0, { hp: 5 }), guard("g2", 0, { hp: 9 })], 1);
    expect(about(replay, "main/tell", "g1").obstacles[0]).toMatch(/\[hp = 5\] \[inState\(self, "calm"\) = false\]$/);
    expect(about(replay, "main/tell", "g2").obstacles[0]).toMatch(/\[hp = 9\]/);
  });

  test("gives the same answers after going back to a checkpoint as in a fresh run", () => {
    for (let seed = 0; seed < 25; seed++) {
      const document = randomGraph(seed, { asBehaviour: true, size: 14 });
      const [{ inputs }] = document.scenarios;
      const traced = tracedOf(document);
      const [sought, fresh] = [{ checkpointSpacing: 50 }, {}].map(
        (spacing) => new PreviewReplay(traced, inputs, { seed, ...spacing }),
      );
      for (const seconds of [12, 4, 9]) sought.seek(seconds * SECOND);
      fresh.seek(9 * SECOND);
      for (const key of traced.server.uses.keys())
        for (const id of "ABC")
          expect(about(sought, key, id, "actor"), `seed ${seed}`).toEqual(about(fresh, key, id, "actor"));
    }
  });
});

test("in a level, Why speaks of the level and never of a state with no name", () => {
  const cellar = {
    name: "cellar",
    remember: true,
    graphs: [graph({ go: ["start"], fuse: ["delay", { seconds: 5 }], tell: say("x") }, "go > fuse > tell")],
  };
  const at = (seconds) =>
    replayOf(
      file({ levels: [cellar] }),
      [
        { at: 1, level: "cellar" },
        { at: 3, level: null },
      ],
      seconds,
    );
  expect(answerOf(at(0.5), "cellar/main/tell").obstacles).toEqual([
    "go is not listening, because its level cellar is not loaded",
  ]);
  expect(answerOf(at(2), "cellar/main/fuse").chain.slice(0, 2)).toEqual([
    "The game went to cellar",
    "The level cellar was entered",
  ]);
  expect(answerOf(at(9), "cellar/main/tell").obstacles).toEqual([
    "fuse is holding a signal, but has been put away with its level (3 s left)",
  ]);
  expect(listPending(at(9).journal).count).toBe(0);
});

test("with none picked, a state counts the copies in it, and Pending lists them all", () => {
  const { journal } = guards([guard("g3"), noise(1, { target: "g1" })], 1.5);
  const status = (id) => crowdStatusOf(journal.server, journal.server.wiring.at(`guard/${id}`));
  expect(["patrol", "chase", "tiring"].map(status)).toEqual([["2 of 3 in it"], ["1 of 3 in it"], ["1 waiting"]]);
  const listed = (picked) => listPending(journal, picked).items.map(({ self, node }) => `${self} ${node.document.id}`);
  expect(listed(null)).toEqual(["g2 pace", "g3 pace", "g1 tiring"]);
  expect(listed(pick("g3"))).toEqual(["g3 pace"]);
});

test("a breakpoint stops in every copy, or only in the picked one, and its condition sees self", () => {
  const stopsWith = (picked, condition = "") => {
    const replay = guards([guard("g3", 0, { patience: 7 }), noise(1)], 0.5);
    const stops = [];
    const options = { breakpoints: new Map([["guard/c", condition]]), picked };
    for (replay.advance(2 * SECOND, options); replay.halt; replay.advance(2 * SECOND, options))
      stops.push(replay.halt.self.id);
    return stops;
  };
  expect(stopsWith(null)).toEqual(["g1", "g2", "g3"]);
  expect(stopsWith(pick("g2"))).toEqual(["g2"]);
  expect(stopsWith(pick("d1", "door"), 'patience > 5 || self.id == "g1"')).toEqual(["g1", "g3"]);
});

describe("in a crowd", () => {
  const crowd = (count) =>
    replayOf(caseNamed("guards"), [...Array.from({ length: count }, (_, i) => guard(`g${i}`)), noise(1)], 5);

  test("the debugger remembers no more of two thousand copies than of a hundred", () => {
    const [few, many] = [100, 2000].map((count) => crowd(count).journal.server.copies.size);
    expect(many).toBe(few);
    expect(few).toBeGreaterThan(MOST_REMEMBERED);
  });

  test("a copy that was not remembered says so, and is once it is followed", () => {
    const replay = crowd(300);
    const picked = pick("g299");
    expect(explain(replay.journal, "guard/c", { picked }).isPartial).toBe(true);
    expect(replay.follow("g5")).toBeUndefined();
    replay.seek(replay.follow("g299"));
    expect([replay.micros, replay.follow("g299")]).toEqual([5 * SECOND, undefined]);
    const named = (id) => JSON.stringify(about(replay, "guard/patrol", id)).replaceAll(id, "g");
    expect(named("g299")).toBe(named("g5"));
    expect(named("g299")).toMatch(/The game raised noise.*tiring waited 2 s/);
  });
});

describe("a paused wait", () => {
  const nodes = { go: ["start"], fuse: ["delay", { seconds: 5 }], hold: ["on", { event: "hold" }], tell: say("boom") };
  const document = file({ events: { hold: {} } }, graph(nodes, "go > fuse > tell", "hold > fuse.pause"));
  const replay = replayOf(document, [{ at: 2, emit: "hold" }], 9);

  test("is not said to be due", () => {
    expect(answerOf(replay)).toMatchObject({
      headline: "tell has not fired. A signal is waiting on the way.",
      obstacles: ["fuse is holding a signal, but is paused (3 s left)"],
    });
  });

  test("keeps its time left in Pending", () => {
    expect(listPending(replay.journal).items).toMatchObject([{ paused: true, left: 3 * SECOND, length: 5 * SECOND }]);
  });
});

describe("pending calls", () => {
  const ask = { name: "ask", args: { line: "text" }, waits: true, exits: ["yes", "no"], returns: { mood: "int" } };
  const nodes = {
    heard: ["on", { event: "noise" }],
    question: ["do", { action: "ask" }, { line: { value: x("`at ${now}`") } }],
    tell: say("${who} ${mood} ${line}"),
    line: ["let", { name: "line", value: x("now") }],
  };
  const document = file({ events: { noise: {} }, actions: [ask] }, graph(nodes, "heard > line > question.yes > tell"));
  const asked = () => replayOf(document, [player("B"), noise(1), noise(2, { who: "B" }), noise(3)], 4);

  test("are listed, and explained", () => {
    const replay = asked();
    expect(listPending(replay.journal).items.map(({ call }) => callText(call))).toEqual(
      [1, 2, 3].map((at) => `ask(line: "at ${at}")`),
    );
    expect(answerOf(replay).obstacles[0]).toBe("question is waiting for the game to end ask (for A)");
  });

  test("can each be ended, even one that is not the oldest of its entity, and a test keeps that", () => {
    const replay = asked();
    const { sandbox } = replay;
    const addresses = sandbox.pendingCalls().map((run) => sandbox.addressOf(run));
    expect(addresses).toEqual([{ of: "A" }, { of: "B" }, { of: "A", index: 1 }]);
    replay.send({ finish: "ask", exit: "yes", values: { mood: 7 }, ...addresses[2] });
    expect(logOf(replay).at(-1)).toBe("4 A 7 3");
    expect(answerOf(replay).chain).toContain("question was told after 1 s that ask ended by yes");
    const scenario = withExpectations(replay.traced.program, toScenario(replay, "answered"));
    expect(scenario.expect.at(-1)).toMatchObject({ at: 4, text: "A 7 3" });
  });

  test("are still pending, with the same past, after going back to a checkpoint", () => {
    const busy = {
      ...document,
      graphs: [...document.graphs, { ...graph({ beat: ["every", { seconds: 0.02 }] }), name: "beat" }],
    };
    const replay = new PreviewReplay(tracedOf(busy), [player("A"), noise(1)], MANY_CHECKPOINTS);
    replay.seek(5 * SECOND);
    const before = answerOf(replay, "main/question");
    for (const seconds of [40, 30]) replay.seek(seconds * SECOND);
    expect(replay.checkpoints.count).toBeGreaterThan(2);
    expect(answerOf(replay, "main/question")).toEqual(before);
    expect(replay.sandbox.pendingCalls()).toHaveLength(1);
  });
});

test.each([
  [{ kind: "added", id: "bat3", tags: ["bat", "enemy"] }, "bat3 was added, tagged bat and enemy"],
  [{ kind: "removed", id: "bat3" }, "bat3 was removed"],
  [{ kind: "cancel", name: "walkTo", self: "g1" }, "walkTo was cancelled for g1"],
  [{ kind: "level", name: "cellar" }, "The level cellar is loaded"],
  [{ kind: "level", name: null }, "No level is loaded"],
  [{ kind: "action", name: "walkTo", args: { to: 1 }, self: "g1" }, "walkTo(to: 1) for g1"],
])("the log words %j", (output, text) => expect(outputText(output)).toBe(text));

test("and the timeline words an ending", () => {
  expect(
    [{ finish: "ask", of: "A", exit: "no" }, { fail: "ask" }].map((input) => inputText({ at: 0, ...input })),
  ).toEqual(["The game finished ask for A by no", "The game failed ask"]);
});
