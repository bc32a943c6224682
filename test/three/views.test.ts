import fc from "fast-check";
import { expect, test } from "vitest";
import { bakeLightmap } from "../../src/editor/preview/room/lightmap.ts";
import { hallOf, lampsOf } from "../../src/editor/preview/scene/layout.ts";
import { DrawThrottle } from "../../src/editor/preview/views/throttle.ts";
import { splitIntoTiles } from "../../src/editor/preview/views/tiles.ts";

test("views fill the pane and never overlap", () => {
  const side = fc.integer({ min: 16, max: 3000 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 4 }), side, side, (count, width, height) => {
      const tiles = splitIntoTiles(count, width, height);
      expect(tiles).toHaveLength(count);
      expect(tiles.reduce((area, tile) => area + (tile.width + 2) * (tile.height + 2), 0)).toBe(
        (width + 2) * (height + 2),
      );
      const isApart = (a, b) => a.left + a.width < b.left || a.top + a.height < b.top;
      expect(tiles.every((a, i) => tiles.slice(i + 1).every((b) => isApart(a, b)))).toBe(true);
    }),
    { seed: 1 },
  );
});

test("slow frames lower the resolution and the frame rate, and quick ones bring both back", () => {
  const throttle = new DrawThrottle(false);
  const run = (ms, frames) => Array.from({ length: frames }, () => throttle.pauseAfter(ms, false)).at(-1);
  expect([run(16, 50), run(2000, 1), run(16, 20), throttle.resolution]).toEqual([0, 0, 0, 1]);
  expect(run(90, 40)).toBeGreaterThan(90);
  expect(throttle.resolution).toBe(0.5);
  expect([run(16, 200), throttle.resolution]).toEqual([0, 1]);
});

test("a wall casts a shadow", () => {
  const hall = { min: [-200, -200, 0], max: [200, 200, 200] };
  const lamp = { position: [0, 0, 180], color: "#ffffff", radius: 400 };
  const { data, width } = bakeLightmap(hall, [lamp], [{ min: [40, -100, 0], max: [56, 100, 200] }]).image;
  const [west, east] = [0.25, 0.75].map((share) => data[((width / 2) * width + width * share) * 4]);
  expect(west).toBeGreaterThan(2 * east);
});

test("a scene of any size gets a hall and a bounded number of lamps", () => {
  const scene = { zones: [{ name: "all", min: [-1e6, -1e6, 0], max: [1e6, 1e6, 1e6] }] };
  expect(hallOf(scene).max[2]).toBe(hallOf({}).max[2]);
  expect(lampsOf(scene)).toHaveLength(64);
  expect(lampsOf({})).toHaveLength(4);
});
