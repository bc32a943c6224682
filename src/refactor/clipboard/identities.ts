/** A node that is cut and pasted keeps its identity, and a copy gets a new one. */
import type { Scope } from "../../compiler/check/flow.ts";
import { uidOf } from "../../compiler/check/identities.ts";
import { linkFlow } from "../../compiler/check/link.ts";
import { Reporter } from "../../compiler/check/reporter.ts";
import { newUid } from "../../document/identity.ts";
import type { NodeDocument } from "../../document/schema.ts";
import { declarationsOf, type GraphScope } from "../edits/scope.ts";

function link(scope: GraphScope): { uids: Set<string>; own: Scope | undefined } {
  const { nodes, scopes } = linkFlow(declarationsOf(scope), scope.library, new Reporter());
  return { uids: new Set(nodes.map(uidOf)), own: scopes.find(({ graph }) => graph.name === scope.graph.name) };
}

/** Some nodes of a graph, each with the whole of its identity as its `uid`. */
export function withWholeUids(scope: GraphScope, nodes: readonly NodeDocument[]): NodeDocument[] {
  const { own } = link(scope);
  return nodes.map((node) => {
    const linked = own?.nodes.get(node.id);
    return linked ? { ...node, uid: uidOf(linked) } : node;
  });
}

/** Call before they are added to the graph. */
export function giveIdentities(scope: GraphScope, nodes: readonly NodeDocument[]): void {
  const { uids, own } = link(scope);
  const prefix = `${own?.uid}/`;
  for (const node of nodes) {
    const { uid = "" } = node;
    const local = uid.startsWith(prefix) && !uid.includes("/", prefix.length) ? uid.slice(prefix.length) : undefined;
    const isMove = uid.includes("/") && !uids.has(uid) && (local !== undefined || !scope.graph.subgraph);
    node.uid = isMove ? (local ?? uid) : newUid();
    if (node.uid === node.id) delete node.uid;
    if (!isMove) delete node.inPlace;
  }
}
