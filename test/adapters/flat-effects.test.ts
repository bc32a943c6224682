import { describe, expect, test } from "vitest";
import { FlatEffects } from "../../src/adapters/shared/flat/flat-effects.ts";
import { MOST_SPRITES } from "../../src/adapters/shared/paint/paint.ts";
import { changed, PASSING, played } from "../three/support.ts";

const position = [100, 200, 0];
const near = (numbers) => numbers.map((part) => expect.closeTo(part, 2));

describe.each(["top", "side"])("seen from the %s", (view) => {
  const effects = new FlatEffects({ view, playerHeight: 36, positionOf: () => [300, 400, 0] });
  const over = (shown, now) => effects.marks(shown, now).over;

  test.each(PASSING)("%s %j is seen from its start until it is over, and holds no NaN", (type, fields) => {
    const shown = played(type, fields);
    expect([over(shown, -0.01), over(shown, 3)]).toEqual([[], []]);
    const numbers = over(shown, 0.05).flatMap(({ shape: _shape, shines: _shines, ...rest }) => Object.values(rest));
    expect(numbers.length).toBeGreaterThan(0);
    expect(numbers.every(Number.isFinite)).toBe(true);
  });

  test("a sprite has its place, size and colour in the game's pixels, and drifts down for a positive y", () => {
    const shown = played("sprite", { position, sprite: "ring", size: 40, color: "#3366ff80", velocity: [0, 50, 0] });
    expect(over(shown, 0.2)).toMatchObject([
      { shape: "ring", x: 100, y: 210, width: 20, color: 0x3366ff, shines: true },
    ]);
  });

  test("smoke rises, a ring is round, and a beam reaches its entity", () => {
    const smoke = over(played("particles", { position, style: "smoke" }), 1.2);
    expect(smoke.reduce((sum, { y }) => sum + y, 0) / smoke.length).toBeLessThan(197);
    for (const { x, y } of over(played("beam", { position, shape: "ring", radius: 100, lasting: true }), 9))
      expect(Math.hypot(x - 100, y - 200)).toBeCloseTo(50, 0);
    const beam = over(changed(played("beam", { position }), { endEntity: "B" }), 0.1);
    expect(beam).toContainEqual(expect.objectContaining({ shape: "glow", x: 300, y: 400 }));
    expect(beam.find(({ shape }) => shape === "band").rotation).toBeCloseTo(Math.PI / 4);
  });

  test("a decal lies under everything, and what shines is drawn last", () => {
    const shown = [...played("decal", { position }), ...played("particles", { position, style: "explosion" })];
    const { under, over } = effects.marks(shown, 0.4);
    expect(under).toMatchObject([{ shape: "hole", x: 100, y: 200 }]);
    expect(over.map(({ shines }) => +shines).join("")).toMatch(/^0+1+$/);
  });

  test("a flood fills a picture and no more", () => {
    const [{ effect }] = changed(played("particles", { position }), { count: 1e9 });
    expect(
      over(
        Array.from({ length: 64 }, (_, serial) => ({ serial, effect })),
        0.1,
      ),
    ).toHaveLength(MOST_SPRITES);
  });
});

test("a thrown piece lands where it began from above, and on the ground from the side", () => {
  const shown = played("tempModel", { position, life: 9 });
  const rest = (options) => new FlatEffects(options).marks(shown, 5).over.flatMap(({ x, y }) => [x, y]);
  expect(rest({})).toEqual(near([100, 200]));
  expect(rest({ view: "side", playerHeight: 72, groundUnder: () => 260 })).toEqual(near([100, 259]));
});

test("a shake moves the camera in the game's pixels", () => {
  expect(new FlatEffects({ playerHeight: 36 }).shake({ offset: [4, 9, 2], roll: 0, rumble: 0 })).toEqual({
    x: 2,
    y: -1,
  });
});
