import type { AddedType } from "../../definition/ports.ts";
import { itemType, own, type ValueType } from "../../runtime/values/types.ts";
import type { FlowNode, Port, Scope } from "./flow.ts";

/** Where a signal value at some port can have come from. */
export interface Origins {
  /** The last output to add it, on each path. */
  readonly suppliers: readonly Port[];
  /** The start of a path that never adds it. */
  readonly lacking: Port | undefined;
  /** No path brings it, and the suppliers are only those that could be meant. */
  readonly isGuess?: boolean;
}

/** Undefined until the field that decides it has been checked. */
export function resolveType(node: FlowNode, added: AddedType | undefined): ValueType | undefined {
  if (typeof added !== "object") return added;
  const type = node.inferred?.get("typeOf" in added ? added.typeOf : added.itemOf);
  return type && "itemOf" in added ? itemType(type) : type;
}

export function suppliedType(output: Port, name: string): ValueType | undefined {
  return resolveType(output.node, own(output.spec.adds, name));
}

/** Searches backwards for the suppliers of signal values. Asked in flow order, it walks each stretch once a name. */
export class OriginFinder {
  private readonly known = new Map<FlowNode | Scope, Map<string, Map<Port, Origins>>>();

  /** With `node`, only that node's outputs count. */
  find(at: Port, scope: Scope, name: string, node?: FlowNode): Origins {
    let byName = this.known.get(node ?? scope);
    if (!byName) this.known.set(node ?? scope, (byName = new Map<string, Map<Port, Origins>>()));
    let known = byName.get(name);
    if (!known) byName.set(name, (known = new Map<Port, Origins>()));
    const shapes = (port: Port): boolean =>
      (node ? port.node === node : port.node.scope === scope) && own(port.spec.adds, name) !== undefined;

    // Every port on an unbranched stretch has the same answer.
    const stretch = [at];
    let top = at;
    while (
      top.before.length === 1 &&
      !top.spontaneous &&
      !known.has(top) &&
      !shapes(top) &&
      top.before[0]!.order < top.order
    ) {
      stretch.push((top = top.before[0]!));
    }
    const origins = known.get(top) ?? search(top, shapes, known);
    // Keeping only the branching points bounds the memory that many names along one long chain would take.
    for (const port of stretch) if (port === at || port.after.length > 1) known.set(port, origins);
    return origins;
  }
}

function search(from: Port, shapes: (port: Port) => boolean, known: ReadonlyMap<Port, Origins>): Origins {
  const suppliers = new Set<Port>();
  let lacking: Port | undefined;
  let last: Origins | undefined;
  const reached = new Set([from]);
  for (const port of reached) {
    const found = known.get(port);
    if (found) {
      last = found;
      for (const supplier of found.suppliers) suppliers.add(supplier);
      lacking ??= found.lacking;
    } else if (shapes(port)) suppliers.add(port);
    else {
      if (port.spontaneous) lacking ??= port;
      for (const before of port.before) reached.add(before);
    }
  }
  // Where paths part and meet again the answer is one that is already known, and need not be kept twice.
  return last?.suppliers.length === suppliers.size && last.lacking === lacking
    ? last
    : { suppliers: [...suppliers], lacking };
}
