import { createHash } from "node:crypto";
import { compile } from "../../src/index.ts";
import { Sandbox } from "../../src/sandbox/sandbox.ts";
import { graph, throughJson, x } from "./graphs.ts";
import { seededInts } from "./seeded.ts";

/** Players who come, walk, press buttons, raise the file's events and go. Each call gives one more input. */
export function crowdInputs(document, most, { churn = true } = {}) {
  const roll = seededInts("crowd");
  const events = (document.events ?? []).filter(({ side }) => side !== "client");
  const present = [];
  let joined = 0;
  return () => {
    const of = present[roll(present.length)];
    const dice = roll(100);
    if (present.length < most && (!churn || !of || dice < 3))
      return { add: present[present.push(`p${joined++}`) - 1], tags: ["player"] };
    if (churn && dice < 5) return { remove: present.splice(present.indexOf(of), 1)[0] };
    if (dice < 20) return { press: ["fire", "release", "use"][roll(3)], of };
    if (dice < 25 && events.length > 0) return { emit: events[roll(events.length)].name, who: of };
    return { set: { position: [roll(500) - 250, roll(400) - 200, 36], angles: [0, roll(360), 0] }, of };
  };
}

const METRONOME = {
  ...graph(
    { beat: ["every", { seconds: 0.1 }], count: ["set", { variable: "metronome", value: x("metronome + 1") }] },
    "beat > count",
  ),
  name: "metronome",
};

/**
 * Plays a file with up to eight players over a lossy network, with two inputs and five ticks a second. `onQuarter` is
 * called after each quarter of the time. With `restores`, it goes through JSON at that many random moments.
 */
export function longRun(document, seconds, { restores = 0, onQuarter = () => {} } = {}) {
  const variables = [...(document.variables ?? []), { name: "metronome", type: "int" }];
  const program = compile({ ...document, variables, graphs: [...document.graphs, METRONOME] });
  const hash = createHash("sha256");
  let outputs = 0;
  const onOutput = (output) => {
    outputs++;
    hash.update(JSON.stringify(output));
  };
  const ticks = seconds * 5;
  const roll = seededInts("restores");
  const restoreAt = new Set(Array.from({ length: restores }, () => roll(ticks)));
  const nextInput = crowdInputs(document, 8);
  let sandbox = new Sandbox(program, { onOutput });
  sandbox.apply({ network: { latency: 0.05, jitter: 0.03, loss: 0.1 } });
  for (let tick = 1; tick <= ticks; tick++) {
    sandbox.tickTo(tick * 200_000);
    if (tick % 5 < 2) sandbox.apply(nextInput());
    if (restoreAt.has(tick)) sandbox = new Sandbox(program, { onOutput, snapshot: throughJson(sandbox.snapshot()) });
    if (tick % (ticks / 4) === 0) onQuarter(sandbox);
  }
  return { outputs, digest: hash.digest("hex"), beats: sandbox.server.get("metronome") };
}
