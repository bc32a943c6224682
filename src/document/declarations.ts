import { NONE, type Side, type Signature, type VariableRow, type ZoneRow } from "../runtime/engine/program.ts";
import { fromHost } from "../runtime/values/host.ts";
import { type HostValue, type ValueType, zeroOf } from "../runtime/values/types.ts";
import { didYouMean, FieldError, suggestFrom } from "./diagnostics.ts";
import type { ActionDocument, CuewireDocument, GraphDocument, VariableDocument } from "./schema.ts";

export const BUILT_IN_VARIABLES: readonly VariableDocument[] = [
  { name: "position", type: "vec3", per: "entity" },
  { name: "angles", type: "vec3", per: "entity" },
  { name: "parent", type: "entity", per: "entity" },
];

export const BUILT_IN_EVENTS: readonly ActionDocument[] = [{ name: "entityAdded" }, { name: "entityRemoved" }];

export interface Variable extends VariableRow {
  readonly index: number;
}

/** An event, an action or a query. */
export interface Callable {
  readonly index: number;
  readonly name: string;
  readonly args: ReadonlyMap<string, ValueType>;
  readonly returns?: ValueType;
}

/** The things that a field's text can name, and the checker can look up. */
export type Declared = "variable" | "event" | "action" | "zone" | "subgraph";

export function sideOf(declaration: { side?: Side }): Side {
  return declaration.side ?? "server";
}

/** What one side's graphs can refer to. Where a name is declared twice, the first counts. */
export class Declarations {
  readonly variables: ReadonlyMap<string, Variable>;
  readonly variableRows: VariableRow[];
  readonly events: ReadonlyMap<string, Callable>;
  readonly actions: ReadonlyMap<string, Callable>;
  readonly queries: ReadonlyMap<string, Callable>;
  readonly zones: ReadonlyMap<string, ZoneRow & { index: number }>;
  readonly subgraphs: ReadonlyMap<string, GraphDocument>;

  constructor(
    readonly document: CuewireDocument,
    readonly side: Side,
  ) {
    const mine = <Item extends { side?: Side }>(items: readonly Item[] = []): Item[] =>
      items.filter((item) => sideOf(item) === side);
    let slots = 0;
    this.variables = byName(
      [...BUILT_IN_VARIABLES, ...mine(document.variables)],
      ({ name, type, value, per }, index) => {
        return {
          index,
          name,
          type,
          value: (fromHost(type, value) as HostValue | undefined) ?? zeroOf(type),
          slot: per ? slots++ : NONE,
        };
      },
    );
    this.variableRows = Array.from(this.variables.values(), ({ name, type, value, slot }) => ({
      name,
      type,
      value,
      slot,
    }));
    this.events = byName([...BUILT_IN_EVENTS, ...mine(document.events)], callable);
    this.actions = byName(mine(document.actions), callable);
    this.queries = byName(mine(document.queries), (query, index) => ({
      ...callable(query, index),
      returns: query.returns,
    }));
    this.zones = byName(document.scene?.zones ?? [], ({ name, min, max }, index) => ({ index, name, min, max }));
    this.subgraphs = byName(
      mine(document.graphs).filter((graph) => graph.subgraph),
      (graph) => graph,
    );
  }

  /** Undefined for a kind of name that is not declared anywhere, such as a tag. */
  named(kind: string): ReadonlyMap<string, unknown> | undefined {
    const all: Record<Declared, ReadonlyMap<string, unknown>> = {
      variable: this.variables,
      event: this.events,
      action: this.actions,
      zone: this.zones,
      subgraph: this.subgraphs,
    };
    return all[kind as Declared];
  }

  /** The error for a name that this side does not have. */
  unknown(kind: Declared, name: string): FieldError {
    const otherSide = this.side === "server" ? "client" : "server";
    this.other ??= new Declarations(this.document, otherSide);
    if (this.other.named(kind)!.has(name)) {
      return new FieldError(
        "wrong-side",
        `The ${kind} "${name}" belongs to the ${otherSide}, and this is a ${this.side} graph.`,
        "Nothing is shared between sides. Pass what the client needs with a playback event.",
      );
    }
    if (name === "")
      return new FieldError(
        "missing-field",
        `No ${kind} is chosen.`,
        `Choose ${kind === "event" || kind === "action" ? "an" : "a"} ${kind}.`,
      );
    const names = this.named(kind)!.keys();
    const fix =
      kind === "variable"
        ? (didYouMean(name, names) ?? "Declare it as a variable.")
        : suggestFrom(name, names, "Declare it first.");
    return new FieldError(`unknown-${kind}`, `There is no ${kind} "${name}".`, fix);
  }

  private other: Declarations | undefined;
}

export function signaturesOf(callables: ReadonlyMap<string, Callable>): Signature[] {
  return Array.from(callables.values(), ({ name, args, returns }) => ({
    name,
    names: [...args.keys()],
    types: [...args.values()],
    ...(returns && { returns }),
  }));
}

function callable({ name, args = {} }: ActionDocument, index: number): Callable {
  return { index, name, args: new Map(Object.entries(args)) };
}

function byName<Item extends { name: string }, Result>(
  items: readonly Item[],
  make: (item: Item, index: number) => Result,
): Map<string, Result> {
  const results = new Map<string, Result>();
  for (const item of items) if (!results.has(item.name)) results.set(item.name, make(item, results.size));
  return results;
}
