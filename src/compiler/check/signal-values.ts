import { ALREADY_REPORTED, FieldError, type Place } from "../../document/diagnostics.ts";
import { own } from "../../runtime/values/types.ts";
import { typeName } from "../expression/convert.ts";
import type { Typed } from "../expression/environment.ts";
import type { FlowNode, Port } from "./flow.ts";
import { suppliedType } from "./origins.ts";
import { type SideCheck, suppliedNames } from "./side-check.ts";

export interface SignalRead {
  /** Where the signal is. Undefined for a formula that nothing reads. */
  readonly at: Port | undefined;
  /** The node whose field holds the name. */
  readonly owner: FlowNode;
  readonly place: () => Place;
  readonly name: string;
  /** Only this node's outputs count. */
  readonly from?: FlowNode;
}

/** A value on the signal, or undefined if a bare name is not one here. Throws if only some paths supply it. */
export function readSignalValue(side: SideCheck, read: SignalRead): Typed | undefined {
  const { at, owner, name, from } = read;
  const candidates = owner.scope.suppliers.get(name);
  if (!candidates) return undefined;
  const origins = at && side.origins.find(at, owner.scope, name, from);
  const reaching = origins?.suppliers ?? [];
  if (reaching.length === 0 && !from && side.declarations.variables.has(name)) return undefined;
  // While a graph is being built, no signal may get here yet. Any supplier then does for the type.
  const suppliers =
    reaching.length > 0
      ? reaching
      : from
        ? [...from.outputs.values()].filter(({ spec }) => own(spec.adds, name))
        : candidates.slice(0, 1);
  if (origins?.lacking)
    throw owner.scope.broken.size > 0 && reaching.length === 0
      ? ALREADY_REPORTED
      : notOnEveryPath(read, origins.lacking, suppliers[0]!);

  const first = suppliers.find((supplier) => suppliedType(supplier, name));
  if (!first) throw side.reporter.failed ? ALREADY_REPORTED : neverFirstGiven(read, suppliers[0]!);
  const type = suppliedType(first, name)!;
  const { constants } = side;
  const self = constants.mark(owner.index);
  if (suppliers.length > 1) {
    side.deferred.push(() => checkOneType(side, read, first, suppliers));
    const shapes = constants.mark(suppliers.map((supplier) => side.layerShapeOf(supplier)));
    return { type, code: `latest(m,s,${shapes},${constants.mark(name)},${self})` };
  }
  const shape = constants.mark(side.layerShapeOf(first));
  const part = name === "who" ? "who" : `values[${suppliedNames(first).indexOf(name)}]`;
  return { type, code: `(s.shape===S[${shape}]?s:layer(s,S[${shape}],${self})).${part}` };
}

function labelOf({ name, from }: SignalRead): string {
  return from ? `"${from.document.id}.${name}"` : `"${name}"`;
}

function nodeOf({ node }: Port): string {
  return `"${node.document.id}"`;
}

function notOnEveryPath(read: SignalRead, lacking: Port, supplier: Port): FieldError {
  const reader = read.at!.node === read.owner ? "here" : nodeOf(read.at!);
  const message = `A signal from ${nodeOf(lacking)} can reach ${reader} without ${labelOf(read)}.`;
  return new FieldError(
    "missing-value",
    message,
    `Lead every path through ${nodeOf(supplier)}, or keep the value in a variable.`,
  );
}

function neverFirstGiven(read: SignalRead, supplier: Port): FieldError {
  return new FieldError(
    "missing-value",
    `No signal brings a first ${labelOf(read)} here.`,
    `Wire this after ${nodeOf(supplier)}, or give it a value earlier with a Let.`,
  );
}

function checkOneType({ reporter }: SideCheck, read: SignalRead, first: Port, suppliers: readonly Port[]): void {
  const type = suppliedType(first, read.name)!;
  const other = suppliers.find((supplier) => (suppliedType(supplier, read.name) ?? type) !== type);
  if (!other) return;
  const message = `${labelOf(read)} is ${typeName(type)} from ${nodeOf(first)}, but ${typeName(suppliedType(other, read.name)!)} from ${nodeOf(other)}.`;
  reporter.error(
    read.place(),
    "mixed-value",
    message,
    "Give it one type on every path. In an expression, 0.0 is a float.",
  );
}
