import type { FlowNode } from "../../compiler/check/flow.ts";
import { linkFlow } from "../../compiler/check/link.ts";
import { Reporter } from "../../compiler/check/reporter.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { Declarations } from "../../document/declarations.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Program, Side } from "../../runtime/engine/program.ts";
import { linksOf, type NodeLinks } from "./node-links.ts";

const LINK_NAMES = ["hears", "raises", "makesCall", "tellsServer"] as const;

type LinkName = (typeof LINK_NAMES)[number];

function addTo(lists: Map<string, FlowNode[]>, key: string, node: FlowNode): void {
  if (lists.has(key)) lists.get(key)!.push(node);
  else lists.set(key, [node]);
}

/** One side's nodes and wires, indexed as its trace indexes them. */
export class Wiring {
  readonly declarations: Declarations;
  readonly nodes: readonly FlowNode[];
  /** Every use of each node, by `keyOf`. */
  readonly uses = new Map<string, FlowNode[]>();
  /** By node index. */
  readonly links: readonly NodeLinks[];
  private readonly byLink = new Map<string, FlowNode[]>();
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
      addTo(this.uses, keyOf(node), node);
      if (!node.scope.runs || node.document.muted) continue;
      for (const link of LINK_NAMES) {
        const name = this.links[node.index]![link];
        if (name) for (const key of [`${link} ${name}`, `${link} `]) addTo(this.byLink, key, node);
      }
    }
  }

  /** The nodes that run, and have this link to this name. With no name, to any. */
  linked(link: LinkName, name = ""): readonly FlowNode[] {
    return this.byLink.get(`${link} ${name}`) ?? [];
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
