import { Player } from "../../src/debug/recording/player.ts";
import { readRecording } from "../../src/debug/recording/recording.ts";

export const withoutWarnings = (outputs) => outputs.filter(({ kind }) => kind !== "warning");

/** Plays to the end. `differences` has all that the player reported, with the time of its step. */
export function replay(fileOrRecording, program, { from, each }: { from?; each? } = {}) {
  const recording = fileOrRecording instanceof Uint8Array ? readRecording(fileOrRecording) : fileOrRecording;
  const outputs = [];
  const differences = [];
  const listeners = { onOutput: (output) => outputs.push(output), onTrace() {} };
  let player = new Player(recording, program, listeners, from);
  for (let next = player.peek(); next; next = player.peek()) {
    for (const [kind, found] of Object.entries(player.play()))
      for (const what of found) differences.push({ at: next.micros / 1e6, [kind]: what });
    const saved = each?.(player);
    if (saved) player = new Player(recording, program, listeners, saved);
  }
  return { outputs: withoutWarnings(outputs), differences, runtime: player.runtime, recording };
}
