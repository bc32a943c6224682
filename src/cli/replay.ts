import { readFileSync, statSync } from "node:fs";
import { compile, type CompileOptions } from "../api/compile.ts";
import { causeOf } from "../build/graph-file.ts";
import { openProject, withBundle } from "../build/project-files.ts";
import { keyOf } from "../compiler/check/flow.ts";
import { checkFileSize } from "../debug/recording/file.ts";
import { readRecording, type Recording } from "../debug/recording/recording.ts";
import { changeWords, kindOfChange, reloadText, unaskedText } from "../debug/replay/comparison.ts";
import { RecordingReplay } from "../debug/replay/recording-replay.ts";
import { RecordingSource } from "../debug/replay/recording-source.ts";
import { pickOf } from "../debug/trace/copies.ts";
import { TracedProgram } from "../debug/trace/traced-program.ts";
import { explanationLines, sentenceText } from "../debug/why/plain-text.ts";
import { explain, type Explanation } from "../debug/why/why.ts";
import type { Sentence } from "../debug/why/words.ts";
import { secondsText } from "../definition/explain.ts";
import { notAmong } from "../document/spelling.ts";
import type { Program } from "../runtime/engine/program.ts";
import { MICROS, toMicros } from "../runtime/values/time.ts";
import { attempt, oneProject } from "./shared/each-project.ts";
import { Failure, UsageError } from "./shared/failure.ts";
import { printOutputs } from "./shared/print-outputs.ts";
import { counted, plain, print, printError } from "./shared/terminal.ts";

export interface ReplayOptions extends CompileOptions {
  json?: boolean;
  /** A node, as `graph/id`. */
  why?: string;
  /** The entity whose copy of a behaviour `why` is about. */
  of?: string;
  /** The game time at which to stop. */
  at?: number;
}

const MOST_CHANGES_LISTED = 10;

/** The outputs or the answer go to stdout, and all that is said about the replay to stderr. */
export async function replayFile(file: string, path: string, options: ReplayOptions): Promise<void> {
  const { nodes, json, why, of, at } = options;
  if (of !== undefined && why === undefined)
    throw new UsageError("--of says whose copy --why is about, so it needs --why.");
  const recording = readRecordingFile(file);
  const { start, end } = recording;
  const until = at === undefined ? Infinity : toMicros(at);
  if (at !== undefined && (until < start || until > end))
    throw new UsageError(`--at must be within the recording, from ${start / MICROS} to ${end / MICROS} seconds.`);
  const location = await oneProject(path);
  await attempt(location, async () => {
    const project = await openProject(location);
    const program = withBundle(project, (bundle) => compile(bundle, { nodes, trace: why !== undefined }));
    if (recording.truncated) say(`This recording was cut short. It plays as far as ${secondsText(end)}.`);
    if (why !== undefined) return answerWhy(new TracedProgram(project.bundle, program), recording, until, options);
    if (!playAndCompare(program, recording, until, json)) process.exitCode = 1;
  });
}

function say(line: string): void {
  printError(plain(line));
}

function readRecordingFile(file: string): Recording {
  try {
    checkFileSize(statSync(file).size);
    return readRecording(readFileSync(file));
  } catch (thrown) {
    throw new Failure(`Cannot read ${file}: ${causeOf(thrown)}`);
  }
}

/** Returns whether it went as in the game. */
function playAndCompare(program: Program, recording: Recording, until: number, json: boolean | undefined): boolean {
  const source = new RecordingSource(recording);
  let skipped = 0;
  let firstSkipped = "";
  const outputs = printOutputs(json, (onOutput) => {
    const player = source.open(program, { onOutput });
    for (let next = player.after(); next && next.micros <= until; next = player.after()) {
      if (next.isReload) player.reload();
      const refusal = player.perform(next);
      if (refusal !== undefined && skipped++ === 0) firstSkipped = `at ${secondsText(next.micros)}: ${refusal}`;
    }
  });
  const comparison = source.comparisonWith(program);
  const { first, changes, unasked, reload } = comparison;
  if (reload) say(reloadText(reload));
  if (skipped > 0)
    say(`Skipped ${counted(skipped, "input")} that this graph does not take. The first is ${firstSkipped}`);
  for (const question of unasked.values()) say(`At ${secondsText(question.micros)}: ${unaskedText(question)}`);
  if (first) say(`The outputs first differ from the game's at ${secondsText(first.micros)}.`);
  else say(`${counted(outputs, "output")}, the same as the game's${reload ? " since that edit" : ""}.`);
  for (const change of [...changes.values()].slice(0, MOST_CHANGES_LISTED))
    say(`${secondsText(change.micros).padStart(11)}  ${kindOfChange(change).padEnd(8)} ${changeWords(change)}`);
  if (changes.size > MOST_CHANGES_LISTED) say("And others later.");
  return !first && skipped + unasked.size === 0;
}

function answerWhy(traced: TracedProgram, recording: Recording, until: number, { why, of, json }: ReplayOptions): void {
  const keys = [...traced.server.uses.keys(), ...traced.client.uses.keys()];
  if (!keys.includes(why!)) {
    const alike = keys.filter((key) => key.endsWith(`/${why}`));
    const { fix } = notAmong({ kind: "node", name: why! }, alike.length > 0 ? alike : keys);
    throw new UsageError(`There is no node "${why}". Write it as GRAPH/ID. ${fix ?? ""}`);
  }
  const replay = new RecordingReplay(traced, recording, "", { checkpointSpacing: Infinity });
  replay.seek(until);
  const entity = of === undefined ? undefined : replay.game.server.engine.world.entities.get(of);
  if (of !== undefined && !entity) throw new UsageError(`There is no entity "${of}" at ${secondsText(replay.micros)}.`);
  const ask = (): Explanation | undefined => explain(replay.journal, why!, { picked: entity && pickOf(entity) });
  // In a crowd, the past of the copy in question is kept only on a second playing.
  const self = of ?? ask()?.headline.self;
  if (self !== undefined && replay.follow(self)) replay.seek(until);
  if (replay.halt) throw new Failure(`The tick at ${secondsText(replay.micros)} has too much to do. Ask before it.`);
  const explanation = ask();
  if (!explanation) throw new Failure(`${why} is in a client graph, and this recording is of a server.`);
  const { first } = replay.comparison;
  if (first) say(`This graph's outputs differ from the game's from ${secondsText(first.micros)} on.`);
  if (json) print(JSON.stringify({ at: replay.micros / MICROS, ...explanationJson(explanation) }));
  else for (const line of explanationLines(explanation)) print(plain(line));
}

function sentenceJson(sentence: Sentence): object {
  const { node, self, micros } = sentence;
  const at = micros === undefined ? undefined : micros / MICROS;
  return { at, node: node ? keyOf(node) : undefined, self, text: sentenceText(sentence) };
}

function explanationJson({ headline, fired, obstacles }: Explanation): object {
  return {
    answer: sentenceText(headline),
    fired: fired?.chain.map(sentenceJson) ?? null,
    obstacles: obstacles.map((each) => ({
      kind: each.kind,
      ...sentenceJson(each),
      chain: each.chain.map(sentenceJson),
    })),
  };
}
