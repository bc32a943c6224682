import fc from "fast-check";
import { expect, test } from "vitest";
import { standardCodec } from "../../src/runtime/messages/codec/codec.ts";
import { LAYOUTS } from "../../src/runtime/messages/codec/layouts.ts";
import { defaultFormat } from "../../src/runtime/messages/formats.ts";
import { MESSAGE_NAMES } from "../../src/source.ts";

const text = fc.oneof(
  { arbitrary: fc.string({ unit: "grapheme", maxLength: 80, size: "max" }), weight: 6 },
  { arbitrary: fc.integer({ min: 16_250, max: 16_390 }).map((length) => "x".repeat(length)), weight: 5 },
  fc.constant("\ud800"),
);
const whole = fc.oneof(fc.integer(), fc.nat(300), fc.constantFrom(127, 128, 16_383, 16_384, 2 ** 31));
const real = fc.oneof(fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.double());
const color = fc.array(fc.nat(256), { minLength: 4, maxLength: 4 });
const flag = fc.oneof(fc.boolean(), fc.nat(2));
const list = fc.array(text, { maxLength: 5 });
const BY_NAME = {
  text,
  format: text,
  name: text,
  params: list,
  hints: list,
  keys: fc.array(fc.tuple(text, text), { maxLength: 3 }),
};

function valueFor(message, field) {
  if (field.startsWith("color")) return color;
  if (["chat", "textAllChat", "show"].includes(field)) return flag;
  const isReal =
    /^(x|y|fade.*|fxTime|amplitude|frequency)$/.test(field) || (/duration|holdTime/.test(field) && message !== "Fade");
  return BY_NAME[field] ?? (isReal ? real : whole);
}

function outcome(format, fields) {
  try {
    return Object.entries(format.asReceived(fields));
  } catch ({ message, field, excessBytes }) {
    return { message, field, excessBytes };
  }
}

test.for(MESSAGE_NAMES)("with no bytes, a %s arrives or is refused just as the protobuf codec has it", (message) => {
  const names = LAYOUTS[message].filter(([, , csgo]) => csgo).map(([name]) => name);
  const fields = fc.record(Object.fromEntries(names.map((name) => [name, valueFor(message, name)])), {
    requiredKeys: [],
  });
  const stray = fc.dictionary(fc.constantFrom(...names, "colorPacked"), fc.constantFrom(null, "1", 0.5, [1]), {
    maxKeys: 1,
  });
  const outcomes = new Set();
  fc.assert(
    fc.property(fields, fc.oneof({ arbitrary: fc.constant({}), weight: 5 }, stray), (given, wrong) => {
      const expected = outcome(standardCodec("protobuf", message), { ...given, ...wrong });
      expect(outcome(defaultFormat(message), { ...given, ...wrong })).toEqual(expected);
      outcomes.add(Array.isArray(expected));
    }),
    { seed: 9, numRuns: 150 },
  );
  expect(outcomes.size).toBe(2);
});
