import type { Declarations } from "../document/declarations.ts";
import { type FieldValue, isExpression, type NodeDocument, type RowDocument } from "../document/schema.ts";
import type { IndexedWire } from "../document/wires.ts";
import { numberText } from "../runtime/values/text.ts";
import { type HostValue, isList, own } from "../runtime/values/types.ts";
import type { NodeType, NodeView } from "./node.ts";
import { specInBehaviour } from "./shape.ts";

/** A field's value as a designer would read it. */
export function showValue(value: FieldValue | undefined, unit?: string): string {
  if (value === undefined) return "?";
  if (value === null) return "none";
  return unit ? `${showValue(value)} ${unit}` : plainText(value);
}

function plainText(value: FieldValue): string {
  if (isExpression(value)) return value.expr;
  if (typeof value === "number") return numberText(value);
  if (isList(value)) return `(${value.map((member) => showValue(member)).join(", ")})`;
  return typeof value === "string" ? value : JSON.stringify(value);
}

const NO_ROWS: readonly RowDocument[] = [];

export class DocumentNodeView implements NodeView {
  constructor(
    private readonly node: NodeDocument,
    private readonly type: NodeType,
    readonly declarations: Declarations,
    /** The wire into each field or row that has one. */
    private readonly wired: ReadonlyMap<string, IndexedWire> | undefined,
  ) {}

  get id(): string {
    return this.node.id;
  }

  get rows(): readonly RowDocument[] {
    return this.node.rows ?? NO_ROWS;
  }

  has(field: string): boolean {
    return own(this.node.fields, field) !== undefined || this.wired?.get(field) !== undefined;
  }

  literal(field: string): HostValue | undefined {
    const value = this.value(field);
    return isExpression(value) || this.wired?.get(field) !== undefined ? undefined : value;
  }

  name(field: string): string {
    const value = this.literal(field);
    return typeof value === "string" ? value : "";
  }

  isComputedRow(id: string): boolean {
    return this.wired?.has(id) === true || isExpression(this.rows.find((row) => row.id === id)?.value);
  }

  show(field: string): string {
    return showValue(this.wired?.get(field)?.start ?? this.value(field), own(this.type.fields, field)?.unit);
  }

  private value(field: string): FieldValue | undefined {
    const given = own(this.node.fields, field);
    if (given !== undefined) return given;
    const spec = own(this.type.fields, field);
    return (spec && this.declarations.hasSelf ? specInBehaviour(field, spec) : spec)?.default;
  }
}
