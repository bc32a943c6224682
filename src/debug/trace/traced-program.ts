import type { FlowNode } from "../../compiler/check/flow.ts";
import { linkFlow } from "../../compiler/check/link.ts";
import { Reporter } from "../../compiler/check/reporter.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { Declarations } from "../../document/declarations.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Program, Side } from "../../runtime/engine/program.ts";
import { linksOf, type NodeLinks } from "./node-links.ts";

/** One side's nodes and wires, indexed as its trace indexes them. */
export class Wiring {
  readonly declarations: Declarations;
  readonly nodes: readonly FlowNode[];
  /** Every use of each node, by `keyOf`. */
  readonly uses = new Map<string, FlowNode[]>();
  /** By node index. */
  readonly links: readonly NodeLinks[];
  private readonly byPath: ReadonlyMap<string, FlowNode>;

  constructor(document: CuewireDocument, program: Program, side: Side) {
    this.declarations = new Declarations(document, side);
    // A program from `compile` holds whole definitions.
    this.nodes = linkFlow(this.declarations, program[side].nodeTypes as NodeLibrary, new Reporter()).nodes;
    for (const [position, { node }] of program[side].tables.activeNodes.entries())
      this.nodes[node]!.position = position;
    this.links = this.nodes.map(linksOf);
    this.byPath = new Map(this.nodes.map((node) => [pathOf(node), node]));
    for (const node of this.nodes) {
      const key = keyOf(node);
      if (this.uses.has(key)) this.uses.get(key)!.push(node);
      else this.uses.set(key, [node]);
    }
  }

  /** The nodes that run, and whose links pass a test. */
  linked(test: (links: NodeLinks) => boolean): FlowNode[] {
    return this.nodes.filter((node) => test(this.links[node.index]!) && node.scope.runs && !node.document.muted);
  }

  /** By `pathOf`. */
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

/** `graph/id`, or `graph/use/id` inside a subgraph. */
export function pathOf({ scope, document }: FlowNode): string {
  return `${scope.path}/${document.id}`;
}

/** `graph/id`: the node as the designer sees it, which all uses of a subgraph share. */
export function keyOf({ scope, document }: FlowNode): string {
  return `${scope.graph.name}/${document.id}`;
}

/** Its outputs are fired by the inputs of another node, across the edge of a subgraph. */
export function isBoundary({ type: { role }, document }: FlowNode): boolean {
  return role === "subgraphInput" || (role === "subgraph" && !document.muted);
}
