import type { Place } from "../diagnostics.ts";
import { typeName } from "../expression/convert.ts";
import type { Typed } from "../expression/environment.ts";
import { ALREADY_REPORTED, FieldError } from "../expression/error.ts";
import type { FlowNode, Port } from "./flow.ts";
import { type SideCheck, suppliedNames } from "./side-check.ts";
import { suppliedType } from "./supply.ts";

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
export function readSignalValue(side: SideCheck, { at, owner, place, name, from }: SignalRead): Typed | undefined {
  const candidates = owner.scope.suppliers.get(name);
  if (!candidates) return undefined;
  const label = from ? `${from.document.id}.${name}` : name;
  const origins = at && side.origins.find(at, owner.scope, name, from);
  let suppliers = origins?.suppliers ?? [];
  if (suppliers.length === 0 && !from && side.declarations.variables.has(name)) return undefined;
  if (origins?.lacking) {
    if (owner.scope.broken.size > 0 && suppliers.length === 0) throw ALREADY_REPORTED;
    const giver = (suppliers[0] ?? candidates[0])!.node.document.id;
    const reader = at!.node === owner ? "here" : `"${at!.node.document.id}"`;
    const start = origins.lacking.node.document.id;
    throw new FieldError(
      "missing-value",
      `A signal from "${start}" can reach ${reader} without "${label}".`,
      `Lead every path through "${from?.document.id ?? giver}", or keep the value in a variable.`,
    );
  }
  // No signal can get here yet, as while a graph is being built. Any supplier will do for the type.
  const unreached = suppliers.length === 0;
  if (unreached) suppliers = [from ? candidates.find((port) => port.node === from)! : candidates[0]!];

  const first = suppliers.find((supplier) => suppliedType(supplier, name));
  if (!first) {
    if (!side.reporter.failed && !unreached)
      throw new FieldError(
        "missing-value",
        `"${label}" is used to work out its own first value.`,
        "Give it a first value before the loop.",
      );
    if (side.reporter.failed) throw ALREADY_REPORTED;
    throw new FieldError(
      "missing-value",
      `No signal brings "${label}" here.`,
      `Wire this after "${suppliers[0]!.node.document.id}".`,
    );
  }
  const type = suppliedType(first, name)!;
  const { constants } = side;
  const self = constants.mark(owner.index);
  if (suppliers.length === 1) {
    const supply = `S[${constants.mark(side.supplyOf(first))}]`;
    const layer = `(s.supply===${supply}?s:layer(s,${supply},${self}))`;
    return { type, code: name === "who" ? `${layer}.who` : `${layer}.values[${suppliedNames(first).indexOf(name)}]` };
  }
  side.deferred.push(() => {
    const other = suppliers.find((supplier) => (suppliedType(supplier, name) ?? type) !== type);
    if (!other) return;
    const message = `"${label}" is ${typeName(type)} from "${first.node.document.id}", but ${typeName(suppliedType(other, name)!)} from "${other.node.document.id}".`;
    side.reporter.error(
      place(),
      "mixed-value",
      message,
      "Give it one type on every path. In an expression, 0.0 is a float.",
    );
  });
  return {
    type,
    code: `latest(m,s,${constants.mark(suppliers.map((supplier) => side.supplyOf(supplier)))},${constants.mark(name)},${self})`,
  };
}
