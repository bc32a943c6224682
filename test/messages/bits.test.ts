import fc from "fast-check";
import { expect, test } from "vitest";
import { BitReader, BitWriter, MessageError } from "../../src/source.ts";
import { bytesOf, hex } from "./outside-data.ts";

test("values go in lowest bit first, with no padding", () => {
  const writer = new BitWriter().writeBool(true).writeWord(0x1234).writeFloat(1).writeString("é");
  expect([hex(writer.finish()), writer.bitLength]).toEqual(["69240000007f86530100", 73]);
});

test.for([
  ["Short", 40_000, 7232],
  ["Short", -40_000, -7232],
  ["Byte", -1, 255],
  ["Angle", -90, 270],
  ["Angle", 1.4, 0],
  ["Coord", -0.03, 0],
  ["Coord", -16_384.99, -16_384.968_75],
  ["Normal", -3, -1],
  ["VecCoord", [0.01, -2.5, 0], [0, -2.5, 0]],
  ["VecNormal", [0, 0, -1], [0, 0, -1]],
  ["EHandle", { index: 5, serial: 1025 }, { index: 5, serial: 1 }],
  ["EHandle", null, null],
])("%s keeps of %j what Source keeps", ([primitive, value, read]) => {
  const bytes = new BitWriter()[`write${primitive}`](value).finish();
  expect(new BitReader(bytes)[`read${primitive}`]()).toEqual(read);
});

const width = fc.integer({ min: 1, max: 32 });
const coord = fc.integer({ min: -16_384 * 32, max: 16_384 * 32 }).map((steps) => steps / 32);
const step = (name, value, ...rest) => fc.tuple(fc.constant(name), value, ...rest.map((one) => fc.constant(one)));
const steps = fc.array(
  fc.oneof(
    step("Bool", fc.boolean()),
    step("Float", fc.float()),
    step("Coord", coord),
    step("Angles", fc.tuple(coord, coord, coord)),
    step("Entity", fc.integer({ min: -1, max: 2047 })),
    step(
      "String",
      fc.string({ unit: "binary" }).filter((text) => !text.includes("\0")),
    ),
    width.chain((n) => step("UBits", fc.integer({ min: 0, max: 2 ** n - 1 }), n)),
    width.chain((n) => step("SBits", fc.integer({ min: -(2 ** (n - 1)), max: 2 ** (n - 1) - 1 }), n)),
  ),
  { minLength: 1, maxLength: 60, size: "max" },
);

test("any run of primitives reads back at any alignment, and not if a bit is missing", () => {
  const property = fc.property(steps, (all) => {
    const writer = all.reduce((so, [name, ...rest]) => so[`write${name}`](...rest), new BitWriter());
    const read = (reader) => all.map(([name, , n]) => reader[`read${name}`](n));
    expect(read(new BitReader(writer.finish(), writer.bitLength))).toEqual(all.map(([, value]) => value));
    expect(() => read(new BitReader(writer.finish(), writer.bitLength - 1))).toThrow(MessageError);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("text that would not arrive whole is refused", () => {
  expect(() => new BitWriter().writeString("a\0b")).toThrow(/zero character/);
  expect(() => new BitWriter().writeString("\ud83c")).toThrow(/surrogate/);
  for (const bad of ["c3 00", "c0 80 00", "ed a0 80 00", "ff 00"])
    expect(() => new BitReader(bytesOf(bad)).readString()).toThrow(/UTF-8/);
});

test("a width outside 1 to 32 is refused", () => {
  expect(() => new BitWriter().writeUBits(1, 33)).toThrow(RangeError);
  expect(() => new BitReader(new Uint8Array(8)).readUBits(0)).toThrow(RangeError);
});
