import { create } from "zustand";
import type { Picked } from "../../debug/trace/copies.ts";

/** What one node shows of the running preview. The object is replaced only when something in it changes. */
export interface LiveNode {
  /** A line for each key that has a status, such as "A: 1.5 s". */
  readonly status: readonly string[];
  /** The last value of each field, row and data output, as text. */
  readonly values: ReadonlyMap<string, string>;
  /** The outputs that a signal has just left by. Their wires are lit. */
  readonly lit: ReadonlySet<string>;
  /** It is a State that is active: in the copy that is shown, or with none picked, in any. */
  readonly isActive: boolean;
  /** Its latest fault. */
  readonly fault?: string;
}

/** What the debugger tells the canvas. Nodes are keyed by `graph/id`. */
interface LiveState {
  readonly nodes: ReadonlyMap<string, LiveNode>;
  /** Each breakpoint's condition, or "" for one that always stops. */
  readonly breakpoints: ReadonlyMap<string, string>;
  /** The node at which the debugger has stopped, part-way along a chain. */
  readonly stoppedAt: string | null;
  /** The entity whose copies of behaviours are shown, and stopped in. */
  readonly picked: Picked | null;
  /** The id of the last entity that was chosen, whether or not it runs a behaviour. A running game outlines it. */
  readonly selectedEntity: string | null;
}

export const useLive = create<LiveState>(() => ({
  nodes: new Map(),
  breakpoints: new Map(),
  stoppedAt: null,
  picked: null,
  selectedEntity: null,
}));

/** Where playing and stepping should stop. */
export function currentStops(): Pick<LiveState, "breakpoints" | "picked"> {
  const { breakpoints, picked } = useLive.getState();
  return { breakpoints, picked };
}

/** Sets a breakpoint's condition, or with undefined removes the breakpoint. */
export function setBreakpoint(node: string, condition: string | undefined): void {
  const breakpoints = new Map(useLive.getState().breakpoints);
  if (condition === undefined) breakpoints.delete(node);
  else breakpoints.set(node, condition);
  useLive.setState({ breakpoints });
}

export function toggleBreakpoint(node: string): void {
  setBreakpoint(node, useLive.getState().breakpoints.has(node) ? undefined : "");
}
