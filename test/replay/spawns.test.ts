import { expect, test } from "vitest";
import { compile } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { isClearOf } from "../../src/sandbox/spawns.ts";
import { file, filesIn, graph } from "../runtime/graphs.ts";

function sandboxOf(document) {
  const sandbox = new Sandbox(compile(document), { onOutput() {} });
  sandbox.tickTo(0);
  return sandbox;
}

const join = (sandbox, add) => sandbox.apply({ at: 0, add, tags: ["player"] });

test("a returning player takes a spawn point that nobody stands on", () => {
  const spawns = [0, 100, 200].map((east) => ({ position: [east, 0, 36] }));
  const sandbox = sandboxOf(file({ scene: { spawns } }, graph({})));
  for (const id of ["A", "B", "C"]) join(sandbox, id);
  sandbox.apply({ at: 0, remove: "A" });
  join(sandbox, "A");
  expect(["A", "B", "C"].map((id) => sandbox.server.get("position", id)[0])).toEqual([0, 100, 200]);
  expect([isClearOf([[0, 0, 36]], [31, 0, 36]), isClearOf([[0, 0, 36]], [32, 0, 36])]).toEqual([false, true]);
});

test("Pistol's third player can walk out to the first", () => {
  const sandbox = sandboxOf(filesIn("examples").pistol);
  const [first, , third] = sandbox.world.scene.spawns.map(({ position }) => position);
  const way = [third, [-320, 280, 36], [-200, 280, 36], [-200, 0, 36], first];
  const blocked = way.slice(1).filter((to, i) => sandbox.world.trace(way[i], to, { hull: "standing" }).hit);
  expect(blocked).toEqual([]);
});
