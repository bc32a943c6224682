/** A game to record: guards that all move at every tick, change state as they cross zones, and have timers. */
import { record } from "../../src/debug/index.ts";
import { compile, createRuntime } from "../../src/index.ts";
import { file, graph, x } from "../../test/runtime/graphs.ts";
import { BODY, Crowd, TICK, ZONE_WIDTH } from "../frames/crowd.ts";

export function recordCrowd(entities: number, seconds: number): { document: object; bytes: Uint8Array } {
  const crowd = new Crowd(entities);
  const zones = crowd.zones.map(([x, y], i) => ({
    name: `z${i}`,
    min: [x, y, 0],
    max: [x + ZONE_WIDTH, y + ZONE_WIDTH, 100],
  }));
  const level = graph(
    {
      ...Object.fromEntries(zones.map(({ name }) => [name, ["zone", { zone: name, for: "guard" }]])),
      disturb: ["send", { event: "noise", target: x("who") }],
    },
    ...zones.map(({ name }) => `${name}.enter > disturb`),
  );
  const guard = graph(
    {
      patrol: ["state", { initial: true }],
      alert: ["state"],
      heard: ["on", { event: "noise" }, undefined, { state: "patrol" }],
      calm: ["after", { seconds: 3 }, undefined, { state: "alert" }],
      tally: ["set", { variable: "alerts", value: x("alerts + 1") }],
    },
    "heard > alert.enter",
    "calm > patrol.enter",
    "alert.entered > tally",
  );
  const document = {
    ...file({ variables: { alerts: 0 }, events: { noise: {} } }, level, { ...guard, name: "guard", for: "guard" }),
    scene: { zones, kinds: [{ tag: "guard", size: BODY }] },
  };
  const runtime = createRuntime(compile(document));
  const recorder = record(runtime, { bytes: 256 * 2 ** 20 });
  for (const { id, position } of crowd.walkers) runtime.add(id, { tags: ["guard"], values: { position } });
  while (runtime.now < seconds) {
    crowd.walk();
    for (const { id, position } of crowd.walkers) runtime.move(id, position);
    runtime.tick(TICK);
  }
  return { document, bytes: recorder.saveNow() };
}
