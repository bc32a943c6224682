import fc from "fast-check";
import { Color, PointLight, Raycaster, Vector2, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { MOST_SPRITES } from "../../src/adapters/shared/paint/paint.ts";
import { EffectRenderer, joltCamera, weaponAnimation } from "../../src/adapters/three/index.ts";
import { DECAL_NAMES } from "../../src/runtime/world/assets.ts";
import { cameraAt, changed, corners, middle, PASSING, played } from "./support.ts";

const position = [0, 0, 40];
const near = (vector) => vector.map((part) => expect.closeTo(part, 2));

describe("drawing", () => {
  const renderer = new EffectRenderer();

  test.each(PASSING)("%s %j is seen from its start until it is over", (type, fields) => {
    const shown = played(type, fields);
    expect(corners(renderer, shown, -0.01)).toEqual([]);
    expect(corners(renderer, shown, 0.05).length).toBeGreaterThan(0);
    expect(corners(renderer, shown, 3)).toEqual([]);
  });

  test.each([
    ...DECAL_NAMES.map((decal) => ["decal", { position, decal }]),
    ...["particles", "sprite", "beam"].map((type) => [type, { position, lasting: true }]),
  ])("%s %j is still there after an hour", (type, fields) => {
    expect(corners(renderer, played(type, fields), 3600).length).toBeGreaterThan(0);
  });

  test("a moment looks the same whatever was drawn before it, and holds no NaN", () => {
    const all = PASSING.flatMap(([type, fields], serial) => [{ ...played(type, fields)[0], serial }]);
    const other = new EffectRenderer();
    const age = fc.double({ min: 0, max: 3, noNaN: true });
    fc.assert(
      fc.property(fc.subarray(all), age, age, (shown, before, now) => {
        corners(other, all, before);
        const picture = corners(renderer, shown, now);
        expect(corners(other, shown, now).join()).toBe(picture.join());
        expect(picture.flat().every(Number.isFinite)).toBe(true);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test("a flood fills the pool and no more, and the newest is kept", () => {
    const [{ effect }] = changed(played("particles", { position }), { count: 1e9 });
    const flood = Array.from({ length: 512 }, (_, serial) => ({ serial, effect }));
    const picture = corners(renderer, [...flood, ...played("sprite", { position: [0, 900, 40] })], 0.1);
    expect(picture).toHaveLength(MOST_SPRITES * 4);
    expect(picture.some(([, y]) => y > 800)).toBe(true);
  });

  test("a thrown model comes to rest on the ground under it", () => {
    const shelf = new EffectRenderer({ groundUnder: () => 20 });
    const shown = played("tempModel", { position, velocity: [50, 0, 100], life: 9 });
    const rest = middle(corners(shelf, shown, 5));
    expect(rest[2]).toBeCloseTo(21);
    expect(rest[0]).toBeGreaterThan(15);
    expect(middle(corners(shelf, shown, 7))).toEqual(near(rest));
  });
});

describe("in a game", () => {
  const lit = (renderer) =>
    renderer.object.children.filter((child) => child instanceof PointLight && child.intensity > 0);

  test("a light follows its entity, in a world of metres where Y is up", () => {
    const renderer = new EffectRenderer({ up: "y", playerHeight: 1.8, positionOf: () => [3, 1, -2] });
    const shown = changed(played("light", { position, radius: 200 }), { follow: true, entity: "A", offset: [0, 1, 0] });
    renderer.draw(shown, 0.1, cameraAt([0, 2, 9], [0, 1, 0]));
    const [light] = lit(renderer);
    expect(light.getWorldPosition(new Vector3()).toArray()).toEqual(near([3, 2, -2]));
    expect(light.distance).toBeCloseTo(5);
    renderer.draw(shown, 1, cameraAt());
    expect(lit(renderer)).toEqual([]);
  });

  test("things fall along the game's own axis", () => {
    const renderer = new EffectRenderer({ up: "y", playerHeight: 1.8 });
    const shown = played("tempModel", { position: [4, 2, 1], velocity: [0, 0, 0] });
    const rest = new Vector3(...middle(corners(renderer, shown, 2))).applyMatrix4(renderer.object.matrix);
    expect(rest.toArray()).toEqual(near([4, 0.025, 1]));
  });

  test("a beam ends on its entity, and a muzzle flash is at the weapon", () => {
    const renderer = new EffectRenderer({ positionOf: () => [0, 500, 40], muzzleOf: () => [0, -500, 40] });
    const beam = corners(renderer, changed(played("beam", { position }), { endEntity: "B" }), 0.1);
    expect(Math.max(...beam.map(([, y]) => y))).toBeGreaterThan(490);
    expect(middle(corners(renderer, changed(played("muzzleFlash"), { entity: "B" }), 0.01))[1]).toBeLessThan(-490);
  });

  test("a game draws an effect of its own", () => {
    const halo = ({ radius }, { paint, age }) => paint.light(new Vector3(), radius * age, new Color("red"));
    const renderer = new EffectRenderer({ looks: { halo } });
    renderer.draw(changed(played("light", { position, radius: 10 }), { name: "halo" }), 3, cameraAt());
    expect(lit(renderer)[0].distance).toBe(30);
  });

  test("a kick lifts the view and wears off, and the weapon plays its latest animation", () => {
    const shown = [...played("kick", { to: "everyone" }), ...played("viewAnimation", { to: "everyone" })];
    const rise = (now) => {
      const camera = cameraAt([-300, 0, 0]);
      joltCamera(camera, new EffectRenderer().space, shown, { offset: [0, 0, 0], roll: 0, rumble: 0 }, now);
      return (Math.asin(camera.getWorldDirection(new Vector3()).z) * 180) / Math.PI;
    };
    expect([rise(0), rise(1)]).toEqual(near([2, 0]));
    expect(weaponAnimation(shown, 0.5)).toEqual({ name: "fire", age: 0.5 });
  });
});

test("a game's raycast passes through every kind of effect", () => {
  const renderer = new EffectRenderer();
  const position = [0, 0, 0];
  const shown = [
    ...played("particles", { position, style: "explosion" }),
    ...played("decal", { position }),
    ...played("tempModel", { position, model: "debris", velocity: position }),
  ];
  const camera = cameraAt();
  expect(corners(renderer, shown, 0.05, camera).length).toBeGreaterThan(8);
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2(), camera);
  expect(ray.intersectObject(renderer.object)).toEqual([]);
});
