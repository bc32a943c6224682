/** How a node words its part in the debugger's answers. Each text follows the node's id, as in "door was closed". */
import type { Run } from "../runtime/engine/run.ts";
import { MICROS } from "../runtime/values/time.ts";
import type { ReadoutContext } from "./context.ts";
import type { FieldSpecs, NodeView } from "./node.ts";

/** A signal leaving by an output. */
export interface Firing<Memory = unknown> {
  readonly output: string;
  /** The id of the signal's entity. */
  readonly who: string | null;
  /** What the node is directly in. */
  readonly within: "game" | "level" | "behaviour" | "state";
  /** How long the node had held the signal, such as "2 s". Undefined if it had not. */
  readonly waited: string | undefined;
  /** The memory under the signal's key, and the time, as the signal left. */
  readonly memory: Memory;
  readonly micros: number;
}

/** One key's state at the moment that the debugger shows. It must not be changed. */
export interface ExplainContext<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> extends Omit<
  ReadoutContext<Fields, Memory>,
  "values" | "continuous"
> {
  readonly view: NodeView;
  /** How many runs it has, under all keys. */
  readonly runCount: number;
  /** A `rechecked` condition and its result, such as "“hp < 30” false". The values in it are shown after the text. */
  condition(field: string): string;
}

/** What a run's signal is waiting for. */
export interface Hold {
  /** By default, "is holding a signal". */
  readonly text?: string;
  /** When it will leave, in microseconds, as in `run.due`. */
  readonly due?: number;
  /** It is sure to leave then, unless a signal comes to one of these inputs. Left out, nothing is sure. */
  readonly droppedBy?: readonly string[];
}

export interface Explain<Fields extends FieldSpecs = FieldSpecs, Memory = unknown> {
  /** What it did, or why it refused, in the past tense. Undefined leaves the default, which quotes its summary. */
  fired?(this: void, node: NodeView, firing: Firing<Memory>): string | undefined;
  /**
   * How a run stands towards an output, or with null, towards the event that the node raises. Undefined if the run
   * does not lead there. It is not asked of a source.
   */
  holding?(this: void, node: ExplainContext<Fields, Memory>, run: Run<never>, output: string | null): Hold | undefined;
  /** What it needs before it fires, in the present tense. It is asked of a source, and of a node that kept a signal. */
  waiting?(this: void, node: ExplainContext<Fields, Memory>): string | undefined;
  /**
   * The event that a signal makes it raise, and whether that always happens at once. By default a node raises the event
   * that one of its fields `refers` to, unless it is a source or a waiting node, which hears it.
   */
  raises?(node: NodeView): { readonly event: string; readonly atOnce?: boolean };
  /** It can keep the event that is being handled from later handlers. */
  readonly consumes?: boolean;
}

/** Rounded for reading, but never to a whole number that it is not, and so never to 0. */
export function roundedText(value: number, decimals: number): string {
  const exact = Number(value.toPrecision(15));
  if (Number.isInteger(exact) || !Number.isFinite(exact)) return String(exact);
  let rounded = Number(exact.toFixed(decimals));
  for (let digits = 1; Number.isInteger(rounded); digits++) rounded = Number(exact.toPrecision(digits));
  return String(rounded);
}

export function secondsText(micros: number): string {
  return `${roundedText(micros / MICROS, 2)} s`;
}

/** "A, B and C". Past `most` items it says how many more there are. */
export function listText(items: readonly string[], most = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
