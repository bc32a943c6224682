import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compile, createClient, createRuntime, createServer, localClient } from "../../src/index.ts";

const stored = (name) => JSON.parse(readFileSync(`test/stored/format-1-${name}-effects.json`, "utf8"));

test("a single-player game saved in format 1 shows what it showed", () => {
  const { document, snapshot, shown } = stored("single-player");
  const client = localClient(createRuntime(compile(document), { snapshot }));
  expect(shown.lasting).toHaveLength(4);
  expect({ lasting: client.lasting(), screen: client.screen }).toEqual(shown);
});

test("a server saved in format 1 serves a restored client and a new one as it did", () => {
  const { document, snapshot, client, seconds, served } = stored("server");
  const program = compile(document);
  const outputs = [];
  const onOutput = (output) => output.kind !== "removed" && outputs.push(output);
  const server = createServer(program, { snapshot, onOutput });
  const clients = Object.entries({ A: client, B: undefined }).map(([id, snapshot]) => {
    const transport = { send: (bytes) => server.receive(id, bytes) };
    const joined = createClient(program, { onOutput, snapshot, now: server.now, transport });
    server.connect(id, { send: (bytes) => joined.receive(bytes) });
    return joined;
  });
  for (let i = 0; i < seconds * 10; i++) for (const each of [server, ...clients]) each.tick(0.1);
  expect([...server.dropped, ...clients[0].runtime.dropped]).toEqual([]);
  expect(outputs).toEqual(served);
});
