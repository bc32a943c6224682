import { type FlowNode, isWhole, keyOf } from "../../compiler/check/flow.ts";
import { Interrupt, messageOf } from "../../runtime/engine/fault.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { isLeftOut, type Picked, pickOf } from "../trace/copies.ts";
import { type ObservedValue, signalValues } from "../trace/observed-values.ts";
import { compileProbe, type Probe } from "../trace/probe.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";

/** Where to stop. */
export interface Stops {
  /** Conditions by `graph/id`, where "" always stops. */
  readonly breakpoints?: ReadonlyMap<string, string>;
  /** In this entity's behaviours, only its own copies stop. */
  readonly picked?: Picked | null;
  /** At the end of the next item, or at the next node. */
  readonly next?: "item" | "node";
  /** Where an earlier version of the program stopped. If its node is gone, after as many passes as it had made. */
  readonly again?: Halt;
}

/** A stop in the middle of a tick or an input. The sandbox can then be read, but not run. */
export interface Halt {
  readonly reason: "breakpoint" | "node" | "item" | "overload";
  /** How many passes this tick or input had made. */
  readonly passed: number;
  /** How many times it had come to this node, or how many items it had finished. */
  readonly count: number;
  readonly node?: FlowNode;
  readonly player?: string | null;
  /** In a behaviour: the entity whose copy it is. */
  readonly self?: Picked;
  readonly values?: readonly ObservedValue[];
  /** The node is a handler whose `if` has turned the event down. */
  readonly isFiltered?: boolean;
  /** Why a breakpoint's condition could not be read. */
  readonly problem?: string;
}

/** A signal reaching a node, leaving it, or being turned down by its filter. A restore changes none of these. */
export type Pass = "arrive" | "fire" | "filter";

/** Enough for an endless loop to reach the engine's own limit, and be reported as a game would report it. */
const MOST_WORK_AT_ONCE = 3_000_000;

/** Watches the trace of one tick or input, and interrupts it where it should stop. */
export class BreakpointChecker {
  halt: Halt | null = null;
  passed = 0;
  work = 0;
  private stops: Stops | undefined;
  /** Where this tick or input has stopped before. */
  private resumed: Halt | null = null;
  private lastNode: FlowNode | undefined;
  /** The items that have made any pass, and `passed` as the last of them ended. */
  private items = 0;
  private passedByLastItem = 0;
  private readonly visits = new Map<FlowNode, number>();
  private readonly conditions = new WeakMap<FlowNode, { text: string; probe: Probe }>();

  begin(stops: Stops | undefined, resumed: Halt | null): void {
    this.stops = stops?.next || stops?.again || stops?.breakpoints?.size ? stops : undefined;
    this.resumed = resumed;
    this.halt = null;
    this.passed = this.work = this.items = this.passedByLastItem = 0;
    if (this.visits.size > 0) this.visits.clear();
  }

  spend(work: number): void {
    if ((this.work += work) > MOST_WORK_AT_ONCE)
      this.stop({ reason: "overload", passed: this.passed, count: 0, node: this.lastNode });
  }

  /** Call as each item begins. */
  endItem(): void {
    const { stops, resumed, passed } = this;
    if (!stops || passed === this.passedByLastItem) return;
    this.passedByLastItem = passed;
    const count = ++this.items;
    const isNew = resumed?.reason === "item" ? count > resumed.count : passed >= (resumed?.passed ?? 0);
    if (stops.again ? stops.again.reason === "item" && count === stops.again.count : stops.next === "item" && isNew)
      this.stop({ reason: "item", passed, count });
  }

  pass(recorder: TraceRecorder, pass: Pass, index: number, signal: Signal): void {
    const { stops } = this;
    const node = recorder.wiring.nodes[index]!;
    if (!isWhole(node)) this.lastNode = node;
    const passed = ++this.passed;
    this.spend(1);
    // A node is stopped at as a signal reaches it, or if none can, as one leaves it or is turned down.
    if (!stops || (pass === "fire" && node.inputs.size > 0)) return;
    const count = (this.visits.get(node) ?? 0) + 1;
    this.visits.set(node, count);
    if (passed <= (this.resumed?.passed ?? 0)) return;
    const found = this.reasonToStop(stops, recorder, node, signal);
    if (!found) return;
    const values = signalValues(signal);
    const { self } = recorder.engine.instanceOf(index);
    this.stop({
      ...found,
      passed,
      count,
      node,
      player: recorder.player,
      ...(self && { self: pickOf(self) }),
      values,
      isFiltered: pass === "filter",
    });
  }

  private reasonToStop(
    { breakpoints, picked = null, next, again }: Stops,
    recorder: TraceRecorder,
    node: FlowNode,
    signal: Signal,
  ): Pick<Halt, "reason" | "problem"> | undefined {
    if (again) {
      const isThere = again.node
        ? again.node === node && again.count === this.visits.get(node)
        : again.passed === this.passed;
      return isThere && (again.reason === "breakpoint" || again.reason === "node")
        ? { reason: again.reason }
        : undefined;
    }
    if (isLeftOut(picked, recorder.engine.instanceOf(node.index))) return undefined;
    const condition = breakpoints?.get(keyOf(node));
    try {
      if (condition !== undefined && this.holds(condition, recorder, node, signal)) return { reason: "breakpoint" };
    } catch (thrown) {
      // A condition that cannot be read stops too, so that its mistake is seen.
      return { reason: "breakpoint", problem: messageOf(thrown) };
    }
    return next === "node" ? { reason: "node" } : undefined;
  }

  private holds(text: string, recorder: TraceRecorder, node: FlowNode, signal: Signal): boolean {
    if (text.trim() === "") return true;
    if (this.conditions.get(node)?.text !== text)
      this.conditions.set(node, { text, probe: compileProbe(text, recorder.place(node, signal), "bool") });
    return this.conditions.get(node)!.probe(recorder.engine, signal) === true;
  }

  private stop(halt: Halt): never {
    this.halt = halt;
    throw new Interrupt();
  }
}
