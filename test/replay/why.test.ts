import { describe, expect, test } from "vitest";
import { explain } from "../../src/debug/why/why.ts";
import { file, graph, player, say, x } from "../runtime/graphs.ts";
import { alarm, noise, replayOf, sentence } from "./replays.ts";

function why(document, inputs, seconds, key = "main/tell", client = "A") {
  const { fired, obstacles } = explain(replayOf(document, inputs, seconds).journal, key, { player: client })!;
  return { chain: fired?.chain.map(sentence), obstacles: obstacles.map(sentence) };
}

const declared = { variables: { hp: 100 }, events: { noise: { loudness: "float" }, reply: {} } };
const heard = ["on", { event: "noise" }];
const tell = say("done");
const through = (middle, ...wires) => file(declared, graph({ heard, ...middle, tell }, ...wires));

describe("what fired it", () => {
  test("is the chain from the input, through the wait, with the values observed", () => {
    expect(why(alarm(), [noise(1, 0.9)], 5).chain).toEqual([
      "The game raised noise for A [loudness = 0.9]",
      "heard heard noise",
      "loud found “loudness > 0.5 && alarms < 3” true [loudness = 0.9] [alarms = 0]",
      "fuse began to wait",
      "fuse waited 2 s",
      "tally ran: alarms = alarms + 1 [value = 1]",
      'tell ran: log `alarm ${alarms}` [text = "alarm 1"]',
    ]);
  });

  const nodesOf = (chain) => chain.map((text) => text.split(" ")[0]).join(" ");

  test("follows the wire that the last signal took where several meet", () => {
    const document = through({ a: say("a"), b: say("b") }, "heard > a > tell", "heard > b > tell", "heard > tell");
    expect(nodesOf(why(document, [noise(1, 1)], 2).chain)).toBe("The heard tell");
  });

  test.each([{}, { immediate: true }, { delay: 1 }])("crosses an event that is sent with %o", (fields) => {
    const document = through(
      { raise: ["send", { event: "reply", ...fields }], other: say("x"), answer: ["on", { event: "reply" }] },
      "heard > raise > other",
      "answer > tell",
    );
    expect(nodesOf(why(document, [noise(1, 1)], 3).chain)).toMatch(/^The heard (raise )+answer tell$/);
  });

  test("goes from a watch to the write that it noticed", () => {
    const document = through(
      { hurt: ["set", { variable: "hp", value: 10 }], low: ["watch", { if: x("hp < 30") }] },
      "heard > hurt",
      "low.rose > tell",
    );
    expect(why(document, [noise(1, 1)], 2).chain.slice(2, 4)).toEqual([
      "hurt ran: hp = 10",
      "low saw “hp < 30” become true [hp = 10]",
    ]);
  });

  test("keeps the beginning and the end of a loop that has gone round for long", () => {
    const { chain } = why(
      through({ beat: ["delay", { seconds: 0.1 }] }, "heard > beat > tell > beat"),
      [noise(1, 1)],
      300,
    );
    expect(chain.length).toBeLessThan(160);
    expect(chain.slice(0, 2)).toEqual(["The game raised noise for A", "… and so on, many times round …"]);
  });
});

describe("what stopped it", () => {
  const gate = (fields) => through({ door: ["gate", fields] }, "heard > door > tell");
  const twice = [noise(1, 1), noise(2, 1)];
  test.each([
    [
      "a branch",
      alarm(),
      [noise(1, 0.4)],
      "loud found “loudness > 0.5 && alarms < 3” false [loudness = 0.4] [alarms = 0]",
    ],
    ["a wait", alarm(), [noise(2, 1)], "fuse is holding a signal (for A, due in 1 s)"],
    ["no event", alarm(), [], "heard is waiting for noise, which has not come yet"],
    ["no wire", through({}), twice, "tell has no wire into it, so no signal can reach it"],
    ["a closed gate", gate({ startOpen: false }), twice, "door refused A: it was closed"],
    ["a spent gate", gate({ limit: 1 }), twice, "door refused A: it had reached its limit of 1"],
    ["a cooling gate", gate({ cooldown: 5 }), twice, "door refused A: it was cooling down, with 4 s to go"],
    [
      "a filter",
      through({ heard: ["on", { event: "noise", if: x("loudness > hp") }] }, "heard > tell"),
      twice,
      "heard ignored noise, because “loudness > hp” was false [loudness = 1] [hp = 100]",
    ],
    [
      "a tag",
      through({ heard: ["on", { event: "noise", for: "door" }] }, "heard > tell"),
      twice,
      "heard did not hear noise, because it was not about anything tagged door",
    ],
    [
      "a consumer",
      through({ first: ["on", { event: "noise", priority: 1 }], eat: ["consume"] }, "first > eat", "heard > tell"),
      twice,
      "heard did not hear noise, because eat consumed it first",
    ],
    [
      "a state",
      through({ night: ["state"], heard: [...heard, undefined, { state: "night" }] }, "heard > tell"),
      twice,
      "heard was not listening, because its state night was not active",
    ],
    [
      "a join",
      through({ both: ["join", {}, { a: {}, b: {} }] }, "heard > both.a", "both > tell"),
      twice,
      "both is still waiting for b",
    ],
    [
      "a fault",
      through({ fuse: ["delay", { seconds: x("-loudness") }] }, "heard > fuse > tell"),
      twice,
      "fuse faulted: A duration cannot be -1 seconds. [seconds = -1]",
    ],
    [
      "a timeout",
      through({ hold: ["waitFor", { event: "reply", timeout: 0.5 }] }, "heard > hold > tell"),
      twice,
      "hold gave up after 0.5 s",
    ],
    [
      "a cancel",
      through(
        { fuse: ["delay", { seconds: 9 }], no: ["after", { seconds: 2.5 }] },
        "heard > fuse > tell",
        "no > fuse.cancel",
      ),
      twice,
      "fuse was cancelled",
    ],
    [
      "a condition",
      through({ hold: ["waitUntil", { if: x("hp < 30") }] }, "heard > hold > tell"),
      twice,
      "hold is waiting, and finds “hp < 30” false now (for A) [hp = 100]",
    ],
    [
      "a poll",
      through({ low: ["when", { if: x("hp < 30"), every: 2 }] }, "low > tell"),
      [],
      "low finds “hp < 30” false now, and looks again in 1 s [hp = 100]",
    ],
    [
      "a formula",
      through(
        { big: ["formula", { value: x("a > hp") }, { a: { type: "float", value: x("loudness") } }], loud: ["branch"] },
        "heard > loud.true > tell",
        "big.value > loud.if",
      ),
      twice,
      "loud found “loudness > hp” false [loudness = 1] [hp = 100]",
    ],
  ])("%s", (_name, document, inputs, expected) => {
    expect(why(document, inputs, 3).obstacles[0]).toBe(expected);
  });

  test("is no longer told once a later signal has got through", () => {
    expect(why(alarm(), [noise(1, 0.1), noise(2, 1)], 5).obstacles).toEqual([
      "heard is waiting for noise, which has not come since 2 s",
    ]);
  });

  test("can be asked for one player, whose signal another's has since overtaken", () => {
    const { journal } = replayOf(alarm(), [player("B"), noise(1, 0.1, "B"), noise(2, 1, "A")], 5);
    const [forA, forB] = ["A", "B"].map((id) => explain(journal, "main/tell", { player: id, alone: true })!);
    expect([forA.fired?.who, forA.obstacles[0].kind]).toEqual(["A", "idle"]);
    expect([forB.fired, sentence(forB.obstacles[0])]).toEqual([
      undefined,
      expect.stringContaining("false [loudness = 0.1]"),
    ]);
  });

  test("is found inside a subgraph, and behind an event", () => {
    const inner = {
      ...graph({ go: ["input"], door: ["gate", { startOpen: false }], done: ["output"] }, "go > door > done"),
      name: "lock",
      subgraph: true,
    };
    const main = graph(
      {
        heard,
        use: ["subgraph", { graph: "lock" }],
        raise: ["send", { event: "reply" }],
        answer: ["on", { event: "reply" }],
        tell,
      },
      "heard > use.go",
      "use.done > raise",
      "answer > tell",
    );
    expect(why(file(declared, main, inner), twice, 3).obstacles).toEqual(["door refused A: it was closed"]);
  });
});

describe("over the network", () => {
  const lossy = [player("B"), { at: 0.5, network: { loss: 1 }, of: "B" }, noise(1, 1)];

  test("an effect says who got it and who did not", () => {
    const document = through(
      { bang: ["sound", { sound: "explosion", to: "everyone", reliable: false }] },
      "heard > bang",
    );
    expect(why(document, lossy, 2, "main/bang").chain.slice(-2)).toEqual([
      "To A: arrived in 0 ms",
      "To B: lost on the way, and not reliable",
    ]);
  });

  test.each([true, false])("a call whose player left is not blamed on the link, with reliable %s", (reliable) => {
    const document = through({ bang: ["sound", { sound: "explosion", to: "everyone", reliable }] }, "heard > bang");
    const inputs = [player("B"), { at: 0.5, network: { latency: 2 }, of: "B" }, noise(1, 1), { at: 2, remove: "B" }];
    expect(why(document, inputs, 4, "main/bang").chain.at(-1)).toBe("To B: still on its way when B left");
  });

  const scripted = file(
    declared,
    graph({ heard, shoot: ["playEvent", { event: "shot", global: true }] }, "heard > shoot"),
    { ...graph({ hook: ["hookEvent", { event: "shot" }], tell }, "hook > tell"), name: "fx", side: "client" },
  );

  test("a client's node is traced back to the server's input", () => {
    expect(why(scripted, lossy, 2, "fx/tell", "A").chain[0]).toBe("The game raised noise for A [loudness = 1]");
  });

  test("a client's node blames the lost packet", () => {
    expect(why(scripted, lossy, 2, "fx/tell", "B").obstacles).toEqual([
      "shoot played shot, but for B it was lost on the way, and not reliable",
    ]);
  });
});
