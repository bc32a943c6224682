import fc from "fast-check";
import { expect, test } from "vitest";
import { SPACES } from "../../src/document/space.ts";
import { dragTo, walkFromAbove, walkFromSide } from "../../src/runtime/world/flat-movement.ts";
import { overlaps } from "../../src/runtime/world/geometry.ts";
import { playerHalfIn } from "../../src/runtime/world/scene.ts";
import { movePlayerIn, roundedPlace } from "../../src/sandbox/movement.ts";
import { freeSpawn, isClearOf } from "../../src/sandbox/spawns.ts";

const FLAT = SPACES["y-down"];
const half = playerHalfIn({}, FLAT);
const wall = (left, top, right, bottom) => ({
  min: [left, top, 0],
  max: [right, bottom, 0],
  material: "",
  entity: null,
});
const playerAt = (position) => ({ position, half, pace: 16 });
const isInAny = (walls, place, body = half) =>
  walls.some((each) =>
    overlaps(
      each,
      place,
      body.map((length) => length - 1e-6),
    ),
  );

const length = fc.double({ min: 0.5, max: 40, noNaN: true });
const coordinate = fc.double({ min: -60, max: 60, noNaN: true });
const walls = fc.array(
  fc.tuple(coordinate, coordinate, length, length).map(([x, y, width, height]) => wall(x, y, x + width, y + height)),
  { maxLength: 10 },
);

test("no walk, jump or drag in 2D ends inside a wall", () => {
  const way = fc.constantFrom(-1, 0, 1);
  const steps = fc.array(fc.tuple(fc.nat(2), way, way, fc.constantFrom(1 / 144, 1 / 60, 0.25)), { minLength: 30 });
  fc.assert(
    fc.property(walls, steps, (solids, moves) => {
      let [position, fall] = [[0, 0, 0], 0];
      fc.pre(!isInAny(solids, position));
      for (const [how, right, down, seconds] of moves) {
        const player = playerAt(position);
        if (how === 0) position = walkFromAbove(player, { right, down }, seconds, solids);
        else if (how === 1) position = dragTo(player, [50 * right, 50 * down], solids);
        else ({ position, fall } = walkFromSide({ ...player, fall }, { right, jump: down < 0 }, seconds, solids));
        position = roundedPlace(FLAT, position, half, solids);
        expect(isInAny(solids, position)).toBe(false);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a player slips into a gap that is only as wide as they are, but not round half a wall", () => {
  const solids = [wall(-100, 16, 0, 32), wall(16, 16, 100, 32)];
  const endFrom = (x) => {
    let position = [x, 0, 0];
    for (let i = 0; i < 60; i++) position = walkFromAbove(playerAt(position), { right: 0, down: 1 }, 1 / 60, solids);
    return position;
  };
  expect([endFrom(3.3)[0], endFrom(3.3)[1] > 40]).toEqual([8, true]);
  expect(endFrom(-10)).toEqual([-10, 8, 0]);
});

test("a jump clears three tiles from a floor at any height, and a player who stands is still", () => {
  fc.assert(
    fc.property(coordinate, fc.constantFrom(30, 60, 144), (floor, fps) => {
      const solids = [wall(-100, floor, 100, floor + 16)];
      let state = { position: [0, floor - 30, 0], fall: 0 };
      const heights = (jump) =>
        Array.from({ length: fps }, () => {
          const next = walkFromSide(
            { ...playerAt(state.position), fall: state.fall },
            { right: 0, jump },
            1 / fps,
            solids,
          );
          state = { ...next, position: roundedPlace(FLAT, next.position, half, solids) };
          return floor - 8 - state.position[1];
        });
      heights(false);
      expect(new Set(heights(false)).size).toBe(1);
      expect(Math.floor(Math.max(...heights(true)) / 16)).toBe(3);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("in metres with y up, a player walks along z at the same pace, and stands on the ground", () => {
  const space = SPACES["y-up"];
  const standing = playerHalfIn({}, space);
  const ground = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, -3, Infinity], material: "", entity: null };
  const player = { position: [0, 0, 0], angles: [0, 0, 0], ducking: false };
  const controls = { forward: 1, right: 0, duck: false };
  const { position } = movePlayerIn(space, player, controls, 1, [ground], { standing, ducking: standing });
  expect(position).toEqual([0, -2.1, 6.75].map((part) => expect.closeTo(part)));
});

test("players who share a spawn point, or have none, are put clear of the walls and of each other", () => {
  fc.assert(
    fc.property(walls, fc.boolean(), (solids, hasSpawn) => {
      const scene = { readFrom: "yard.tmj", walls: solids, spawns: hasSpawn ? [{ position: [0, 0, 0] }] : [] };
      const taken = hasSpawn ? [[0, 0, 0]] : [];
      while (taken.length < 4) {
        const { position } = freeSpawn(scene, FLAT, taken);
        expect([isInAny(solids, position), isClearOf(taken, position, half)]).toEqual([false, true]);
        taken.push(position);
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});
