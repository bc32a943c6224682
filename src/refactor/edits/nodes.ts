import type { Preset } from "../../definition/node.ts";
import { newUid } from "../../document/identity.ts";
import type { GraphDocument, NodeDocument } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import { FreshNames } from "./scope.ts";
import { type Point, removeWires, storedPoint, touches } from "./wires.ts";

export interface NewNode extends Pick<Preset, "fields" | "rows"> {
  readonly type: string;
  /** The id that it would like. By default, its type. */
  readonly id?: string;
  readonly size?: Point;
}

/** Returns the new node's id. */
export function addNode(graph: GraphDocument, { type, id: wanted, size, fields, rows }: NewNode, at?: Point): string {
  const id = new FreshNames(graph.nodes?.map((node) => node.id) ?? []).take(wanted ?? type);
  const node = {
    id,
    type,
    at,
    size,
    fields: fields && Object.keys(fields).length > 0 ? fields : undefined,
    rows: rows?.length ? rows.map((row) => ({ ...row, uid: newUid() })) : undefined,
    uid: newUid(),
  };
  (graph.nodes ??= []).push(copyJson(node) as NodeDocument);
  return id;
}

/** Their wires go too. The members of a deleted state pass to the state around it. */
export function deleteNodes(graph: GraphDocument, ids: ReadonlySet<string>): void {
  const outerStates = new Map<string, string | undefined>();
  for (const { id, state } of graph.nodes ?? []) if (ids.has(id)) outerStates.set(id, state);
  if (outerStates.size === 0) return;
  graph.nodes = graph.nodes!.filter(({ id }) => !ids.has(id));
  removeWires(graph, (wire) => touches(wire, ids));
  for (const node of graph.nodes) {
    let { state } = node;
    // A damaged file can hold a circle of states.
    for (let left = outerStates.size; state !== undefined && outerStates.has(state); left--)
      state = left > 0 ? outerStates.get(state) : undefined;
    setState(node, state);
  }
}

export function setState(node: NodeDocument, state: string | undefined): void {
  if (state === undefined) delete node.state;
  else node.state = state;
}

export function setMuted(graph: GraphDocument, ids: ReadonlySet<string>, muted: boolean): void {
  for (const node of graph.nodes ?? []) {
    if (!ids.has(node.id)) continue;
    if (muted) node.muted = true;
    else delete node.muted;
  }
}

export function placeAt(item: { at?: [number, number] }, place: Point): void {
  const at = storedPoint(place);
  if (item.at?.[0] !== at[0] || item.at[1] !== at[1]) item.at = at;
}

export function moveNodes(graph: GraphDocument, places: ReadonlyMap<string, Point>): void {
  for (const node of graph.nodes ?? []) {
    const at = places.get(node.id);
    if (at) placeAt(node, at);
  }
}
