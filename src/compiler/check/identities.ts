/** What saves and dice know nodes, ports and signal values by. No rename, move or collapse changes these. */
import type { Place } from "../../document/diagnostics.ts";
import { identityIn, rowIdentity, untaken } from "../../document/identity.ts";
import { type FlowNode, placeOf, type Port, type Scope } from "./flow.ts";
import type { Reporter } from "./reporter.ts";
import { awaitedAction, boundaryNodes, declarationNamedBy, fieldNamingValue } from "./targets.ts";

/** A scope, and whether it runs just once, as a graph does and the subgraphs that stand in place within it. */
type Placed = readonly [scope: Scope, runsOnce: boolean];

/** A node's identity, given its own part. One that was moved from another graph keeps the whole of its old one. */
function joined([{ uid }, runsOnce]: Placed, own: string): string {
  return runsOnce && own.includes("/") ? own : `${uid}/${own}`;
}

/** Adds the scopes of the uses that stand in place, whose nodes are known as they were before the collapse. */
function withInPlace(level: Placed[]): Placed[] {
  for (const placed of level) {
    for (const { inner, document } of placed[0].nodes.values()) {
      if (!inner || !document.inPlace) continue;
      const uid = joined(placed, document.uid ?? "");
      inner.uid = uid.slice(0, uid.lastIndexOf("/"));
      level.push([inner, placed[1]]);
    }
  }
  return level;
}

/**
 * Sets the `uid` of the scopes within these, and with `hasUids`, of each node. A node's is its scope's, a slash, and its
 * own. The scope of a subgraph has that of its use.
 */
export function assignIdentities(roots: readonly Scope[], hasUids: boolean, reporter: Reporter): void {
  const owners = new Map<string, FlowNode>();
  const claim = (node: FlowNode, uid: string): void => {
    node.uid = uid;
    // A formula holds nothing, and a collapse may leave a copy on each side.
    if (node.type.role === "formula" || !node.scope.runs) return;
    if (owners.has(uid)) refuseSharedUid(node, owners.get(uid)!, reporter);
    owners.set(uid, node);
  };
  for (let level = roots.map((scope): Placed => [scope, !scope.graph.subgraph]); level.length > 0;) {
    const next: Placed[] = [];
    for (const placed of hasUids ? withInPlace(level) : [])
      for (const node of placed[0].nodes.values())
        if (node.document.uid !== undefined) claim(node, joined(placed, node.document.uid));
    // What was collapsed is older than a node that has since taken its id outside.
    for (const [scope] of level.reverse()) {
      for (const node of scope.nodes.values()) {
        const { uid, id, inPlace } = node.document;
        if (hasUids && uid === undefined) claim(node, untaken(`${scope.uid}/${id}`, owners));
        if (!node.inner || inPlace) continue;
        node.inner.uid = uidOf(node);
        next.push([node.inner, false]);
      }
    }
    level = next;
  }
}

function refuseSharedUid(node: FlowNode, { scope, document }: FlowNode, reporter: Reporter): void {
  reporter.error(
    placeOf(node),
    "shared-uid",
    `It has the same uid as "${document.id}" in "${scope.graph.name}", so a saved game could not tell them apart.`,
    'Remove "uid" from whichever is the copy.',
  );
}

export function uidOf({ uid, scope, document }: FlowNode): string {
  return uid ?? `${scope.uid}/${document.id}`;
}

/** A node's identity within its own graph. */
export function localUidOf(node: FlowNode): string {
  const uid = uidOf(node);
  return uid.startsWith(`${node.scope.uid}/`) ? uid.slice(node.scope.uid.length + 1) : uid;
}

function exitOf({ node, name }: Port): FlowNode | undefined {
  return boundaryNodes(node, "subgraphOutput").find(({ document }) => document.id === name);
}

export function portIdentity(output: Port): string {
  const { node, name } = output;
  const exit = exitOf(output);
  if (exit) return localUidOf(exit);
  const action = awaitedAction(node);
  if (action) return identityIn(action.exitUids, name);
  return node.type.rows?.output && node.view.rows.some(({ id }) => id === name)
    ? rowIdentity(node.view.rows, name)
    : name;
}

/** The identity of a value that an output adds. */
export function valueIdentity(output: Port, name: string): string {
  const { node } = output;
  const withRows = node.type.role === "subgraphInput" ? node : exitOf(output);
  if (withRows) return rowIdentity(withRows.view.rows, name);
  const action = awaitedAction(node);
  if (action) return identityIn(action.returnUids, name);
  const field = fieldNamingValue(node);
  const isOwn = field !== undefined && node.view.name(field) === name;
  return identityIn((isOwn ? node.document : declarationNamedBy(node))?.uids, name);
}

/** `what` names the things that have them, in the plural. */
export function refuseRepeatedUids(
  uids: readonly (string | undefined)[],
  what: string,
  placeAt: (index: number) => Place,
  reporter: Reporter,
): void {
  const seen = new Set<string>();
  for (const [i, uid] of uids.entries()) {
    if (uid === undefined) continue;
    const message = `Two ${what} have the uid "${uid}", so a saved game could not tell them apart.`;
    if (seen.has(uid)) reporter.error(placeAt(i), "shared-uid", message, 'Remove "uid" from whichever is the copy.');
    seen.add(uid);
  }
}
