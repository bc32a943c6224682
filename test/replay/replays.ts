import { PreviewReplay } from "../../src/debug/replay/preview-replay.ts";
import { briefText } from "../../src/debug/trace/observed-values.ts";
import { TracedProgram } from "../../src/debug/trace/traced-program.ts";
import { explain } from "../../src/debug/why/why.ts";
import { compile } from "../../src/index.ts";
import { describeOutput, file, graph, player, say, x } from "../runtime/graphs.ts";

export const SECOND = 1e6;

/** So that short recordings are restored from checkpoints too. */
export const MANY_CHECKPOINTS = { checkpointSpacing: 500 };

export const tracedOf = (document, nodes = []) =>
  new TracedProgram(document, compile(document, { trace: true, nodes }));

/** A replay that has been played up to a time, with the player A in it. */
export function replayOf(document, inputs, seconds) {
  const replay = new PreviewReplay(tracedOf(document), [player("A"), ...inputs], MANY_CHECKPOINTS);
  replay.seek(seconds * SECOND);
  return replay;
}

export const logOf = (replay) => replay.journal.log.items().map(describeOutput);

export const sentence = ({ node, self, text, observed = [] }) =>
  [
    self && `${self}'s`,
    node?.document.id,
    text,
    ...observed.map(([label, value]) => `[${label} = ${briefText(value)}]`),
  ]
    .filter(Boolean)
    .join(" ");

/** Why's answer as text. With a player, it leaves out the other players' signals. */
export function answerOf({ journal }, key = "main/tell", only = null, picked = null) {
  const { headline, fired, obstacles } = explain(journal, key, { player: only, alone: only !== null, picked })!;
  return { headline: sentence(headline), chain: fired?.chain.map(sentence), obstacles: obstacles.map(sentence) };
}

export const noise = (at, loudness, who = "A") => ({ at, emit: "noise", args: { loudness }, who });

/** A loud noise lights a fuse, which counts an alarm. */
export function alarm(seconds = 2) {
  return file(
    { variables: { alarms: 0 }, events: { noise: { loudness: "float" } } },
    graph(
      {
        heard: ["on", { event: "noise" }],
        loud: ["branch", { if: x("loudness > 0.5 && alarms < 3") }],
        fuse: ["delay", { seconds }],
        tally: ["set", { variable: "alarms", value: x("alarms + 1") }],
        tell: say("alarm ${alarms}"),
      },
      "heard > loud.true > fuse > tally > tell",
    ),
  );
}
