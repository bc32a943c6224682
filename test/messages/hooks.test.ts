import { describe, expect, test } from "vitest";
import { compile, createRuntime } from "../../src/index.ts";
import { hookMessage, sendMessage } from "../../src/runtime/messaging.ts";
import { expr, file, play, problems } from "./games.ts";

const hook = (mode, message = "SayText") => ["hookMessage", { message, mode }];
const log = (template) => ["log", { text: expr(`\`${template}\``) }];
const say = ["chat", { text: expr("text") }];
const saying = (text) => ({ emit: "go", who: "A", args: { text } });

describe("hook nodes", () => {
  const watchers = { after: hook("post"), c: log("post ${sent}"), look: hook("plain"), b: log("plain ${text}") };
  const watching = ["after c", "look b"];

  test("run once a message, intercepting first, and all before the sender goes on", () => {
    const nodes = {
      ...watchers,
      say,
      done: log("done"),
      grab: hook("intercept"),
      edit: ["changeMessage", { message: "SayText", field: "text", value: expr('text + "!"') }],
      a: log("intercept ${text} ${who} ${recipients} ${reliable}"),
    };
    const game = play(file(nodes, ["go say done", "grab edit a", ...watching])).at(1, saying("hi"));
    expect(game.texts("log")).toEqual(["intercept hi A [A, B] true", "plain hi!", "post true", "done"]);
    expect(game.fields("B")).toEqual([{ client: 0, text: "hi!", chat: 0 }]);
  });

  test.for([
    [false, ["post false"]],
    [true, ["plain hi", "post false"]],
  ])("block a message, with keepHooks %s", ([keepHooks, logs]) => {
    const nodes = { ...watchers, say, grab: hook("intercept"), drop: ["blockMessage", { keepHooks }] };
    const game = play(file(nodes, ["go say", "grab drop", ...watching])).at(1, saying("hi"));
    expect([game.texts("log"), game.fields("A")]).toEqual([logs, []]);
  });

  test.for(["protobuf", "dota2"])("change a Fade in seconds and colours, in the profile %s", (messageProfile) => {
    const change = (field, value) => ["changeMessage", { message: "Fade", field, value }];
    const nodes = {
      flash: ["fade", { color: "#fff", hold: 0 }],
      grab: hook("intercept", "Fade"),
      dim: change("color", "#102030"),
      slow: change("duration", expr("duration * 2")),
    };
    const game = play(file(nodes, ["go flash", "grab dim slow"], { messageProfile })).at(1, "go");
    expect(game.screen("A", 2).fade.color).toEqual([16, 32, 48, 127]);
  });

  test("leave the message as it was when a change cannot be sent", () => {
    const edit = ["changeMessage", { message: "SayText", field: "client", value: expr("text.length * 2") }];
    const game = play(file({ say, grab: hook("intercept"), edit }, ["go say", "grab edit"], { messageProfile: "tf2" }));
    game.at(1, saying("a".repeat(200)));
    expect(game.texts("fault")).toEqual([expect.stringContaining("from 0 to 255, not 400")]);
    expect(game.fields("A")).toEqual([{ client: 0, text: "a".repeat(200), chat: 0 }]);
  });

  test.for(["plain", "intercept", "post"])("cannot send inside a %s hook, which is found when compiling", (mode) => {
    const nodes = { grab: hook(mode), test: ["branch", { if: true }], echo: ["hint"] };
    expect(problems(file(nodes, ["grab test", "test.true echo"]))).toEqual(["error send-in-hook echo"]);
  });

  test("cannot send through an immediate event, but can through a queued one or a delay", () => {
    const through = (middle) =>
      file({ say, grab: hook("plain"), middle, other: ["on", { event: "other" }], echo: ["hint"] }, [
        "go say",
        "grab middle",
        middle[0] === "delay" ? "middle echo" : "other echo",
      ]);
    expect(problems(through(["send", { event: "other", immediate: true }]))).toEqual(["error send-in-hook echo"]);
    for (const middle of [
      ["send", { event: "other" }],
      ["delay", { seconds: 0 }],
    ]) {
      const game = play(through(middle)).at(1, saying("hi")).until(2);
      expect(game.fields("A").map(({ text }) => text)).toEqual(["hi", "Find the way out"]);
    }
  });

  test("fault on a send that the wires did not reveal, and the hooked message still goes", () => {
    const nodes = { say, grab: hook("plain"), ready: ["waitUntil", { if: true }], echo: ["hint"] };
    const game = play(file(nodes, ["go say", "grab ready echo"])).at(1, saying("hi"));
    expect(game.outputs.filter(({ kind }) => kind === "fault")).toMatchObject([
      { node: "echo", message: expect.stringContaining("HintText cannot be sent inside a hook") },
    ]);
    expect(game.fields("A")).toHaveLength(1);
  });

  test("that run away do not hold up later messages", () => {
    const nodes = { say, grab: hook("plain"), spin: ["branch", { if: true }], later: ["hint"] };
    const game = play(file(nodes, ["go say", "grab spin", "spin.true spin", "halt later"])).at(1, saying("hi"), "halt");
    expect(game.texts("fault")).toEqual([expect.stringContaining("Going round")]);
    expect(game.fields("A")).toEqual([{ text: "Find the way out" }]);
  });

  test("do nothing while muted", () => {
    const document = file({ say, grab: hook("intercept"), drop: ["blockMessage"] }, ["go say", "grab drop"]);
    document.graphs[0].nodes.find(({ id }) => id === "grab").muted = true;
    expect(play(document).at(1, saying("hi")).fields("A")).toHaveLength(1);
  });

  test("change and block only inside an intercepting hook on that message", () => {
    const edit = ["changeMessage", { message: "Fade", field: "flags", value: 1 }];
    const nodes = {
      look: hook("plain"),
      drop: ["blockMessage"],
      grab: hook("intercept"),
      edit,
      stray: ["blockMessage"],
    };
    expect(problems(file(nodes, ["look drop", "grab edit", "go stray"]))).toEqual([
      "error edit-outside-hook drop",
      "error edit-outside-hook edit",
      "warning edit-outside-hook stray",
    ]);
  });
});

describe("the library", () => {
  function start(document = file({}, [])) {
    const outputs = [];
    const runtime = createRuntime(compile(document), { onOutput: (output) => outputs.push(output) });
    const seen = () => (
      runtime.tick(0.1),
      outputs.splice(0).map(({ fields, text, message }) => fields?.text ?? text ?? message)
    );
    return { runtime, seen };
  }

  test("sends from a file with no message nodes, and refuses what cannot be sent", () => {
    const { runtime, seen } = start();
    sendMessage(runtime, "HintText", { text: "a" });
    expect(() => sendMessage(runtime, "HintText", { text: 1 })).toThrow(/must be text/);
    expect(() => sendMessage(runtime, "Hint", {})).toThrow(/no message "Hint"/);
    expect(() => sendMessage(runtime, "HintText", {}, { to: ["Z"] })).toThrow(/no entity "Z"/);
    expect(seen()).toEqual(["a"]);
  });

  test("shares its hooks with the graph's, and can skip them all", () => {
    const { runtime, seen } = start(file({ say, look: hook("plain"), b: log("saw ${text}") }, ["go say", "look b"]));
    const outcomes = [];
    const censor = (message) => (message.fields.text === "rude" ? message.block() : message.change({ text: "nice" }));
    hookMessage(runtime, "SayText", ({ sent, recipients }) => outcomes.push([sent, ...recipients]), { mode: "post" });
    const unhook = hookMessage(runtime, "SayText", censor, { mode: "intercept" });
    runtime.emit("go", { text: "rude" });
    sendMessage(runtime, "SayText", { text: "fine" });
    expect(seen()).toEqual(["saw nice", "nice"]);
    sendMessage(runtime, "SayText", { text: "rude" }, { skipHooks: true });
    expect(seen()).toEqual(["rude"]);
    unhook();
    runtime.emit("go", { text: "rude" });
    expect(seen()).toEqual(["saw rude", "rude"]);
    expect(outcomes).toEqual([false, true, true].map((sent) => [sent, "local"]));
  });

  test.for([
    [(runtime) => sendMessage(runtime, "HintText", {}, { skipHooks: true }), /cannot be sent inside a hook/],
    [(_runtime, message) => message.block(), /Only an intercepting hook can block/],
  ])("reports a plain hook's misuse as a fault, and the message still goes (%#)", ([misuse, reason]) => {
    const { runtime, seen } = start();
    hookMessage(runtime, "HintText", (message) => misuse(runtime, message));
    sendMessage(runtime, "HintText", { text: "a" });
    expect(seen()).toEqual([expect.stringMatching(reason), "a"]);
  });

  test("lets a hook unhook itself, and closes the message when the hook returns", () => {
    const { runtime, seen } = start();
    const kept = [];
    const unhook = hookMessage(runtime, "HintText", (message) => (kept.push(message), unhook()), { mode: "intercept" });
    expect(runtime.snapshot().codeTriggers).toEqual(["a hook on HintText"]);
    for (const text of ["a", "b"]) sendMessage(runtime, "HintText", { text });
    expect([seen(), kept.length]).toEqual([["a", "b"], 1]);
    expect(() => kept[0].block()).toThrow(/no longer open/);
  });
});

test("the message that stops a held fade cannot be blocked", () => {
  const nodes = {
    held: ["fade", { stay: true }],
    grab: ["hookMessage", { message: "Fade", mode: "intercept" }],
    late: ["branch", { if: { expr: "now > 2" } }],
    drop: ["blockMessage"],
  };
  const game = play(file(nodes, ["go held", "halt held.stop", "grab late", "late.true drop"]));
  expect(game.at(1, "go").screen("A", 2.5).fade.color[3]).toBe(255);
  expect(game.at(3, "halt").screen("A", 9).fade.color[3]).toBe(0);
});
