/** The arguments that a run holds for an event or an action. They go by identity, so that a save outlives an edit. */
import { fromRunning } from "../values/host.ts";
import type { Value } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import type { Signature } from "./program.ts";

export interface HeldArguments {
  /** The identity of the event or the action. Format 1 does not have it. */
  of?: string;
  args: Map<string, Value>;
}

export function holdArguments(
  { name, uid = name, names, uids = names }: Signature,
  args: readonly Value[],
): HeldArguments {
  return { of: uid, args: new Map(uids.map((each, i) => [each, args[i] as Value])) };
}

function heldAt({ names, uids = names, types }: Signature, i: number, { args }: HeldArguments): Value | undefined {
  return fromRunning(types[i]!, args.get(uids[i]!));
}

/** In the order that the signature now has them. One that the node does not give is zero. */
export function heldArguments(engine: Engine, signature: Signature, held: HeldArguments): Value[] {
  return signature.types.map((type, i) => heldAt(signature, i, held) ?? engine.zeroOf(type));
}

/** Why a saved run cannot go on under its node's present signature, if it cannot. */
export function misfitOf({ rows }: ActiveNode, signature: Signature, held: HeldArguments): string | undefined {
  const { name, uid = name, names } = signature;
  if ((held.of ?? uid) !== uid) return `the node now names "${name}"`;
  const given = new Set(rows.map(({ id }) => id));
  const lacking = names.find((each, i) => given.has(each) && heldAt(signature, i, held) === undefined);
  return lacking && `it lacks the argument "${lacking}", which is new or has another type`;
}
