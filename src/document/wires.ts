import { splitPort } from "./names.ts";
import type { WireDocument } from "./schema.ts";

/** A wire with its ends taken apart. */
export interface IndexedWire {
  /** Its place in the graph's `wires`. */
  readonly index: number;
  /** As the file has them: `node.port`. */
  readonly start: string;
  readonly end: string;
  readonly fromId: string;
  readonly output: string;
  readonly toId: string;
  readonly input: string;
}

export interface WireIndex {
  readonly wires: readonly IndexedWire[];
  /** By node id, the wire that feeds each port but `in`. Where a file has several into one field, the first counts. */
  readonly feeding: ReadonlyMap<string, Map<string, IndexedWire>>;
}

export function indexWires(documents: readonly WireDocument[] = []): WireIndex {
  const feeding = new Map<string, Map<string, IndexedWire>>();
  const wires = documents.map(([start, end], index): IndexedWire => {
    const [fromId, output] = splitPort(start);
    const [toId, input] = splitPort(end);
    const wire = { index, start, end, fromId, output, toId, input };
    // Most wires lead to `in`, which is never a field.
    if (input === "in") return wire;
    let ports = feeding.get(toId);
    if (!ports) feeding.set(toId, (ports = new Map<string, IndexedWire>()));
    if (!ports.has(input)) ports.set(input, wire);
    return wire;
  });
  return { wires, feeding };
}
