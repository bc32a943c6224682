import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Outbox } from "../../src/adapters/colyseus/outbox.ts";
import { compile, createClient, createServer, type Output } from "../../src/index.ts";

const program = compile(readFileSync(new URL("../../examples/showpiece.cuewire.json", import.meta.url), "utf8"));
const empty = compile({ cuewire: 2, graphs: [] });

/** What a client sees when the player fires this many times on each tick. It has to fetch every script. */
function play(shots: number[], joined: boolean) {
  const outputs: Output[] = [];
  const up: Uint8Array[] = [];
  const down: Uint8Array[] = [];
  let writes = 0;
  const server = createServer(program);
  const client = createClient(empty, {
    transport: { send: (bytes) => up.push(bytes) },
    onOutput: (seen) => outputs.push(seen),
  });
  const outbox = new Outbox((packet) => down.push(packet));
  server.connect("A", joined ? outbox : { send: (packet) => down.push(packet) });
  server.add("A", { tags: ["player"], values: { position: [-290, -90, 36] } });
  for (const count of [0, 0, ...shots]) {
    for (const packet of up.splice(0)) server.receive("A", packet);
    for (let i = 0; i < count; i++) server.emit(i % 2 ? "fire" : "pulse", {}, { who: "A" });
    server.tick(0.5);
    server.shareEntities();
    outbox.flush();
    writes = down.length;
    for (const packet of down.splice(0)) expect(client.receive(packet)).toBeUndefined();
    client.tick(0.5);
  }
  return { outputs, entities: client.entities(), lastWrites: writes };
}

test("a client sees the same whether or not a tick's packets are joined into one", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(120), { minLength: 1, maxLength: 5 }), (shots) => {
      const apart = play(shots, false);
      expect(apart.outputs.length).toBeGreaterThan(0);
      expect(play(shots, true)).toEqual({ ...apart, lastWrites: 1 });
    }),
    { seed: 1, numRuns: 10 },
  );
});
