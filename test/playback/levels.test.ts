import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { sharedList } from "../../src/runtime/engine/program.ts";
import { sampleScreen } from "../../src/runtime/messages/screen/sample.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { file, graph, play, player, say, throughJson } from "../runtime/graphs.ts";

const BLACKOUT = {
  go: ["start"],
  dark: ["fade", { stay: true, seconds: 0, stopSeconds: 2, color: "#ff0000" }],
  buzz: ["rumble", { loop: true }],
};
const blackout = graph(BLACKOUT, "go > dark > buzz");

/** How much of a screen is covered, and how many rumbles are on, after each step. A number is a time to go to. */
function screensAfter(document, local, steps) {
  const program = compile(document);
  const faults = [];
  const options = { local, onOutput: (output) => /fault|warning/.test(output.kind) && faults.push(output) };
  let sandbox = new Sandbox(program, options);
  sandbox.tickTo(0);
  if (!local) sandbox.apply(player("A"));
  const seen = steps.map((step) => {
    if (typeof step === "number") sandbox.tickTo(step * 1e6);
    else sandbox.apply(step);
    sandbox = new Sandbox(program, { ...options, snapshot: throughJson(sandbox.snapshot()) });
    const { fade, rumbles } = sampleScreen([...sandbox.clients.values()][0].screen, sandbox.micros / 1e6);
    return `${Math.round(fade.color[3] / 25.5)} ${rumbles.length}`;
  });
  expect(faults).toEqual([]);
  return seen.filter((_, i) => typeof steps[i] === "number");
}

describe.each([true, false])("a held fade and a looping rumble (single-player: %s)", (local) => {
  const visits = [{ level: "cave" }, 1, { level: "field" }, 2, 4, { level: "cave" }, 5];
  const field = { name: "field", graphs: [] };

  test.each([true, false])("end with their level, as `stop` ends them (remember: %s)", (remember) => {
    const levels = [{ name: "cave", remember, graphs: [blackout] }, field];
    expect(screensAfter(file({ levels }), local, visits)).toEqual(["10 1", "5 0", "0 0", "10 1"]);
  });

  test.each([true, false])("end with the level of the prop that sent them (remember: %s)", (remember) => {
    const levels = [{ name: "cave", remember, scene: { props: [{ id: "b", tags: ["bat"] }] }, graphs: [] }, field];
    const document = file({ levels }, { ...blackout, for: "bat" });
    expect(screensAfter(document, local, visits)).toEqual(["10 1", "5 0", "0 0", "10 1"]);
  });

  test.each(["server", "client"])("end with the entity whose %s behaviour sent them", (side) => {
    const document = file({}, { ...blackout, for: "bat", side });
    const steps = [{ add: "b", tags: ["bat"] }, 1, { remove: "b" }, 2, 4];
    expect(screensAfter(document, local, steps)).toEqual(["10 1", "5 0", "0 0"]);
  });

  test("outlast a level when the game's own graph sent them", () => {
    const levels = [{ name: "cave", graphs: [] }, field];
    expect(screensAfter(file({ levels }, blackout), local, visits)).toEqual(Array(4).fill("10 1"));
  });
});

describe("a client's graphs", () => {
  const look = { beat: ["every", { seconds: 1 }], tell: say("${lineOfSight(vec3(0, 0, 5), vec3(9, 0, 5))}") };
  const walls = [{ min: [4, -9, 0], max: [5, 9, 9] }];
  const levels = [
    { name: "cave", scene: { walls }, graphs: [] },
    { name: "field", graphs: [] },
  ];
  const document = file({ levels }, { ...graph(look, "beat > tell"), side: "client" });
  const visits = [
    { at: 1.5, level: "cave" },
    { at: 2.9, level: "field" },
  ];
  const sights = (inputs) => play(document, 4, [...inputs, ...visits]).filter((line) => !line.includes("level"));

  test("see the walls of the level that is loaded", () => {
    expect(sights([])).toEqual(["1 true", "2 false", "3 true", "4 true"]);
    expect(sights([player("A")])).toEqual(sights([]));
  });

  test("hear of the level when they join, and of a change after the network's delay", () => {
    expect(sights([player("A", 1.75)])).toEqual(["2.75 false", "3.75 true"]);
    expect(sights([{ at: 0, network: { latency: 0.25 } }, player("A")])).toEqual([
      "1 true",
      "2 false",
      "3 false",
      "4 true",
    ]);
  });

  test("keep the levels' walls when they are fetched from the server", () => {
    const program = compile(document);
    const fetched = compile(sharedList(program.server.tables, "clientGraphs")[0]);
    expect(fetched.client.tables.shared.levelScenes).toEqual([["cave", { walls }]]);
  });
});
