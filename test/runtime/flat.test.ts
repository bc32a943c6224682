import { expect, test } from "vitest";
import { inFlatReach } from "../../src/runtime/world/flat-reach.ts";
import { begin, file, graph } from "./graphs.ts";

const prop = (id, x, y, side) => ({ id, values: { position: [x, y, 0] }, size: [side, side, 0], solid: false });

function standing(props, angle = 0) {
  const walls = [{ min: [20, -100, -1], max: [22, 100, 1] }];
  const { runtime } = begin(file({ scene: { space: "y-down", walls, props } }, graph({})));
  runtime.add("A", { tags: ["player"], values: { position: [8, 0], angles: [0, angle, 0] } });
  return [runtime.engine, runtime.input.entity("A")] as const;
}

test("the use key takes what is ahead, not the room around it or what is behind a wall", () => {
  const props = [prop("room", 8, 0, 100), prop("south", 8, 20, 16), prop("north", 8, -20, 16)];
  expect(inFlatReach(...standing(props, 90))).toBe("south");
  expect(inFlatReach(...standing(props, -90))).toBe("north");
  expect(inFlatReach(...standing([prop("beyond", 28, 0, 8), prop("far", -40, 0, 16)]))).toBe(null);
});
