import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile, createClient, createServer } from "../../src/index.ts";
import { ByteReader, ByteWriter } from "../../src/runtime/net/bytes.ts";
import { decodeCall, encodeCall, encodePacket, splitPacket } from "../../src/runtime/net/packet.ts";
import { readValue, writeValue } from "../../src/runtime/net/wire-values.ts";
import { VALUE_TYPES } from "../../src/runtime/values/types.ts";
import { clientGraph, expr, file, graph } from "./support.ts";

const float = fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -3e6, max: 3e6 }));
const SCALARS = {
  bool: fc.boolean(),
  int: fc.integer(),
  float,
  text: fc.string({ unit: "grapheme" }),
  vec3: fc.tuple(float, float, float),
  color: fc.nat(2 ** 32 - 1).map((bits) => `#${bits.toString(16).padStart(8, "0")}`),
  entity: fc.option(fc.string({ minLength: 1 })),
};
const valueOf = (type) => (type.endsWith("[]") ? fc.array(SCALARS[type.slice(0, -2)]) : SCALARS[type]);
const typed = fc.constantFrom(...VALUE_TYPES).chain((type) => fc.tuple(fc.constant(type), valueOf(type)));

/** Floats are equal if they are the same 32-bit float. */
const narrowed = (type, value) =>
  Array.isArray(value)
    ? value.map((member) => narrowed(type, member))
    : typeof value === "number" && !type.startsWith("int")
      ? Math.fround(value) + 0
      : value;

describe("the codec", () => {
  test("round-trips any call", () => {
    const call = fc.array(fc.tuple(typed, fc.boolean()), { maxLength: 20 });
    const action = fc.constantFrom("play", "retune", "stop");
    fc.assert(
      fc.property(call, fc.integer({ min: 1, max: 1023 }), action, (fields, index, action) => {
        const script = {
          name: "x",
          effect: true,
          hash: 1,
          fields: {},
          sent: fields.map(([[type]], i) => [`f${i}`, type]),
        };
        const values = Object.fromEntries(fields.flatMap(([[, value], given], i) => (given ? [[`f${i}`, value]] : [])));
        const [item] = splitPacket(encodePacket([encodeCall(index, script, action, values)]));
        const decoded = decodeCall(item, script);
        expect([item.head >> 2, decoded.action]).toEqual([index, action]);
        for (const [name, type] of script.sent)
          expect(narrowed(type, decoded.values[name])).toEqual(narrowed(type, values[name]));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test.each([
    ["int", -1, [1]],
    ["int", 300, [0xd8, 4]],
    ["float", 0.1, [0xcd, 0xcc, 0xcc, 0x3d]],
    ["vec3", [0, 5, 0.5], [0b100100, 10, 0, 0, 0, 0x3f]],
    ["text[]", ["é"], [1, 2, 0xc3, 0xa9]],
  ])("writes the %s %j as %j, and reads it back exactly", (type, value, bytes) => {
    expect(writeValue(new ByteWriter(), type, value).bytes).toEqual(bytes);
    expect(readValue(new ByteReader(Uint8Array.from(bytes)), type)).toEqual(value);
  });
});

describe("a client given a damaged packet", () => {
  const program = compile(
    file(
      [
        graph(
          {
            go: ["on", { event: "go" }],
            beam: ["beam", { end: expr("vec3(n, 0.5, 2)"), color: expr("rgb(n, 0, 0)"), delay: expr("n * 0") }],
            hum: ["sound", { loop: true, sound: expr("`é${n}`") }],
            play: ["playEvent", { event: "say", fparam1: 0.5 }, [{ id: "words", value: ["a", "b"] }]],
          },
          ["go.out beam.in", "beam.out hum.in", "hum.out play.in"],
        ),
        clientGraph({ hook: ["hookEvent", { event: "say" }], say: ["log", { text: expr("words") }] }, [
          "hook.out say.in",
        ]),
      ],
      {
        events: [
          { name: "go", args: { n: "int" } },
          { name: "say", side: "client", args: { words: "text[]" } },
        ],
      },
    ),
  );
  const packets = [];
  const server = createServer(program);
  server.connect("A", { send: (bytes) => packets.push(bytes) });
  server.add("A", { tags: ["player"] });
  server.emit("go", { n: 9 }, { who: "A" });
  server.shareEntities();
  const [hello, ...calls] = packets;

  function feed(...given) {
    const outputs = [];
    const client = createClient(program, { onOutput: (output) => outputs.push(output) });
    client.receive(hello);
    const reasons = given.map((bytes) => client.receive(bytes));
    client.tick(1);
    return { reasons, outputs, kinds: outputs.map(({ kind }) => kind) };
  }

  test("rejects it whole wherever it is cut short or runs on, and carries on", () => {
    const sound = feed(...calls).outputs;
    expect(sound.map(({ name, text }) => name ?? text)).toEqual(["sound", "beam", "[a, b]"]);
    for (const packet of packets) {
      const cuts = Array.from(packet, (_, length) => packet.subarray(0, length));
      for (const damaged of [...cuts, Uint8Array.of(...packet, 0)]) {
        const { reasons, outputs } = feed(damaged, ...calls);
        expect(reasons[0]).toMatch(/^Rejected a packet: it (ends too soon|has bytes left over)\.$/);
        expect(outputs).toEqual([{ at: 0, kind: "warning", client: "A", message: reasons[0] }, ...sound]);
      }
    }
  });

  test("never throws, and plays nothing from a packet that it rejects", () => {
    const flipped = fc
      .tuple(fc.constantFrom(...packets), fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 }))
      .map(([packet, flips]) => {
        const copy = packet.slice();
        for (const [at, byte] of flips) copy[at % copy.length] = byte;
        return copy;
      });
    let rejected = 0;
    fc.assert(
      fc.property(fc.oneof(flipped, fc.uint8Array({ maxLength: 40 })), (bytes) => {
        const { reasons, kinds } = feed(bytes);
        if (reasons[0] === undefined) return;
        rejected++;
        expect(kinds).toEqual(["warning"]);
      }),
      { seed: 2, numRuns: 3000 },
    );
    expect(rejected).toBeGreaterThan(1500);
  });

  test.each([
    [[1, 2, 0x90, 3], "no event has the index 100"],
    [[1, 2, 7, 0], "a call has an unknown action"],
    [[0xff, 0xff, 0xff, 0xff, 0x0f], "it ends too soon"],
    [[1, 3, 2, 0x7b, 0x7d], "no scripts were asked for"],
  ])("says why it rejects %j", (bytes, reason) => {
    expect(feed(Uint8Array.from(bytes)).reasons).toEqual([`Rejected a packet: ${reason}.`]);
  });

  test("takes an ArrayBuffer, as a WebSocket gives it, and rejects what is not bytes", () => {
    expect(feed(calls[0].slice().buffer).kinds).toEqual(["effect"]);
    expect(feed("text", null).reasons).toEqual(Array(2).fill("Rejected a packet: it is not bytes."));
  });
});
