import type { FlowNode } from "../../compiler/check/flow.ts";
import { linkFlow } from "../../compiler/check/link.ts";
import { Reporter } from "../../compiler/check/reporter.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { Declarations } from "../../document/declarations.ts";
import { type CuewireDocument, isExpression } from "../../document/schema.ts";
import type { Program, Side } from "../../runtime/engine/program.ts";
import { own } from "../../runtime/values/types.ts";

/** One side's nodes and wires, indexed as its trace indexes them. */
export class Wiring {
  readonly declarations: Declarations;
  readonly nodes: readonly FlowNode[];
  /** Every use of each node, by `keyOf`. */
  readonly uses = new Map<string, FlowNode[]>();
  private readonly byPath: ReadonlyMap<string, FlowNode>;

  constructor(document: CuewireDocument, program: Program, side: Side) {
    this.declarations = new Declarations(document, side);
    // A program from `compile` holds whole definitions.
    this.nodes = linkFlow(this.declarations, program[side].nodeTypes as NodeLibrary, new Reporter()).nodes;
    for (const [position, { node }] of program[side].tables.activeNodes.entries())
      this.nodes[node]!.position = position;
    this.byPath = new Map(this.nodes.map((node) => [`${node.scope.path}/${node.document.id}`, node]));
    for (const node of this.nodes) {
      const key = keyOf(node);
      if (this.uses.has(key)) this.uses.get(key)!.push(node);
      else this.uses.set(key, [node]);
    }
  }

  /** By `graph/id`, or `graph/use/id` inside a subgraph. */
  at(path: string): FlowNode | undefined {
    return this.byPath.get(path);
  }
}

/** A traced program and the file that it was compiled from. */
export class TracedProgram {
  readonly server: Wiring;
  readonly client: Wiring;

  constructor(
    readonly document: CuewireDocument,
    readonly program: Program,
  ) {
    this.server = new Wiring(document, program, "server");
    this.client = new Wiring(document, program, "client");
  }
}

/** `graph/id`: the node as the designer sees it, which all uses of a subgraph share. */
export function keyOf({ scope, document }: FlowNode): string {
  return `${scope.graph.name}/${document.id}`;
}

/** The expression that a field or a row is read from, or the `node.port` that its wire comes from. */
export function sourceOf(node: FlowNode, name: string): string | undefined {
  const row = node.shape.rowFields.get(name);
  const given = row ? own(row.row, row.field) : own(node.document.fields, name);
  return node.wired?.get(name)?.start ?? (isExpression(given) ? given.expr : undefined);
}

/** The name of the playback event or message that a client's source waits for, in lower case. Empty for other nodes. */
export function callHeardBy({ type, view }: FlowNode): string {
  return type.side === "client" && type.kind === "source"
    ? (view.name("event") || view.name("message")).toLowerCase()
    : "";
}
