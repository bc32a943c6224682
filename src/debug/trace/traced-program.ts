import { type FlowNode, isWhole, keyOf, placeOfScope, type Scope } from "../../compiler/check/flow.ts";
import { behaviourStatesAmong, linkFlow } from "../../compiler/check/link.ts";
import { Reporter } from "../../compiler/check/reporter.ts";
import type { Firing } from "../../definition/explain.ts";
import type { NodeLibrary } from "../../definition/node.ts";
import { Declarations } from "../../document/declarations.ts";
import { fullGraphName } from "../../document/name-ids.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { NONE, type Program, type Side } from "../../runtime/engine/program.ts";
import { linksOf, type NodeLinks, tagFieldOf } from "./node-links.ts";

const LINK_NAMES = ["hears", "raises", "makesCall", "tellsServer", "calls", "switches"] as const;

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
  /** The State nodes of behaviours, by id. */
  readonly behaviourStates: Map<string, FlowNode[]>;
  /** By node index. */
  readonly links: readonly NodeLinks[];
  private readonly byLink = new Map<string, FlowNode[]>();
  private readonly firstNodes = new Map<string, FlowNode[]>();
  private readonly byPath: ReadonlyMap<string, FlowNode>;

  constructor(document: CuewireDocument, program: Program, side: Side) {
    this.declarations = new Declarations(document, side);
    // A program from `compile` holds whole definitions.
    this.nodes = linkFlow(this.declarations, program[side].nodeTypes as NodeLibrary, new Reporter()).nodes;
    for (const [position, { node }] of program[side].tables.activeNodes.entries())
      this.nodes[node]!.position = position;
    this.links = this.nodes.map(linksOf);
    this.behaviourStates = behaviourStatesAmong(this.nodes);
    this.byPath = new Map(this.nodes.map((node) => [pathOf(node), node]));
    const scopes = new Set<Scope>();
    for (const node of this.nodes) {
      if (!scopes.has(node.scope)) addTo(this.firstNodes, fullGraphName(placeOfScope(node.scope)), node);
      scopes.add(node.scope);
      if (node.indexInGraph === NONE) continue;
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

  /** A node from each place where a graph runs. */
  firstNodesOf(graph: string): readonly FlowNode[] {
    return this.firstNodes.get(graph) ?? [];
  }

  /** The nodes that can start or stop the behaviour, level or stand-in that a node is in. */
  switchersOf(node: FlowNode): readonly FlowNode[] {
    let whole: FlowNode | undefined = node;
    while (whole && !isWhole(whole)) whole = whole.state;
    if (!whole) return [];
    const { graph } = whole.scope;
    const changingLevel = this.linked("switches", "level");
    if (graph.subgraph) {
      const { actions } = this.declarations;
      return this.linked("calls").filter(
        ({ index }) => actions.get(this.links[index]!.calls)?.declaration.standIn === graph.name,
      );
    }
    if (graph.for === undefined) return changingLevel;
    const tagging = this.linked("switches", "tag").filter(({ view, shape }) =>
      [view.literal(tagFieldOf(shape)!) ?? graph.for].flat().includes(graph.for),
    );
    return [...tagging, ...this.linked("raises", "entityRemoved"), ...changingLevel];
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

/** The State that a node is in, leaving out the one that stands for a whole behaviour or level. */
export function stateOf({ state }: FlowNode): FlowNode | undefined {
  return state && !isWhole(state) ? state : undefined;
}

/** What a node's `state` stands for. */
export function kindOfState(state: FlowNode | undefined): Firing["within"] {
  if (!state || !isWhole(state)) return state ? "state" : "game";
  return state.scope.declarations.hasSelf ? "behaviour" : "level";
}

/** Its outputs are fired by the inputs of another node, across the edge of a subgraph. */
export function isBoundary({ type: { role }, document }: FlowNode): boolean {
  return role === "subgraphInput" || (role === "subgraph" && !document.muted);
}
