import type { Analysis } from "../../compiler/check/analyze.ts";
import type { FlowNode, Port } from "../../compiler/check/flow.ts";
import { resolveType, suppliedType } from "../../compiler/check/origins.ts";
import { sideOf } from "../../document/declarations.ts";
import { portsSeenBy } from "../../refactor/names/signals.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { ValueType } from "../../runtime/values/types.ts";
import type { FieldPlace } from "../editing/field-place.ts";

export interface ScopeEntry {
  readonly name: string;
  readonly type: ValueType | undefined;
  readonly help?: string;
}

/** What an expression in one field can name. */
export interface FieldScope {
  /** Formula rows, signal values and variables. One hides any later one of its name. */
  readonly values: readonly ScopeEntry[];
  readonly nodes: ReadonlyMap<string, readonly ScopeEntry[]>;
  readonly entityProperties: readonly ScopeEntry[];
  readonly zones: readonly string[];
  /** The ids of the scene's props. */
  readonly props: readonly string[];
  readonly queries: readonly (ScopeEntry & { readonly parameters: Readonly<Record<string, ValueType>> })[];
}

export function scopeAt(analysis: Analysis, place: FieldPlace): FieldScope | undefined {
  const { document } = analysis.server.check.declarations;
  const graph = document.graphs[place.graph];
  if (!graph) return undefined;
  const { scopes, check } = analysis[sideOf(graph)];
  const scope = scopes.find((candidate) => candidate.graph === graph)!;
  const owner = scope.nodes.get(place.node);
  const isFormula = owner?.type.role === "formula";
  const ports = owner ? portsSeenBy(owner, place.row ?? place.field) : [];
  // A formula is read for its readers' signals, and a node that is not wired yet has none, so anything may be there.
  const suppliersOf = (name: string, node?: FlowNode): readonly Port[] => {
    const origins = ports.map((port) => check.origins.find(port, scope, name, node));
    if (origins.some(({ lacking }) => lacking)) return [];
    const found = origins.flatMap(({ suppliers }) => suppliers);
    return found.length > 0 ? found : (scope.suppliers.get(name) ?? []);
  };

  const values: ScopeEntry[] = [{ name: "who", type: "entity", help: "The entity that this signal is about." }];
  if (isFormula && place.row === undefined)
    for (const [name, { spec }] of owner.shape.rowFields)
      values.push({ name, type: spec.type as ValueType, help: "A row of this formula." });
  const nodes = new Map<string, ScopeEntry[]>();
  const addToNode = ({ document: { id } }: FlowNode, entry: ScopeEntry): void =>
    void nodes.set(id, [...(nodes.get(id) ?? []), entry]);
  for (const name of scope.suppliers.keys()) {
    const [supplier] = suppliersOf(name);
    if (!supplier) continue;
    const entry = {
      name,
      type: suppliedType(supplier, name),
      help: `On the signal, from "${supplier.node.document.id}".`,
    };
    values.push(entry);
    if (suppliersOf(name, supplier.node).length > 0) addToNode(supplier.node, entry);
  }
  for (const node of scope.nodes.values()) {
    for (const [name, { type, help }] of Object.entries(node.type.readouts ?? {}))
      addToNode(node, { name, type, help });
    if (node.type.role === "formula" && node !== owner)
      addToNode(node, { name: "value", type: resolveType(node, { typeOf: "value" }), help: node.view.show("value") });
  }

  const entityProperties: ScopeEntry[] = [{ name: "id", type: "text" }];
  const helps = new Map(document.variables?.map(({ name, help }) => [name, help]));
  for (const { name, type, slot } of check.declarations.variables.values())
    (slot === NONE ? values : entityProperties).push({ name, type, help: helps.get(name) ?? "A variable." });
  values.push(
    { name: "now", type: "float", help: "Game time in seconds." },
    { name: "none", type: "entity", help: "No entity." },
  );
  return {
    values,
    nodes,
    entityProperties,
    zones: [...check.declarations.zones.keys()],
    props: document.scene?.props?.map(({ id }) => id) ?? [],
    queries: Array.from(check.declarations.queries.values(), ({ name, args, returns }) => ({
      name,
      type: returns,
      parameters: Object.fromEntries(args),
      help: "A query that the game answers.",
    })),
  };
}

/** The types of the data outputs that depend on a field, by `graph/node.port`. */
export function inferredTypes({ server, client }: Analysis): Map<string, ValueType> {
  const types = new Map<string, ValueType>();
  for (const node of [...server.nodes, ...client.nodes]) {
    for (const [port, added] of node.shape.values) {
      const type = typeof added === "object" && resolveType(node, added);
      if (type) types.set(`${node.scope.graph.name}/${node.document.id}.${port}`, type);
    }
  }
  return types;
}
