import { expect, test } from "vitest";
import { file, graph, play, say } from "./graphs.ts";

const state = (within?, fields = {}) => ["state", fields, undefined, within && { state: within }];
const initial = (within?, fields = {}) => state(within, { initial: true, ...fields });
const on = (event, within?, fields = {}) => ["on", { event, ...fields }, undefined, within && { state: within }];
const start = (within) => ["start", undefined, undefined, { state: within }];

/** What happens after time 0, with one event a second. Each state logs +id when it is entered and -id when it is left. */
function story(nodes, wires, events) {
  const states = Object.keys(nodes).filter((id) => nodes[id][0] === "state");
  const logs = states.flatMap((id) => [
    [`in_${id}`, say(`+${id}`)],
    [`out_${id}`, say(`-${id}`)],
  ]);
  const document = file(
    { events: { a: {}, b: {}, c: {} } },
    graph(
      { ...nodes, ...Object.fromEntries(logs) },
      ...states.flatMap((id) => [`${id}.entered > in_${id}`, `${id}.left > out_${id}`]),
      ...wires,
    ),
  );
  const inputs = Array.from(events, (emit, i) => ({ at: i + 1, emit }));
  const lines = play(document, events.length + 1, inputs).map((line) => line.split(" "));
  return Array.from(events, (_, i) => lines.flatMap(([at, text]) => (Number(at) === i + 1 ? text : [])).join(" "));
}

test("entering a state enters those around it first, and their initial states only in other groups", () => {
  const nodes = {
    idle: initial(),
    fight: state(),
    melee: initial("fight"),
    ranged: state("fight"),
    music: initial("fight", { group: "sound" }),
    aim: state("ranged"),
    go: on("a"),
  };
  expect(story(nodes, ["go > aim.enter"], "aa")).toEqual(["-idle +fight +ranged +aim +music", ""]);
});

test("inner states are left before outer ones", () => {
  const nodes = { outer: initial(), middle: initial("outer"), inner: initial("middle"), other: state(), go: on("a") };
  expect(story(nodes, ["go > other.enter"], "a")).toEqual(["-inner -middle -outer +other"]);
});

test("a state does not hear the event that entered it", () => {
  const nodes = { shut: initial(), open: state(), push: on("a", "shut"), pull: on("a", "open") };
  expect(story(nodes, ["push > open.enter", "pull > shut.enter"], "aaa")).toEqual([
    "-shut +open",
    "-open +shut",
    "-shut +open",
  ]);
});

test("a handler whose state an earlier one left still runs, but cannot move", () => {
  const nodes = {
    x: initial(),
    y: state(),
    z: state(undefined, { group: "" }),
    one: on("a", "x"),
    two: on("a", "x"),
    tell: say("ran"),
  };
  expect(story(nodes, ["one > y.enter", "two > z.enter", "two > y.leave", "two > tell"], "a")).toEqual(["-x +y ran"]);
});

test("inner handlers run first, unless priority says otherwise", () => {
  const order = (priority) => {
    const nodes = {
      outer: initial(),
      inner: initial("outer"),
      free: on("a"),
      around: on("a", "outer", { priority }),
      inside: on("a", "inner"),
      t0: say("free"),
      t1: say("around"),
      t2: say("inside"),
    };
    return story(nodes, ["free > t0", "around > t1", "inside > t2"], "a")[0];
  };
  expect([order(0), order(1)]).toEqual(["inside around free", "around inside free"]);
});

test("the first handler's move wins, and one handler may move twice", () => {
  const nodes = { x: initial(), y: state(), z: state(), one: on("a"), two: on("a"), both: on("b") };
  const wires = ["one > y.enter", "two > z.enter", "both > x.enter", "both > z.enter"];
  expect(story(nodes, wires, "ab")).toEqual(["-x +y", "-y +x -x +z"]);
});

test("Starts fire after the event's handlers and before queued events, and the first of them to move wins", () => {
  const nodes = {
    x: initial(),
    y: state(),
    z: state(),
    go: on("a"),
    queue: ["send", { event: "b" }],
    late: on("a"),
    queued: on("b"),
    s1: start("y"),
    s2: start("y"),
    s3: start("z"),
    ...Object.fromEntries(["late", "queued", "s2", "s3"].map((id) => [`tell_${id}`, say(id)])),
  };
  const tells = ["late", "queued", "s2", "s3"].map((id) => `${id} > tell_${id}`);
  const wires = ["go > queue", "go > y.enter", "s1 > z.enter", "s2 > x.enter", ...tells];
  expect(story(nodes, wires, "a")).toEqual(["-x +y late -y +z s2 s3 queued"]);
});

test("resume returns to the states that were last active at every depth, and the first time to the initial ones", () => {
  const nodes = {
    menu: initial(),
    game: state(),
    walk: initial("game"),
    ride: state("game"),
    trot: initial("ride"),
    gallop: state("ride"),
    play: on("a"),
    spur: on("b"),
    pause: on("c"),
  };
  expect(story(nodes, ["play > game.resume", "spur > gallop.enter", "pause > menu.enter"], "abca")).toEqual([
    "-menu +game +walk",
    "-walk +ride +gallop",
    "-gallop -ride -game +menu",
    "-menu +game +ride +gallop",
  ]);
});

test("Starts that enter each other's states for ever are stopped as a runaway", () => {
  const nodes = { x: initial(), y: state(), sx: start("x"), sy: start("y") };
  const lines = play(file({}, graph(nodes, "sx > y.enter", "sy > x.enter")), 1);
  expect(lines).toEqual([expect.stringMatching(/^0 fault/)]);
});
