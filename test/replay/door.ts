import { record } from "../../src/debug/index.ts";
import { compile, createRuntime } from "../../src/index.ts";
import { file, graph, say, x } from "../runtime/graphs.ts";

/** A door that should open a second after someone with a key knocks. As it stands, it wants two keys. */
export function door(condition = "keysOf(who) > 1") {
  return {
    ...file(
      { events: { knock: {} } },
      graph(
        {
          knocked: ["on", { event: "knock" }],
          fits: ["branch", { if: x(condition) }],
          creak: ["delay", { seconds: 1 }],
          open: ["do", { action: "openDoor" }],
          tell: say("locked"),
        },
        "knocked > fits.true > creak > open",
        "fits.false > tell",
      ),
    ),
    actions: [{ name: "openDoor" }],
    queries: [
      { name: "keysOf", args: { of: "entity" }, returns: "int" },
      { name: "isNight", returns: "bool" },
    ],
  };
}

/** Ten seconds of uneven ticks. Ann walks, knocks at 2 s, finds a key, and knocks again at 5 s. */
export function playDoor() {
  let keys = 0;
  const game = createRuntime(compile(door()), {
    actions: { openDoor() {} },
    queries: { keysOf: () => keys, isNight: () => true },
    onOutput() {},
  });
  const recorder = record(game);
  game.add("ann", { tags: ["player"] });
  for (let tick = 1; tick <= 400; tick++) {
    game.move("ann", [tick, 0, 36]);
    game.tick(tick % 2 ? 0.03 : 0.02);
    if (tick === 160) keys++;
    if (tick === 80 || tick === 200) game.emit("knock", {}, { who: "ann" });
  }
  return recorder.saveNow();
}
