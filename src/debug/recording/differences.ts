import type { Output } from "../../runtime/engine/options.ts";
import { digestOf, KeyCounts, type OutputDigest } from "./steps.ts";

export interface Differences {
  /** The outputs that the game did not have there. */
  readonly added: Output[];
  /** The labels of the game's outputs that are gone, such as "action openDoor". */
  readonly missing: string[];
}

/** Those of `some` that `others` has no match for. */
function unmatched(some: readonly OutputDigest[], others: readonly OutputDigest[]): OutputDigest[] {
  const [available, used] = [new KeyCounts(), new KeyCounts()];
  for (const { hash } of others) available.next(hash);
  return some.filter(({ hash }) => used.next(hash) >= (available.get(hash) ?? 0));
}

/** Compares the outputs of one step with the game's. If only their order differs, it gives the first that is out of place. */
export function differences(recorded: readonly OutputDigest[], outputs: readonly Output[]): Differences {
  const played = outputs.map((output) => ({ ...digestOf(output)!, output }));
  const first = played.findIndex(({ hash }, i) => hash !== recorded[i]?.hash);
  if (first < 0) return { added: [], missing: recorded.slice(played.length).map(({ label }) => label) };
  const added = unmatched(played, recorded) as typeof played;
  const missing = unmatched(recorded, played);
  if (added.length + missing.length === 0) return { added: [outputs[first]!], missing: [recorded[first]!.label] };
  return { added: added.map(({ output }) => output), missing: missing.map(({ label }) => label) };
}
