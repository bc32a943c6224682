/** The hashes by which a snapshot tells that a node has been edited. They hold identities, so no refactoring changes them. */
import { identityIn, rowIdentity } from "../../document/identity.ts";
import { hashOf, seedStream } from "../../runtime/engine/random.ts";
import { type HostValue, isList, type Json, own } from "../../runtime/values/types.ts";
import type { CheckedSide } from "../check/check-side.ts";
import { keyField } from "../check/field-environment.ts";
import type { FlowNode, Port } from "../check/flow.ts";
import { valueIdentity } from "../check/identities.ts";
import { declarationNamedBy, takesArguments } from "../check/targets.ts";
import type { ValueOrigin } from "../expression/environment.ts";
import { originAcross } from "./waiting-values.ts";

/** Format 1 saves hold the same hash, of names. */
export function settingsHash(node: FlowNode, isOff: boolean, linked: Json | undefined, isWatched: boolean): number {
  const { literals, literalRows, shape, type, view } = node;
  const withIdentities = (values: Record<string, HostValue>, specOf: (field: string) => string | undefined): object =>
    Object.fromEntries(Object.entries(values).map(([field, value]) => [field, identify(node, specOf(field), value)]));
  const rows = literalRows.map((row) => ({
    ...withIdentities(row, (field) => own(type.rows!.fields, field)?.refers),
    uid: undefined,
    id: takesArguments(node) ? identify(node, "argument", row.id!) : rowIdentity(view.rows, row.id as string),
  }));
  const fields = withIdentities(literals, (field) => shape.fields.get(field)!.refers);
  return seedStream(0, JSON.stringify([fields, rows, isOff, type.kind !== "source" && [linked, isWatched]]));
}

function identify(node: FlowNode, kind: string | undefined, value: HostValue): HostValue {
  if (kind === undefined) return value;
  if (isList(value)) return value.map((member) => identify(node, kind, member));
  if (typeof value !== "string") return value;
  return kind === "argument"
    ? identityIn(declarationNamedBy(node)?.uids, value)
    : node.view.declarations.identityOf(kind, value);
}

/** Of the type of a node's key and what that reads. 0 if it has no key. */
export function keyHash(side: CheckedSide, node: FlowNode): number {
  const [input] = node.inputs.values();
  const arrival = input && side.arrivals.get(input);
  if (keyField(node) === undefined || !arrival?.key) return 0;
  const identityOf = (read: string | ValueOrigin): string => {
    if (typeof read === "string") return read;
    const supplier = read.suppliers[0] as Port;
    const earlier = originAcross(side, supplier, read.name);
    return earlier ? identityOf(earlier) : valueIdentity(supplier, read.name);
  };
  return (
    hashOf(
      JSON.stringify([side.check.declarations.typeIdentity(arrival.key.type), ...arrival.keyReads.map(identityOf)]),
    ) || 1
  );
}
