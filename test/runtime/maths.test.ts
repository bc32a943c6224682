import fc from "fast-check";
import { expect, test } from "vitest";
import { cos, power, sin } from "../../src/runtime/engine/maths.ts";

const between = (min, max) => fc.integer({ min: min * 1e4, max: max * 1e4 }).map((n) => n / 1e4);

test("sin and cos agree with JavaScript's to the last digits", () => {
  fc.assert(
    fc.property(
      between(-1e5, 1e5),
      (x) => Math.abs(sin(x) - Math.sin(x)) < 1e-15 && Math.abs(cos(x) - Math.cos(x)) < 1e-15,
    ),
    { seed: 1, numRuns: 5000 },
  );
});

test("power agrees with JavaScript's to 13 digits", () => {
  fc.assert(
    fc.property(between(0.001, 1000), between(-20, 20), (x, y) => Math.abs(power(x, y) / x ** y - 1) < 1e-13),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  [8, 1 / 3, 2],
  [9, 0.5, 3],
  [-2, 3, -8],
  [10, -2, 0.01],
  [2, 53, 2 ** 53],
  [0, 0, 1],
  [0, 0.3, 0],
  [0, -1, Infinity],
  [-8, 0.5, NaN],
  [1, 1e308, 1],
])("%d ** %d is exactly %d", (base, exponent, result) => {
  expect(power(base, exponent)).toBe(result);
});
