import { splitPort } from "../../document/names.ts";
import type { GraphDocument, WireDocument } from "../../document/schema.ts";

export type Point = readonly [x: number, y: number];

const FURTHEST = 1e9;

/** A point as files keep it: whole numbers, and never so large that sums of them cease to be numbers. */
export function storedPoint([x, y]: Point): [number, number] {
  const stored = (value: number): number => Math.round(Math.max(-FURTHEST, Math.min(FURTHEST, value))) || 0;
  return [stored(x), stored(y)];
}

/**
 * Wires `node.output` to `node.input`, unless they are already wired. A field takes one data wire, so a data wire
 * replaces any other into it. It does not check that the wire can work: see `judgeWire`.
 */
export function connect(graph: GraphDocument, from: string, to: string, kind: "signal" | "data"): void {
  if (graph.wires?.some((wire) => wire[0] === from && wire[1] === to)) return;
  if (kind === "data") removeWires(graph, (wire) => wire[1] === to);
  (graph.wires ??= []).push([from, to]);
}

export function removeWires(graph: GraphDocument, unwanted: (wire: WireDocument, index: number) => boolean): void {
  const kept = graph.wires?.filter((wire, index) => !unwanted(wire, index));
  if (kept && kept.length < graph.wires!.length) graph.wires = kept;
}

/** Removes the wires at one side of `node.port`. */
export function disconnect(graph: GraphDocument, end: string, side: "input" | "output"): void {
  removeWires(graph, (wire) => wire[side === "output" ? 0 : 1] === end);
}

export function touches([from, to]: WireDocument, nodes: ReadonlySet<string>): boolean {
  return nodes.has(splitPort(from)[0]) || nodes.has(splitPort(to)[0]);
}

/** Makes a wire run earlier (-1) or later (1) among the wires of its output. Returns its new index. */
export function shiftWire(graph: GraphDocument, index: number, step: -1 | 1): number {
  const wires = graph.wires!;
  const wire = wires[index]!;
  let other = index + step;
  while (wires[other] && wires[other]![0] !== wire[0]) other += step;
  if (!wires[other]) return index;
  wires[index] = wires[other]!;
  wires[other] = wire;
  return other;
}

/** Sets the points that a wire is drawn through. */
export function routeWire(graph: GraphDocument, index: number, via: readonly Point[]): void {
  const [from, to, { via: old, ...rest } = {}] = graph.wires![index]!;
  if (via.length > 0) graph.wires![index] = [from, to, { ...rest, via: via.map(storedPoint) }];
  else if (old) graph.wires![index] = Object.keys(rest).length > 0 ? [from, to, rest] : [from, to];
}

/** Leads a wire through a node. The first half keeps the wire's turn among those of its output. */
export function insertOnWire(graph: GraphDocument, index: number, input: string, output: string): void {
  routeWire(graph, index, []);
  const wire = graph.wires![index]!;
  graph.wires!.push([output, wire[1]]);
  wire[1] = input;
}
