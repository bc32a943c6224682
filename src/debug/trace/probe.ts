import type { FlowNode } from "../../compiler/check/flow.ts";
import { compileForRunning } from "../../compiler/running-expression.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import type { Value, ValueType } from "../../runtime/values/types.ts";
import type { Wiring } from "./traced-program.ts";

/** Reads an expression in a running engine, and leaves no mark on it. It throws if the expression faults. */
export type Probe = (engine: Engine, signal: Signal) => Value;

/** Where a probe reads: at a node, for signals like this one. */
export interface ProbePlace {
  readonly wiring: Wiring;
  readonly node: FlowNode;
  readonly engine: Engine;
  readonly signal: Signal;
}

/** Throws a FieldError for a mistake in the text. */
export function compileProbe(text: string, { wiring, node, engine, signal }: ProbePlace, as?: ValueType): Probe {
  const { declarations, behaviourStates } = wiring;
  return unnoticed(compileForRunning(text, { declarations, behaviourStates, node, tables: engine.tables, signal }, as));
}

function unnoticed(read: Probe): Probe {
  return (engine, signal) => {
    const { readContinuous, listVisits } = engine;
    try {
      return read(engine, signal);
    } finally {
      engine.readContinuous = readContinuous;
      engine.listVisits = listVisits;
    }
  };
}
