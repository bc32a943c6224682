/** The ways in and out of a subgraph that is being made. */
import type { Port, Scope } from "../../compiler/check/flow.ts";
import { identifierProblem, splitPort } from "../../document/names.ts";
import type { WireDocument } from "../../document/schema.ts";
import { copyJson } from "../../runtime/values/types.ts";
import type { FreshNames } from "../edits/scope.ts";

/** A new Input or Output node, and the ports whose signals pass through it. */
export interface BoundaryPort {
  readonly id: string;
  readonly from: Port[];
}

export interface Boundary {
  readonly entries: BoundaryPort[];
  readonly exits: BoundaryPort[];
  /** The signal wires of each side, cut at the doors. */
  readonly innerWires: WireDocument[];
  readonly outerWires: WireDocument[];
  /** The other wires, as they were. */
  readonly dataWires: WireDocument[];
}

/** Cuts the signal wires that cross the edge. `use` is the id of the node that stands for the subgraph. */
export function cutWires(scope: Scope, inside: ReadonlySet<string>, use: string, names: FreshNames): Boundary {
  const boundary: Boundary = { entries: [], exits: [], innerWires: [], outerWires: [], dataWires: [] };
  const { innerWires, outerWires } = boundary;
  const entryTo = new Map<string, BoundaryPort>();
  // Wires from one output share an exit only until one that stays inside comes between them, so their order is kept.
  const exitFrom = new Map<string, BoundaryPort>();
  for (const wire of copyJson(scope.graph.wires ?? [])) {
    const [from, to] = wire;
    const [source, output] = splitPort(from);
    const [target, input] = splitPort(to);
    const port = scope.nodes.get(target)?.inputs.has(input) ? scope.nodes.get(source)?.outputs.get(output) : undefined;
    if (!port) boundary.dataWires.push(wire);
    else if (inside.has(source) === inside.has(target)) {
      (inside.has(source) ? innerWires : outerWires).push(wire);
      exitFrom.delete(from);
    } else if (inside.has(target)) {
      let entry = entryTo.get(to);
      if (!entry) {
        entryTo.set(to, (entry = { id: names.take(input === "in" ? "enter" : input), from: [] }));
        boundary.entries.push(entry);
        innerWires.push([`${entry.id}.out`, to]);
      }
      entry.from.push(port);
      outerWires.push([from, `${use}.${entry.id}`]);
    } else {
      let exit = exitFrom.get(from);
      if (!exit) {
        exitFrom.set(
          from,
          (exit = { id: names.take(identifierProblem(output) ? `on_${output}` : output), from: [port] }),
        );
        boundary.exits.push(exit);
        innerWires.push([from, `${exit.id}.in`]);
      }
      outerWires.push([`${use}.${exit.id}`, to]);
    }
  }
  return boundary;
}

/** Whether a signal that leaves can come back in. */
export function leadsBack({ entries, exits }: Boundary): boolean {
  const reached = new Set(exits.flatMap(({ from }) => from));
  for (const port of reached) for (const next of port.after) reached.add(next);
  return entries.some(({ from }) => from.some((port) => reached.has(port)));
}
