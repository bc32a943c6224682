/** The values that must cross the edge of a subgraph that is being made. */
import type { CheckedSide } from "../../compiler/check/check-side.ts";
import type { FlowNode, Port, Scope } from "../../compiler/check/flow.ts";
import { suppliedType } from "../../compiler/check/origins.ts";
import type { Reference } from "../../compiler/check/references.ts";
import { dataInput } from "../../compiler/check/wires.ts";
import { own, type ValueType } from "../../runtime/values/types.ts";
import { FreshNames } from "../edits/scope.ts";
import type { BoundaryPort } from "./boundary.ts";
import { refuseCollapse } from "./check.ts";

/** `node.port` if `from` is given, and otherwise the latest value of that name on the signal. */
export interface Read {
  readonly name: string;
  readonly from?: FlowNode;
}

export interface Crossing extends Read {
  /** The id of the row that carries it. */
  readonly row: string;
}

/** A row that carries a value through a door. */
export type Carried = { id: string; type: ValueType; value: { expr: string } };

function readText({ name, from }: Read): string {
  return from ? `${from.document.id}.${name}` : name;
}

/** What each node of a graph reads, by wire or by name. `references` are those of the graph's nodes. */
export function readsOf(scope: Scope, references: readonly Reference[]): Map<string, Read[]> {
  const reads = scope.listed.map((node) =>
    Array.from(node.wired ?? []).flatMap(([input, { fromId, output }]): Read[] => {
      const from = scope.nodes.get(fromId);
      return dataInput(node.shape, input) && from?.shape.values.has(output) ? [{ name: output, from }] : [];
    }),
  );
  for (const { path, kind, name, member, declares } of references) {
    const from = member && scope.nodes.get(name);
    if (from?.shape.values.has(member!.name)) reads[path[3] as number]!.push({ name: member!.name, from });
    // A variable here may be a signal value on the other side of the boundary.
    else if (
      (kind === "value" || kind === "variable") &&
      !declares &&
      path.at(-1) === "expr" &&
      name !== "who" &&
      scope.suppliers.has(name)
    )
      reads[path[3] as number]!.push({ name });
  }
  return new Map(scope.listed.map(({ document }, i) => [document.id, reads[i]!]));
}

/** Chooses a row for each read that crosses the edge, and says at which ports its value can be had. */
export class Crossings {
  private readonly rows = new Map<string, Crossing>();
  private readonly names: FreshNames;
  private readonly formulaRows: Set<string>;

  constructor(
    private readonly side: CheckedSide,
    private readonly scope: Scope,
  ) {
    const nodes = [...scope.nodes.values()];
    this.formulaRows = new Set(
      nodes.flatMap(({ type, view }) => (type.role === "formula" ? view.rows.map(({ id }) => id) : [])),
    );
    const variables = side.check.declarations.variables.keys();
    this.names = new FreshNames([...scope.suppliers.keys(), ...scope.nodes.keys(), ...variables, ...this.formulaRows]);
  }

  /** What must come in and go out, given what each side reads. With `returns`, a signal that leaves can come back. */
  across(
    inside: ReadonlySet<string>,
    innerReads: Read[],
    outerReads: Read[],
    returns: boolean,
  ): Record<"inward" | "outward", Crossing[]> {
    const isGiven = (read: Read, within: boolean): boolean => {
      const givers = read.from ? [read.from] : this.scope.suppliers.get(read.name)!.map(({ node }) => node);
      return givers.some(({ type, document }) => type.role !== "formula" && inside.has(document.id) === within);
    };
    const isBare = ({ from }: Read): boolean => from === undefined;
    const kept = returns ? innerReads.filter(isBare) : [];
    const outward = this.of([...outerReads, ...kept].filter((read) => isGiven(read, true)));
    // A value that goes out may only be passing through.
    const inward = this.of([...innerReads.filter((read) => isGiven(read, false)), ...kept, ...outward.filter(isBare)]);
    return { inward, outward };
  }

  private of(reads: readonly Read[]): Crossing[] {
    const crossings = reads.map((read) => {
      const key = readText(read);
      if (!this.rows.has(key)) this.rows.set(key, { ...read, row: this.rowFor(read) });
      return this.rows.get(key)!;
    });
    return [...new Map(crossings.map((crossing) => [crossing.row, crossing])).values()];
  }

  /** The row that carries `node.port`, if one does. */
  rowOf(text: string): string | undefined {
    return this.rows.get(text)?.row;
  }

  /** Those of the values that every signal through a door has. */
  through({ from }: BoundaryPort, wanted: readonly Crossing[]): Carried[] {
    return wanted.flatMap((crossing) => {
      const type = this.typeAt(from, crossing);
      return type ? { id: crossing.row, type, value: { expr: readText(crossing) } } : [];
    });
  }

  private typeAt(ports: readonly Port[], { name, from }: Read): ValueType | undefined {
    const origins = ports.map((port) => this.side.check.origins.find(port, this.scope, name, from));
    if (origins.some(({ lacking }) => lacking)) return undefined;
    const candidates = this.scope.suppliers.get(name)!.filter(({ node }) => node === (from ?? node));
    const supplier = origins.flatMap(({ suppliers }) => suppliers)[0] ?? candidates[0]!;
    return suppliedType(supplier, name) ?? refuseCollapse(`Fix the problem on "${supplier.node.document.id}" first.`);
  }

  private rowFor({ name, from }: Read): string {
    if (!from) return name;
    const { id } = from.document;
    if (own(from.type.readouts, name))
      refuseCollapse(
        `"${id}.${name}" is read as it is at the time, which cannot be done across a subgraph's edge. Select both "${id}" and what reads it, or neither.`,
      );
    const isUnambiguous =
      this.scope.suppliers.get(name)!.every(({ node }) => node === from) && !this.formulaRows.has(name);
    const hides = name === "who" || this.side.check.declarations.variables.has(name);
    return isUnambiguous && !hides ? name : this.names.take(`${id}_${name}`);
  }
}
