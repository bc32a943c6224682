import { expect, test } from "vitest";
import { localClient } from "../../src/index.ts";
import { begin, file, graph, say } from "../runtime/graphs.ts";

const onClient = (...parts: Parameters<typeof graph>) => ({ ...graph(...parts), side: "client" });

test("a client graph's Zone sees the game's entities come and go", () => {
  const scene = { zones: [{ name: "pad", min: [5, -1, -1], max: [12, 1, 1] }] };
  const nodes = { pad: ["zone", { zone: "pad" }], came: say("in"), went: say("out") };
  const { runtime, lines } = begin(file({ scene }, onClient(nodes, "pad.enter > came", "pad.exit > went")));
  runtime.add("ann", { tags: ["player"] });
  for (const x of [0, 6, 7, 20]) {
    runtime.move("ann", [x, 0, 0]);
    runtime.tick(1);
  }
  expect(lines).toEqual(["1 in", "3 out"]);
});

test("a client graph's search of a crowd finds its members where they are now", () => {
  const nodes = { look: ["on", { event: "look" }], count: say('${within("bat", vec3(0, 0, 0), 5).length}') };
  const document = { ...file({}, onClient(nodes, "look > count")), events: [{ name: "look", side: "client" }] };
  const { runtime, lines } = begin(document);
  for (let i = 0; i < 100; i++) runtime.add(`bat${i}`, { tags: ["bat"], values: { position: [100 + 50 * i, 0, 0] } });
  for (let i = 0; i < 20; i++) {
    runtime.move(`bat${i}`, [1, 0, 0]);
    runtime.tick(1);
    localClient(runtime).emit("look");
  }
  expect(lines).toEqual(Array.from({ length: 20 }, (_, i) => `${i + 1} ${i + 1}`));
});
