import { expect, test } from "vitest";
import { BitReader, BitWriter, decodeMessage, encodeMessage, messageId } from "../../src/source.ts";
import { bytesOf, describeWithData, hex } from "./outside-data.ts";

const METHODS = { ubits: "UBits", sbits: "SBits", ehandle: "EHandle" };
const method = (op) => METHODS[op] ?? op[0].toUpperCase() + op.slice(1);
const handle = (raw) => (raw === 0x1fffff ? null : { index: raw % 2048, serial: Math.floor(raw / 2048) });
const ours = (op, value) => (op === "bool" ? value === 1 : op === "ehandle" ? handle(value) : value);

describeWithData("vectors.json", (vectors) => {
  const messages = vectors.filter(({ message }) => message !== "primitives");

  test("holds messages and primitives", () => {
    expect(messages.length).toBeGreaterThan(0);
    expect(vectors.length).toBeGreaterThan(messages.length);
  });

  test.for(messages)("$name encodes and decodes exactly", (vector) => {
    expect(hex(encodeMessage(vector.game, vector.message, vector.fields))).toBe(vector.hex);
    expect(decodeMessage(vector.game, vector.message, bytesOf(vector.hex))).toStrictEqual(vector.fields);
  });

  test.for(vectors.filter(({ message }) => message === "primitives"))("$name is written and read exactly", (vector) => {
    const writer = new BitWriter();
    for (const { op, value, width } of vector.fields.ops) writer[`write${method(op)}`](ours(op, value), width);
    expect([hex(writer.finish()), writer.bitLength]).toEqual([vector.hex, vector.bits]);
    const reader = new BitReader(bytesOf(vector.hex), vector.bits);
    for (const { op, read, width } of vector.fields.ops) {
      const expected = op === "vecNormal" ? read.map((part) => expect.closeTo(part, 6)) : ours(op, read);
      expect(reader[`read${method(op)}`](width)).toEqual(expected);
    }
    expect(reader.bitsLeft).toBe(0);
  });

  test("the ids that we know are those in the recordings", () => {
    const known = messages.filter(({ game, message, id }) => id !== undefined && messageId(game, message));
    expect(known.length).toBeGreaterThan(0);
    expect(known.map(({ game, message }) => messageId(game, message))).toEqual(known.map(({ id }) => id));
  });
});
