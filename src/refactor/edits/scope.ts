import type { NodeLibrary, NodeType } from "../../definition/node.ts";
import { type Shape, shapeOf } from "../../definition/shape.ts";
import { DocumentNodeView } from "../../definition/view.ts";
import { Declarations } from "../../document/declarations.ts";
import { sideOf } from "../../document/name-index.ts";
import { identifierProblem } from "../../document/names.ts";
import type { CuewireDocument, GraphDocument, NodeDocument } from "../../document/schema.ts";

/** One graph of a document, for edits that need to know a node's ports. Edits change it in place, so give a draft. */
export interface GraphScope {
  readonly document: CuewireDocument;
  readonly graph: GraphDocument;
  readonly library: NodeLibrary;
}

/** An edit that cannot be made. Its message tells the designer why. */
export class EditRefused extends Error {}

export function findNode(graph: GraphDocument, id: string): NodeDocument | undefined {
  return graph.nodes?.find((node) => node.id === id);
}

export function declarationsOf({ document, graph }: Pick<GraphScope, "document" | "graph">): Declarations {
  return new Declarations(document, sideOf(graph)).inGraph(graph);
}

/** A node's ports, which do not depend on its wires. */
export function portsOf(node: NodeDocument, type: NodeType, declarations: Declarations): Shape {
  return shapeOf(type, new DocumentNodeView(node, type, declarations, undefined));
}

/** Hands out identifiers that are not yet in use: `delay`, `delay2`, `delay3`. */
export class FreshNames {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  take(wanted: string): string {
    let name = wanted;
    if (this.taken.has(name) || identifierProblem(name)) {
      const letters = wanted.replace(/[^\p{ID_Continue}]/gu, "").replace(/(?<!\d)\d+$/, "");
      const stem = identifierProblem(`${letters}1`) ? `node${letters}` : letters;
      let count = this.counts.get(stem) ?? (this.taken.has(wanted) ? 1 : 0);
      do name = `${stem}${++count}`;
      while (this.taken.has(name));
      this.counts.set(stem, count);
    }
    this.taken.add(name);
    return name;
  }
}
