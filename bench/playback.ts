/** The size of playback traffic, and the speed of routing and of the sandbox. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compile, createServer, parseDocument } from "../src/index.ts";
import type { Program } from "../src/runtime/engine/program.ts";
import { Sandbox } from "../src/sandbox/sandbox.ts";
import { runScenario } from "../src/sandbox/scenario.ts";
import { formatMicros, printTable, sized, timeEach } from "./measure.ts";

const WARM_UP_MICROS = 300_000;
const EXAMPLES = ["pistol", "gauss", "flashbang"];

function example(name: string): ReturnType<typeof parseDocument> {
  return parseDocument(readFileSync(new URL(`../examples/${name}.cuewire.json`, import.meta.url), "utf8"));
}

function oneEffect(type: string, fields: object): Program {
  const nodes = [
    { id: "go", type: "on", fields: { event: "go" } },
    { id: "effect", type, fields },
  ];
  return compile({
    cuewire: 2,
    events: [{ name: "go" }],
    graphs: [{ name: "main", nodes, wires: [["go.out", "effect.in"]] }],
  });
}

/** A server with this many players, which counts the bytes that it sends after they have joined. */
function crowd(program: Program, players: number): { play: () => void; sent: { bytes: number } } {
  const server = createServer(program);
  const sent = { bytes: 0 };
  for (let i = 0; i < players; i++) {
    server.connect(`p${i}`, { send: (bytes) => void (sent.bytes += bytes.length) });
    server.add(`p${i}`, { tags: ["player"], values: { position: [123.4, -567.8, 36.5] } });
  }
  sent.bytes = 0;
  return { play: () => server.emit("go", undefined, { who: "p0" }), sent };
}

function printSizes(): void {
  const cases: [title: string, type: string, fields: object][] = [
    ["Sound, all fields literal", "sound", { sound: "alarm", volume: 0.5, position: [1, 2, 3] }],
    ["View Kick, all fields literal", "kick", {}],
    ["Particles at a player", "particles", {}],
    ["Play Event, short form", "playEvent", { event: "shot" }],
  ];
  const rows = cases.map(([title, type, fields]) => {
    const { play, sent } = crowd(oneEffect(type, fields), 1);
    play();
    assert(sent.bytes > 0, `${title} sent nothing.`);
    return [title, String(sent.bytes)];
  });
  printTable("One call alone in a packet", ["Call", "Bytes"], rows);
}

/** Runs an example's scenarios, and counts each call twice: as it is sent, and as JSON. Each has a packet to itself. */
function trafficOf(name: string): string[] {
  const document = example(name);
  const program = compile(document);
  let wire = 0;
  let json = 0;
  for (const scenario of document.scenarios ?? []) {
    runScenario(program, scenario, {
      onTraffic(call) {
        if (call.kind !== "call") return;
        const copies = call.recipients.filter(({ why }) => !why).length;
        wire += (1 + call.bytes.length) * copies;
        json += Buffer.byteLength(JSON.stringify({ name: call.name, ...call.fields })) * copies;
      },
    });
  }
  assert(wire > 0, `The scenarios of ${name} sent nothing.`);
  let greeting = 0;
  createServer(program).connect("A", { send: (bytes) => void (greeting += bytes.length) });
  return [name, String(wire), String(json), `${(json / wire).toFixed(1)}×`, String(greeting)];
}

async function printRouting(): Promise<void> {
  const program = oneEffect("tracer", { end: { expr: "who.position * 2" } });
  const rows: string[][] = [];
  for (const players of sized([1, 16, 64, 256, 1024], [1, 4])) {
    const { play, sent } = crowd(program, players);
    const micros = await timeEach(play, WARM_UP_MICROS);
    assert(sent.bytes >= players);
    rows.push([String(players), formatMicros(micros), formatMicros(micros / players)]);
  }
  printTable("One computed effect, encoded, routed and sent to every client", ["Clients", "In all", "Each"], rows);
}

async function printSandbox(): Promise<void> {
  const program = compile(example("pistol"));
  const sandbox = new Sandbox(program, { onOutput() {} });
  for (const id of ["A", "B"]) sandbox.apply({ at: 0, add: id, tags: ["player"] });
  sandbox.apply({ at: 0, network: { latency: 0.05 } });
  const wait = (micros: number): void => sandbox.tickTo(sandbox.micros + micros);
  let x = 0;
  const jobs: Record<string, () => unknown> = {
    "An idle tick": () => wait(16_667),
    "A tick in which a player moves"() {
      sandbox.apply({ at: 0, set: { position: [x++ % 50, 0, 36] }, of: "A" });
      wait(16_667);
    },
    "A shot, played on both clients"() {
      sandbox.apply({ at: 0, press: "fire", of: "A" });
      wait(300_000);
    },
    "A snapshot, in mid-fight": () => sandbox.snapshot(),
  };
  const rows: string[][] = [];
  for (const [title, job] of Object.entries(jobs))
    rows.push([title, formatMicros(await timeEach(job, WARM_UP_MICROS))]);
  const snapshot = sandbox.snapshot();
  const restoring = await timeEach(() => new Sandbox(program, { snapshot, onOutput() {} }), WARM_UP_MICROS);
  printTable(
    "The sandbox, with two players in the pistol example",
    ["Work", "Time"],
    [...rows, ["Restoring it", formatMicros(restoring)]],
  );
}

export async function benchPlayback(): Promise<void> {
  printSizes();
  printTable(
    "The examples' scenarios: bytes sent, beside the same calls as JSON",
    ["Example", "Sent", "As JSON", "Smaller by", "Event table, once"],
    EXAMPLES.map(trafficOf),
  );
  await printRouting();
  await printSandbox();
}
