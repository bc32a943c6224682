/** The ways in and out of a subgraph that is being made. */
import type { Port, Scope } from "../../compiler/check/flow.ts";
import { identifierProblem, splitPort } from "../../document/names.ts";
import type { WireDocument } from "../../document/schema.ts";
import { copyOf, type FreshNames } from "../edits/scope.ts";

/** A new Input or Output node, and the ports whose signals pass through it. */
export interface Door {
  readonly id: string;
  readonly from: Port[];
}

export interface Doors {
  readonly entries: Door[];
  readonly exits: Door[];
  /** The signal wires of each side, cut at the doors. */
  readonly innerWires: WireDocument[];
  readonly outerWires: WireDocument[];
  /** The other wires, as they were. */
  readonly dataWires: WireDocument[];
}

/** Cuts the signal wires that cross the edge. `use` is the id of the node that stands for the subgraph. */
export function cutWires(scope: Scope, inside: ReadonlySet<string>, use: string, names: FreshNames): Doors {
  const doors: Doors = { entries: [], exits: [], innerWires: [], outerWires: [], dataWires: [] };
  const { innerWires, outerWires } = doors;
  const entryTo = new Map<string, Door>();
  // Wires from one output share an exit only until one that stays inside comes between them, so their order is kept.
  const exitFrom = new Map<string, Door>();
  for (const wire of copyOf(scope.graph.wires ?? [])) {
    const [from, to] = wire;
    const [source, output] = splitPort(from);
    const [target, input] = splitPort(to);
    const port = scope.nodes.get(target)?.inputs.has(input) ? scope.nodes.get(source)?.outputs.get(output) : undefined;
    if (!port) doors.dataWires.push(wire);
    else if (inside.has(source) === inside.has(target)) {
      (inside.has(source) ? innerWires : outerWires).push(wire);
      exitFrom.delete(from);
    } else if (inside.has(target)) {
      let entry = entryTo.get(to);
      if (!entry) {
        entryTo.set(to, (entry = { id: names.take(input === "in" ? "enter" : input), from: [] }));
        doors.entries.push(entry);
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
        doors.exits.push(exit);
        innerWires.push([from, `${exit.id}.in`]);
      }
      outerWires.push([`${use}.${exit.id}`, to]);
    }
  }
  return doors;
}

/** Whether a signal that leaves can come back in. */
export function leadsBack({ entries, exits }: Doors): boolean {
  const reached = new Set(exits.flatMap(({ from }) => from));
  for (const port of reached) for (const next of port.after) reached.add(next);
  return entries.some(({ from }) => from.some((port) => reached.has(port)));
}
