import type { Analysis } from "../../compiler/check/analyze.ts";
import { FieldEnvironment } from "../../compiler/check/field-environment.ts";
import { FieldReader } from "../../compiler/check/field-reader.ts";
import type { FlowNode, Scope } from "../../compiler/check/flow.ts";
import type { SideCheck } from "../../compiler/check/side-check.ts";
import { dataInput } from "../../compiler/check/wires.ts";
import { checkExpression } from "../../compiler/expression/check.ts";
import type { Typed } from "../../compiler/expression/environment.ts";
import { LIST_METHODS } from "../../compiler/expression/members.ts";
import { parseExpression } from "../../compiler/expression/parse.ts";
import type { Reference } from "../../compiler/expression/references.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { sideOf } from "../../document/declarations.ts";
import { FieldError } from "../../document/diagnostics.ts";
import { RESERVED_NAMES } from "../../document/names.ts";
import type { GraphDocument, NodeDocument } from "../../document/schema.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { own, type ValueType } from "../../runtime/values/types.ts";
import { argumentOf, BUILT_IN, type DeclarationIndex, type Found, type NameId, nameIds } from "./declared.ts";
import { portsSeenBy, SignalNames } from "./signals.ts";

/** The field that an expression is in. */
export interface Site {
  readonly node: NodeDocument;
  readonly field: string;
  readonly row?: string;
  readonly text: string;
}

const ALSO_MEMBERS = new Set(["x", "y", "z", "length", ...LIST_METHODS.keys()]);
const PROBE = "$probe$";

/** What the names in one graph mean. It follows the checker's rules, but carries on past mistakes. */
export class GraphNames {
  private readonly graph: GraphDocument;
  private readonly check: SideCheck;
  private readonly scope: Scope;
  private readonly signals: SignalNames;
  private readonly positions = new Map<string, number>();

  constructor(
    analysis: Analysis,
    private readonly library: NodeLibrary,
    private readonly index: DeclarationIndex,
    private readonly position: number,
  ) {
    this.graph = analysis.server.check.declarations.document.graphs[position]!;
    const { check, scopes } = analysis[sideOf(this.graph)];
    this.check = check;
    this.scope = scopes.find(({ graph }) => graph === this.graph)!;
    this.signals = new SignalNames(check, this.scope);
    for (const [i, { id }] of (this.graph.nodes ?? []).entries())
      if (!this.positions.has(id)) this.positions.set(id, i);
  }

  node(id: string): NameId[] {
    const at = this.positions.get(id);
    return at === undefined ? [] : [nameIds.node(this.position, at)];
  }

  declared(kind: string, name: unknown): NameId[] {
    const found = this.index.find(kind, sideOf(this.graph), name);
    if (found) return [found.id];
    // These have a meaning with no declaration.
    return kind === "playback" || kind === "message" ? [`undeclared ${kind} ${String(name).toLowerCase()}`] : [];
  }

  /** What a field's text names, given what the field `refers` to. */
  referred(node: NodeDocument, kind: string, name: string): NameId[] {
    return kind === "argument" ? argumentOf(this.named(node), name) : this.declared(kind, name);
  }

  /** The node's own row, or the argument that the row gives. */
  row(node: NodeDocument, name: string): NameId[] {
    const type = this.library.get(node.type);
    if (type?.role === "subgraph") return this.inSubgraph(node, "subgraphInput", { row: name });
    const takesArguments = this.scope.nodes.get(node.id)?.shape.fixedRows ?? type?.rows?.label === "argument";
    return takesArguments ? argumentOf(this.named(node), name) : this.ownRow(node, name);
  }

  /** The port at one end of a wire. */
  port(id: string, name: string, end: "output" | "input", isSignal: boolean): NameId[] {
    const node = this.scope.nodes.get(id);
    if (!node) return [];
    const { document, shape, type } = node;
    if (isSignal) {
      if (type.role === "subgraph")
        return this.inSubgraph(document, end === "input" ? "subgraphInput" : "subgraphOutput", { id: name });
      return orBuiltIn(type.rows?.[end] ? this.ownRow(document, name) : []);
    }
    if (end === "output") return shape.values.has(name) ? this.value(node, name) : [];
    const input = dataInput(shape, name);
    return !input ? [] : input === shape.rowFields.get(name)?.spec ? this.row(document, name) : [BUILT_IN];
  }

  isSignalWire(from: string, output: string, to: string, input: string): boolean {
    const { nodes } = this.scope;
    return nodes.get(from)?.outputs.has(output) !== false && nodes.get(to)?.inputs.has(input) !== false;
  }

  /** The field of the node that names a value which it puts on the signal. */
  valueField(id: string): string | undefined {
    const node = this.scope.nodes.get(id);
    return node && valueFieldOf(node);
  }

  reference({ kind, name, property, object, start, end }: Reference, site: Site): NameId[] {
    if (kind === "call") return this.declared("query", name);
    if (kind === "name") return this.givesValue(name, property) ? this.node(name) : this.bareName(name, site);
    if (object !== undefined && this.givesValue(object, name)) return this.port(object, name, "output", false);
    const perEntity = (this.check.declarations.variables.get(name)?.slot ?? NONE) !== NONE;
    if (ALSO_MEMBERS.has(name) && !(perEntity && (object === "who" || this.isReadFromEntity(site, start, end))))
      return [BUILT_IN];
    return this.declared("variable", name);
  }

  private givesValue(id: string, output: string | undefined): boolean {
    return output !== undefined && (this.scope.nodes.get(id)?.shape.values.has(output) ?? this.scope.broken.has(id));
  }

  private bareName(name: string, { node: document, field, row }: Site): NameId[] {
    if (RESERVED_NAMES.has(name)) return [BUILT_IN];
    const node = this.scope.nodes.get(document.id);
    if (node?.type.role === "formula" && row === undefined && node.shape.rowFields.has(name))
      return this.ownRow(document, name);
    const variable = this.declared("variable", name);
    const { ports, lacking } = node ? this.signals.suppliers(node, row ?? field, name) : { ports: [], lacking: false };
    // Where no signal comes yet, the name may mean any of its suppliers.
    const suppliers =
      ports.length > 0 || variable.length > 0 || lacking ? ports : (this.scope.suppliers.get(name) ?? []);
    const values = suppliers.flatMap((port) => this.value(port.node, name, port.name));
    if (values.length > 0) return lacking ? [...values, ...variable] : values;
    return variable.length > 0 ? variable : this.node(name);
  }

  private value(node: FlowNode, name: string, output?: string): NameId[] {
    const { document, type } = node;
    if (type.role === "subgraph")
      return orBuiltIn(this.inSubgraph(document, "subgraphOutput", { id: output, row: name }));
    if (type.role === "subgraphInput") return this.ownRow(document, name);
    if (own(type.readouts, name)) return [BUILT_IN];
    const field = valueFieldOf(node);
    if (field !== undefined && node.view.name(field) === name) return this.node(document.id).map(nameIds.value);
    return orBuiltIn(argumentOf(this.named(document), name));
  }

  private ownRow(node: NodeDocument, name: string): NameId[] {
    const at = node.rows?.findIndex(({ id }) => id === name) ?? -1;
    return at < 0 ? [] : this.node(node.id).map((id) => nameIds.row(id, at));
  }

  /** The event, action, message or subgraph that a node names. */
  private named(node: NodeDocument): Found | undefined {
    for (const [field, { refers }] of Object.entries(this.library.get(node.type)?.fields ?? {})) {
      const found = refers && this.index.find(refers, sideOf(this.graph), own(node.fields, field));
      if (found) return found;
    }
    return undefined;
  }

  /** The Input or Output nodes of the subgraph that a node uses, or with `row` their rows. */
  private inSubgraph(use: NodeDocument, role: string, wanted: { id?: string; row?: string }): NameId[] {
    const inner = this.named(use);
    return ((inner?.declaration as GraphDocument | undefined)?.nodes ?? []).flatMap(({ id, type, rows = [] }, i) => {
      if (this.library.get(type)?.role !== role || (wanted.id ?? id) !== id) return [];
      const node = nameIds.node(inner!.index, i);
      return wanted.row === undefined
        ? [node]
        : rows.flatMap((row, r) => (row.id === wanted.row ? [nameIds.row(node, r)] : []));
    });
  }

  /** Tells `e.x` from `vector.x`: with a made-up name in its place, only an entity complains of a missing variable. */
  private isReadFromEntity({ node: document, field, row, text }: Site, start: number, end: number): boolean {
    const node = this.scope.nodes.get(document.id);
    if (!node) return false;
    const formulaRows = node.type.role === "formula" && row === undefined ? node.shape.rowFields : [];
    const rows = new Map(
      Array.from(formulaRows, ([id, { spec }]): [string, Typed] => [id, { type: spec.type as ValueType, code: "" }]),
    );
    const reading = new FieldReader(this.check, portsSeenBy(node, row ?? field)[0], false);
    try {
      checkExpression(
        parseExpression(text.slice(0, start) + PROBE + text.slice(end)),
        new FieldEnvironment(reading, node, { field, row }, rows),
      );
    } catch (thrown) {
      if (!(thrown instanceof FieldError)) throw thrown;
      return thrown.code === "unknown-variable" && thrown.message.includes(PROBE);
    }
    return false;
  }
}

function valueFieldOf({ type, shape, view }: FlowNode): string | undefined {
  if (!type.shape) return undefined;
  for (const [field, { mode, refers, choices }] of shape.fields) {
    const name = mode === "literal" && !refers && !choices ? view.name(field) : "";
    if (name !== "" && !RESERVED_NAMES.has(name) && shape.values.has(name)) return field;
  }
  return undefined;
}

function orBuiltIn(ids: NameId[]): NameId[] {
  return ids.length > 0 ? ids : [BUILT_IN];
}
