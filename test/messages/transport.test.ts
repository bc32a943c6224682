import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { sendMessage } from "../../src/runtime/messaging.ts";
import { createClient, createServer } from "../../src/runtime/start.ts";
import { sampleScreen } from "../../src/source.ts";
import { expr, file, graph, play } from "./games.ts";

/** A server and a client that may have different files. `packet` gives what the server sends for one input. */
function connect(serverFile, clientFile = serverFile) {
  const outputs = [];
  const sent = [];
  const server = createServer(compile(serverFile));
  const client = createClient(compile(clientFile), { onOutput: (output) => outputs.push(output) });
  server.connect("A", { send: (bytes) => sent.push(bytes) });
  server.add("A", { tags: ["player"] });
  server.tick(0.1);
  for (const bytes of sent.splice(0)) client.receive(bytes);
  return {
    client,
    packet: (input) => {
      input(server);
      server.tick(0.1);
      return sent.pop();
    },
    receive: (bytes) => {
      const reason = client.receive(bytes);
      client.tick(0.01);
      return { reason, outputs: outputs.splice(0) };
    },
  };
}

const screenful = file(
  { a: ["fade", { stay: true }], b: ["hudText", { effect: "typewriter" }], c: ["shake"], d: ["chat"] },
  ["go a b c d"],
);

test("a packet with one malformed message is rejected whole, and the client carries on", () => {
  const { packet, receive } = connect(screenful);
  const bytes = packet((server) => server.emit("go"));
  const damaged = bytes.slice();
  damaged[Buffer.from(bytes).lastIndexOf("Hello")] = 0xff;
  expect(receive(damaged)).toMatchObject({
    reason: expect.stringContaining('SayText is malformed: in "text", the text is not valid UTF-8'),
    outputs: [{ kind: "warning" }],
  });
  expect(receive(bytes).outputs.map(({ name }) => name)).toEqual(["Fade", "HudMsg", "Shake", "SayText"]);
});

test.for(["protobuf", "tf2"])(
  "whatever a damaged %s packet leaves on the screen can be drawn and saved",
  (messageProfile) => {
    const { client, packet, receive } = connect({ ...screenful, messageProfile });
    const bytes = packet((server) => server.emit("go"));
    const damage = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const property = fc.property(damage, (edits) => {
      const damaged = bytes.slice();
      for (const [at, byte] of edits) damaged[at] = byte;
      const { reason, outputs } = receive(damaged);
      if (reason) expect(outputs.map(({ kind }) => kind)).toEqual(["warning"]);
      const unfinite = [];
      JSON.stringify([client.screen, sampleScreen(client.screen, client.now)], (key, value) => {
        if (typeof value === "number" && !Number.isFinite(value)) unfinite.push(key);
        return value;
      });
      expect(unfinite).toEqual([]);
    });
    fc.assert(property, { seed: 6, numRuns: 600 });
  },
);

test("a client with an older file reads the server's profile, and passes over a message that has changed", () => {
  const declaring = (args, messageProfile?) => file({}, [], { messageProfile, messages: [{ name: "Score", args }] });
  const { packet, receive } = connect(declaring({ points: "float" }, "tf2"), declaring({ points: "int" }));
  expect(receive(packet((server) => sendMessage(server, "Score", { points: 1 }))).outputs).toMatchObject([
    { kind: "warning", message: expect.stringContaining("does not declare it") },
  ]);
  expect(
    receive(packet((server) => sendMessage(server, "HintText", { text: "a" }, { to: ["A"] }))).outputs,
  ).toMatchObject([{ kind: "message", name: "HintText", fields: { text: "a" } }]);
});

test("a declared message and its arguments can have the names of an object's own parts", () => {
  const message = "__proto__";
  const messages = [{ name: message, args: { toString: "text", valueOf: "int", hasOwnProperty: "bool" } }];
  const nodes = {
    it: ["sendMessage", { message }, { toString: "a" }],
    grab: ["hookMessage", { message, mode: "intercept" }],
    edit: ["changeMessage", { message, field: "valueOf", value: 2 }],
  };
  const say = ["log", { text: expr("`${toString} ${valueOf} ${hasOwnProperty}`") }];
  const graphs = [graph({ got: ["onMessage", { message }], say }, ["got say"], "client")];
  const game = play(file(nodes, ["go it", "grab edit"], { messages, graphs })).at(1, "go");
  expect(game.texts("log")).toEqual(["a 2 false", "a 2 false"]);
});
