/** A scenario whose beginning and inputs are a recording, which it holds as base64. */
import { secondsText } from "../../definition/explain.ts";
import type { Scenario } from "../../document/schema.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import type { Program } from "../../runtime/engine/program.ts";
import { packBytes, unpackBytes } from "../../runtime/net/bytes.ts";
import { MICROS, toMicros } from "../../runtime/values/time.ts";
import { runScenario, ScenarioError, type ScenarioOptions } from "../../sandbox/scenario.ts";
import { damaged, packFile, unpackBlock } from "../recording/file.ts";
import { Player } from "../recording/player.ts";
import { record } from "../recording/recorder.ts";
import { readRecording, type Recording, type SavedPlayer } from "../recording/recording.ts";
import type { Block } from "../recording/steps.ts";
import { questionText } from "./comparison.ts";
import type { RecordingReplay } from "./recording-replay.ts";

/** Before it is deflated. A graph file must stay quick to save and to compare. */
export const MOST_TEST_BYTES = 2 * 2 ** 20;

/** Throws the cause if it cannot be read. */
export function recordingOf({ recording }: Pick<Scenario, "recording">): Recording {
  let bytes: string;
  try {
    bytes = atob(recording!);
  } catch {
    throw damaged("it is not base64");
  }
  return readRecording(unpackBytes(bytes));
}

/** Runs a scenario of either kind. A recorded one keeps the game's own ticks, whatever `fps` is. */
export function playScenario(program: Program, scenario: Scenario, options: ScenarioOptions): void {
  if (scenario.recording === undefined) return runScenario(program, scenario, options);
  try {
    playRecorded(program, scenario, options);
  } catch (thrown) {
    throw new ScenarioError(`Scenario "${scenario.name}": ${messageOf(thrown)}`);
  }
}

function playRecorded(
  program: Program,
  scenario: Scenario,
  { onOutput, restoreEvery = Infinity }: ScenarioOptions,
): void {
  if (scenario.inputs?.length) throw new Error('It has a "recording", so it cannot have "inputs" too.');
  const recording = recordingOf(scenario);
  if (recording.truncated) throw new Error("Its recording has been cut short.");
  const open = (saved?: SavedPlayer): Player => new Player(recording, program, { onOutput }, saved);
  let player = open();
  let restoredAt = recording.start;
  for (let next = player.peek(); next && next.micros <= toMicros(scenario.until); next = player.peek()) {
    const { refusals, unasked } = player.play();
    const time = `At ${secondsText(next.micros)}`;
    if (refusals.length > 0) throw new Error(`${time}, an input no longer fits. ${refusals[0]}`);
    if (unasked.length > 0)
      throw new Error(`${time}, the graph asks ${questionText(unasked[0]!)}, and it has no answer.`);
    if (next.micros - restoredAt < restoreEvery * MICROS) continue;
    player = open(player.save());
    restoredAt = next.micros;
  }
}

/** Records a player up to a step, or to the next hot reload. */
function recordUpTo(player: Player, endStep: number): Block[] {
  const recorder = record(player.runtime, { seconds: Infinity });
  do {
    const { micros } = player.peek()!;
    const [refusal] = player.play().refusals;
    if (refusal !== undefined) throw new Error(`An input at ${secondsText(micros)} no longer fits. ${refusal}`);
  } while (player.step < endStep && !player.peek()!.isReload);
  recorder.stop();
  return recorder.blocksFrom(0).blocks.map(unpackBlock);
}

/** The stretch from a time up to the replay's moment. It is recorded afresh, to begin with this graph's own state. */
export function stretchToScenario(replay: RecordingReplay, from: number, name: string): Scenario {
  const { source, traced, checkpoints, reached } = replay;
  if (from >= replay.micros) throw new Error("It would be empty. Go to the moment at which it should end.");
  if (source.recording.bytesBetween(from, replay.micros) > MOST_TEST_BYTES)
    throw new RangeError(`A test can hold ${MOST_TEST_BYTES / 2 ** 20} MB of a recording. Start it later.`);
  const checkpoint = from > replay.start ? checkpoints.latestBy({ micros: from, inputs: Infinity }) : undefined;
  const saved = checkpoint && (JSON.parse(checkpoint.state.player) as SavedPlayer);
  const player = new Player(source.recording, traced.program, {}, saved);
  while (from > replay.start && player.peek()!.micros <= from) player.play();
  const blocks: Block[] = [];
  while (player.step < reached.inputs) {
    player.reload();
    const last = blocks.at(-1);
    const stepsBefore = last ? last.firstStep + last.steps : 0;
    for (const [i, block] of recordUpTo(player, reached.inputs).entries())
      blocks.push({ ...block, firstStep: stepsBefore + block.firstStep, isReload: i === 0 && last !== undefined });
  }
  return { name, until: replay.micros / MICROS, recording: btoa(packBytes(packFile(blocks))) };
}
