import type { FlowNode, Port, Scope } from "../../compiler/check/flow.ts";
import type { SideCheck } from "../../compiler/check/side-check.ts";
import { splitPort } from "../../document/names.ts";
import { isExpression } from "../../document/schema.ts";
import { readReferences } from "./expression-names.ts";

/** The ports whose signals a node's field is read for. */
export function portsSeenBy(node: FlowNode, field: string): Port[] {
  const sees = node.shape.fields.get(field)?.sees;
  if (sees !== undefined || node.inputs.size === 0)
    return [...node.outputs.values()].filter(({ name }) => (sees ?? name) === name);
  return [...node.inputs.values()].filter(({ spec }) => spec.reads?.includes(field) !== false);
}

/** Says which outputs put a name on the signals that reach a field. */
export class SignalNames {
  /** For each node id, the fields that read one of its values. */
  private readers: Map<string, [FlowNode, string][]> | undefined;

  constructor(
    private readonly check: SideCheck,
    private readonly scope: Scope,
  ) {}

  /** `lacking`: some signal gets there without it. */
  suppliers(node: FlowNode, field: string, name: string): { ports: Port[]; lacking: boolean } {
    if (!this.scope.suppliers.has(name)) return { ports: [], lacking: false };
    const origins = this.portsReading(node, field).map((port) => this.check.origins.find(port, this.scope, name));
    return {
      ports: [...new Set(origins.flatMap(({ suppliers }) => suppliers))],
      lacking: origins.some(({ suppliers, lacking }) => lacking !== undefined && suppliers.length === 0),
    };
  }

  /** A formula has no signal of its own. It sees that of each of its readers. */
  private portsReading(node: FlowNode, field: string): Port[] {
    if (node.type.role !== "formula") return portsSeenBy(node, field);
    const readers = (this.readers ??= this.findReaders());
    const formulas = new Set([node]);
    const ports: Port[] = [];
    for (const formula of formulas) {
      for (const [reader, readerField] of readers.get(formula.document.id) ?? []) {
        if (reader.type.role === "formula") formulas.add(reader);
        else ports.push(...portsSeenBy(reader, readerField));
      }
    }
    return ports;
  }

  private findReaders(): Map<string, [FlowNode, string][]> {
    const readers = new Map<string, [FlowNode, string][]>();
    const add = (id: string, reader: FlowNode | undefined, field: string): void => {
      if (reader)
        readers
          .set(id, readers.get(id) ?? [])
          .get(id)!
          .push([reader, field]);
    };
    for (const [from, to] of this.scope.graph.wires ?? []) {
      const [reader, field] = splitPort(to);
      add(splitPort(from)[0], this.scope.nodes.get(reader), field);
    }
    for (const node of this.scope.nodes.values()) {
      const { fields = {}, rows = [] } = node.document;
      const given = [
        ...Object.entries(fields),
        ...rows.flatMap((row) => Object.values(row).map((value) => [row.id, value] as const)),
      ];
      for (const [field, value] of given)
        for (const { name, property } of isExpression(value) ? readReferences(value.expr) : [])
          if (property === "value") add(name, node, field);
    }
    return readers;
  }
}
