import { ALREADY_REPORTED, FieldError, type Place } from "../../document/diagnostics.ts";
import { own } from "../../runtime/values/types.ts";
import { typeName } from "../expression/convert.ts";
import type { Typed, ValueOrigin } from "../expression/environment.ts";
import type { FlowNode, Port } from "./flow.ts";
import { type Origins, suppliedType } from "./origins.ts";
import { type SideCheck, suppliedNames } from "./side-check.ts";

export interface SignalRead {
  /** Where the signal is. Undefined for a formula that nothing reads. */
  readonly at: Port | undefined;
  /** The node whose field holds the name. */
  readonly owner: FlowNode;
  readonly name: string;
  /** Only this node's outputs count. */
  readonly from?: FlowNode;
}

/** The outputs that a name on the signal can come from, or undefined if a bare name is not a signal value here. */
export function suppliersFor(side: SideCheck, { at, owner, name, from }: SignalRead): Origins | undefined {
  const candidates = owner.scope.suppliers.get(name);
  if (!candidates) return undefined;
  const origins = at && side.origins.find(at, owner.scope, name, from);
  if (origins?.suppliers.length) return origins;
  if (!from && owner.scope.declarations.variables.has(name)) return undefined;
  // While a graph is being built, no signal may get here yet. Any supplier then does.
  const suppliers = from ? [...from.outputs.values()].filter(({ spec }) => own(spec.adds, name)) : candidates;
  return { suppliers, lacking: origins?.lacking, isGuess: true };
}

/** A value on the signal, or undefined if a bare name is not one here. Throws if only some paths supply it. */
export function readSignalValue(
  reader: { readonly side: SideCheck; readsSignalValues: boolean; reads: (string | ValueOrigin)[] | undefined },
  read: SignalRead,
  place: () => Place,
): Typed | undefined {
  const { side } = reader;
  const { owner, name, from } = read;
  const origins = suppliersFor(side, read);
  if (!origins) return undefined;
  const suppliers = origins.isGuess && !from ? origins.suppliers.slice(0, 1) : origins.suppliers;
  if (origins.lacking)
    throw owner.scope.broken.size > 0 && origins.isGuess
      ? ALREADY_REPORTED
      : notOnEveryPath(read, origins.lacking, suppliers[0]!);

  reader.readsSignalValues = true;
  const first = suppliers.find((supplier) => suppliedType(supplier, name));
  if (!first) throw side.reporter.failed ? ALREADY_REPORTED : neverFirstGiven(read, suppliers[0]!);
  const type = suppliedType(first, name)!;
  const { constants } = side;
  const origin = { suppliers, name };
  reader.reads?.push(origin);
  if (read.at && !origins.isGuess) side.signalReads.push([read.at, origin]);
  const self = constants.mark(owner.index);
  if (suppliers.length > 1) {
    side.deferred.push(() => checkOneType(side, read, place, first, suppliers));
    const shapes = constants.mark(suppliers.map((supplier) => side.layerShapeOf(supplier)));
    return { type, origin, code: `latest(m,s,${shapes},${constants.mark(name)},${self})` };
  }
  const shape = constants.mark(side.layerShapeOf(first));
  const part = name === "who" ? "who" : `values[${suppliedNames(first).indexOf(name)}]`;
  return { type, origin, code: `(s.shape===S[${shape}]?s:layer(s,S[${shape}],${self})).${part}` };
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

function checkOneType(
  { reporter }: SideCheck,
  read: SignalRead,
  place: () => Place,
  first: Port,
  suppliers: readonly Port[],
): void {
  const type = suppliedType(first, read.name)!;
  const other = suppliers.find((supplier) => (suppliedType(supplier, read.name) ?? type) !== type);
  if (!other) return;
  const message = `${labelOf(read)} is ${typeName(type)} from ${nodeOf(first)}, but ${typeName(suppliedType(other, read.name)!)} from ${nodeOf(other)}.`;
  reporter.error(place(), "mixed-value", message, "Give it one type on every path. In an expression, 0.0 is a float.");
}
