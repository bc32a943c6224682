import type { FlowNode } from "../../compiler/check/flow.ts";
import { Interrupt, messageOf } from "../../runtime/engine/fault.ts";
import type { TraceKind } from "../../runtime/engine/options.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import { type ObservedValue, signalValues } from "../trace/observed-values.ts";
import { compileProbe, type Probe } from "../trace/probe.ts";
import type { TraceRecorder } from "../trace/trace-recorder.ts";
import { keyOf } from "../trace/traced-program.ts";

/** Where to stop. */
export interface Stops {
  /** Conditions by `graph/id`, where "" always stops. */
  readonly breakpoints?: ReadonlyMap<string, string>;
  /** At the end of the next item, or at the next node. */
  readonly next?: "item" | "node";
}

/** A stop in the middle of a turn. The sandbox can then be read, but not run. */
export interface Halt {
  readonly reason: "breakpoint" | "node" | "item" | "overload";
  /** How many arrivals and firings of the turn had been traced. */
  readonly passed: number;
  readonly node?: FlowNode;
  readonly player?: string | null;
  readonly values?: readonly ObservedValue[];
  /** Why a breakpoint's condition could not be read. */
  readonly problem?: string;
}

/** Enough for an endless loop to reach the engine's own limit, and be reported as a game would report it. */
const MOST_WORK_IN_A_TURN = 3_000_000;

/** Watches the trace of one turn, and interrupts it where it should stop. */
export class BreakpointChecker {
  halt: Halt | null = null;
  /** Arrivals and firings, which unlike other traces are the same after a restore. */
  passed = 0;
  work = 0;
  stops: Stops | undefined;
  /** Where this turn has stopped before. */
  private resumed: Halt | null = null;
  private lastNode: FlowNode | undefined;
  private readonly conditions = new WeakMap<FlowNode, { text: string; probe: Probe }>();

  beginTurn(stops: Stops | undefined, resumed: Halt | null): void {
    this.stops = stops?.next || stops?.breakpoints?.size ? stops : undefined;
    this.resumed = resumed;
    this.halt = null;
    this.passed = this.work = 0;
  }

  spend(work: number): void {
    if ((this.work += work) > MOST_WORK_IN_A_TURN)
      this.stop({ reason: "overload", passed: this.passed, node: this.lastNode });
  }

  hear(recorder: TraceRecorder, kind: TraceKind, index: number, signal: Signal): void {
    const { stops, resumed } = this;
    const before = resumed?.passed ?? 0;
    if (kind === "item") {
      const hasRun = this.passed > before || (this.passed === before && resumed !== null && resumed.reason !== "item");
      if (stops?.next === "item" && hasRun) this.stop({ reason: "item", passed: this.passed });
    }
    if (kind !== "arrive" && kind !== "fire") return;
    const node = (this.lastNode = recorder.wiring.nodes[index]!);
    this.passed++;
    this.spend(1);
    // A node is stopped at as a signal reaches it, or if none can, as one leaves it.
    if (!stops || this.passed <= before || (kind === "fire" && node.inputs.size > 0)) return;
    const hit = this.test(stops.breakpoints?.get(keyOf(node)), recorder, node, signal);
    if (!hit && stops.next !== "node") return;
    this.stop({
      reason: hit ? "breakpoint" : "node",
      passed: this.passed,
      node,
      player: recorder.player,
      values: signalValues(signal),
      problem: hit?.problem,
    });
  }

  /** A condition that cannot be read stops too, so that its mistake is seen. */
  private test(
    text: string | undefined,
    recorder: TraceRecorder,
    node: FlowNode,
    signal: Signal,
  ): { problem?: string } | null {
    if (text === undefined) return null;
    if (text.trim() === "") return {};
    try {
      if (this.conditions.get(node)?.text !== text)
        this.conditions.set(node, { text, probe: compileProbe(text, recorder.place(node, signal), "bool") });
      return this.conditions.get(node)!.probe(recorder.engine, signal) ? {} : null;
    } catch (thrown) {
      return { problem: messageOf(thrown) };
    }
  }

  private stop(halt: Halt): never {
    this.halt = halt;
    throw new Interrupt();
  }
}
