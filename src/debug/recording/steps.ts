/**
 * What a recording holds. It is a row of segments, each a state and the steps that follow from it. A step is one input
 * that the game made while the graph was not running, with all that passed between them until the call returned.
 */
import type { Output } from "../../runtime/engine/options.ts";
import { checksumOf } from "../../runtime/engine/snapshot-format.ts";
import type { Method } from "./methods.ts";
import { MOVE_CODES, type Moves } from "./moves.ts";

/** The first byte of each thing in a block, other than a move. A BATCH, REPLY or ASIDE holds inputs, up to its END. */
export const CODE = {
  tick: MOVE_CODES,
  call: MOVE_CODES + 1,
  batch: MOVE_CODES + 2,
  reply: MOVE_CODES + 3,
  aside: MOVE_CODES + 4,
  end: MOVE_CODES + 5,
  /** The last input threw. A tick of the game's has run all the same, since a wrong one is not written. */
  refused: MOVE_CODES + 6,
  /** The game's code of the reply that is open threw. */
  threw: MOVE_CODES + 7,
  answer: MOVE_CODES + 8,
  answerThrew: MOVE_CODES + 9,
  output: MOVE_CODES + 10,
} as const;

export type Input = (
  | { readonly kind: "tick"; readonly micros: number }
  | Moves
  | { readonly kind: "batch"; readonly inputs: Input[] }
  | { readonly kind: "call"; readonly method: Method; readonly args: readonly unknown[] }
) & { wasRefused?: boolean };

/**
 * What the game did when the graph called it: in an action, for an output, for a cancelled call or once idle. It is known by a hash
 * of that call, and by how many such calls the step had made before, so an edited graph finds it too.
 */
export interface Reply {
  readonly key: number;
  readonly nth: number;
  readonly inputs: Input[];
  thrown?: string;
}

/** The key of a reply to `whenIdle`. */
export const IDLE_KEY = 0;

/** Inputs from the game's own triggers and hooks, which no snapshot holds. They are known only by their time. */
export interface Aside {
  readonly micros: number;
  readonly inputs: Input[];
}

/** It stands until the same question has another. */
export interface Answer {
  readonly step: number;
  /** How many times the step had asked this question before. */
  readonly nth: number;
  /** The message, if the game threw. */
  readonly value: unknown;
  readonly threw: boolean;
}

export interface OutputDigest {
  readonly label: string;
  readonly hash: number;
}

export interface Step {
  readonly input: Input;
  replies?: Reply[];
  asides?: Aside[];
  outputs?: OutputDigest[];
}

/** A segment's state, or some of its steps. */
export interface Block {
  /** The number of its first step, counted from when recording began. A state has no steps. */
  readonly firstStep: number;
  readonly steps: number;
  /** The game time at its end. */
  readonly micros: number;
  /** For a state: the game had just moved to an edited graph, so it does not follow from the steps before. */
  readonly isReload: boolean;
  readonly bytes: Uint8Array;
}

/** About what a block takes in memory beyond its bytes. */
export const BLOCK_OVERHEAD = 384;

const LONGEST_LABEL = 80;

/** Warnings are about a save or a connection, which a replay does not share with the game, so they have none. */
export function digestOf(output: Output): OutputDigest | undefined {
  const { kind, name, text, node, id } = output as Output & Partial<Record<"name" | "text" | "node" | "id", string>>;
  if (kind === "warning") return undefined;
  return { label: `${kind} ${name ?? text ?? node ?? id ?? ""}`.slice(0, LONGEST_LABEL).trim(), hash: hashKey(output) };
}

/** Fits the small integers of every engine, which are the quickest keys of a Map. */
export function hashKey(json: unknown): number {
  return checksumOf(json) >> 2;
}

/** The last member that passes a test, where all that do come first. If none does, the first. */
export function lastThat<Member>(list: readonly Member[], passes: (member: Member) => boolean): Member {
  let [low, high] = [0, list.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(list[middle]!)) low = middle;
    else high = middle - 1;
  }
  return list[low]!;
}

/** Counts how often each key has come up in one step. */
export class KeyCounts extends Map<number, number> {
  /** How often it came up before this. */
  next(key: number): number {
    const before = this.get(key) ?? 0;
    this.set(key, before + 1);
    return before;
  }

  reset(): void {
    if (this.size > 0) this.clear();
  }
}
