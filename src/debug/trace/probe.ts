import { keyCode, keyField } from "../../compiler/check/field-environment.ts";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { checkExpression } from "../../compiler/expression/check.ts";
import { convert } from "../../compiler/expression/convert.ts";
import type { Environment, Typed } from "../../compiler/expression/environment.ts";
import { parseExpression } from "../../compiler/expression/parse.ts";
import type { Declarations } from "../../document/declarations.ts";
import { FieldError } from "../../document/diagnostics.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Signal } from "../../runtime/engine/signal.ts";
import * as operations from "../../runtime/operations.ts";
import { type HostValue, own, type Value, type ValueType } from "../../runtime/values/types.ts";
import { sourceOf } from "./traced-program.ts";

/** Reads an expression in a running engine, and leaves no mark on it. It throws if the expression faults. */
export type Probe = (engine: Engine, signal: Signal) => Value;

/** The latest part of a signal that holds a name, from one node or from any. */
function layerWith(signal: Signal | null, name: string, from = NONE): Signal | null {
  while (signal && !(signal.shape?.names.includes(name) && (from === NONE || signal.shape.node === from)))
    signal = signal.before;
  return signal;
}

function carried(signal: Signal, name: string, from: number): Value {
  const layer = layerWith(signal, name, from);
  if (!layer) throw new Error(`This signal has no "${name}".`);
  return layer.values[layer.shape!.names.indexOf(name)]!;
}

/** Takes the types of signal values from a signal that has really come, where the compiler must work them out. */
class ProbeEnvironment implements Environment {
  readonly constants: HostValue[] = [];

  constructor(
    readonly declarations: Declarations,
    private readonly node: FlowNode,
    private readonly engine: Engine,
    private readonly sample: Signal,
  ) {}

  self(): string {
    return String(NONE);
  }

  constant(value: HostValue): string {
    return `K[${this.constants.push(value) - 1}]`;
  }

  name(name: string): Typed {
    if (name === "who") return { type: "entity", code: "s.who", isWho: true };
    const onSignal = this.signalValue(name, NONE);
    if (onSignal) return onSignal;
    const variable = this.declarations.variables.get(name);
    if (variable?.slot === NONE) return { type: variable.type, code: `m.read(${variable.index})` };
    throw new FieldError("unknown-name", `There is no variable or signal value "${name}" here.`);
  }

  nodeValue(id: string, output: string): Typed | undefined {
    const other = this.node.scope.nodes.get(id);
    if (!other?.shape.values.has(output)) return undefined;
    if (other.type.role === "formula") throw new FieldError("unknown-name", `"${id}" is a formula. Write it out here.`);
    const readout = own(other.type.readouts, output);
    if (!readout) return this.signalValue(output, other.index);
    const key = keyField(other);
    const values = (readout.reads ?? []).map((name) => `[${this.constant(name)}]:${this.field(other, name)?.code}`);
    const position = this.engine.nodes.findIndex(({ index }) => index === other.index);
    return {
      type: readout.type,
      code: `m.nodes[${position}].readout(${this.constant(output)},${keyCode(key === undefined ? undefined : this.field(other, key))},{${values.join(",")}})`,
    };
  }

  reads(): void {}

  rollDice(): void {
    throw new FieldError("random-refused", "Rolling dice here would change the run.");
  }

  private field(node: FlowNode, name: string): Typed | undefined {
    const text = sourceOf(node, name);
    if (text !== undefined) return checkExpression(parseExpression(text), this);
    const literal = node.view.literal(name);
    return literal === undefined ? undefined : { type: "float", code: this.constant(literal) };
  }

  private signalValue(name: string, from: number): Typed | undefined {
    const shape = layerWith(this.sample, name, from)?.shape;
    if (!shape) return undefined;
    return { type: shape.types[shape.names.indexOf(name)]!, code: `carried(s,${this.constant(name)},${from})` };
  }
}

/** Where a probe reads: at a node, for signals like this one. */
export interface ProbePlace {
  readonly declarations: Declarations;
  readonly node: FlowNode;
  readonly engine: Engine;
  readonly signal: Signal;
}

/** Throws a FieldError for a mistake in the text. */
export function compileProbe(text: string, { declarations, node, engine, signal }: ProbePlace, as?: ValueType): Probe {
  const environment = new ProbeEnvironment(declarations, node, engine, signal);
  const typed = checkExpression(parseExpression(text), environment);
  const { code } = as ? convert(typed, as, environment) : typed;
  const scope = { ...operations, carried, K: environment.constants };
  // oxlint-disable-next-line typescript/no-implied-eval
  const create = new Function(...Object.keys(scope), `"use strict";return (m,s)=>{let u;return ${code}}`) as (
    ...used: unknown[]
  ) => Probe;
  return unnoticed(create(...Object.values(scope)));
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
