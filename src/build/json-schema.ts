import { z } from "zod";
import type { FieldSpecs, NodeLibrary, NodeType } from "../definition/node.ts";
import type { FieldSpec } from "../definition/ports.ts";
import { documentSchema, valueType } from "../document/schema.ts";
import { itemType, type ScalarType, VALUE_TYPES } from "../runtime/values/types.ts";

type Schema = z.core.JSONSchema.BaseSchema;

const listOf = (items: Schema): Schema => ({ type: "array", items });
const NUMERIC: Schema = { anyOf: [{ type: "number" }, { type: "boolean" }] };
const NOT_AN_OBJECT: Schema = { not: { type: "object" } };

const TYPE: Schema = {
  anyOf: [{ enum: [...VALUE_TYPES] }, { type: "string", description: "An enum or a table, or with [] a list of one." }],
};

/** The literals that the conversion table lets a field of each type hold. */
const LITERALS: Record<ScalarType, Schema> = {
  bool: NUMERIC,
  int: NUMERIC,
  float: NUMERIC,
  text: NOT_AN_OBJECT,
  vec3: { ...listOf({ type: "number" }), minItems: 3, maxItems: 3 },
  color: {
    anyOf: [
      { type: "string", pattern: "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$" },
      { ...listOf({ type: "number", minimum: 0, maximum: 255 }), minItems: 3, maxItems: 4 },
    ],
  },
  entity: { type: "null" },
};

/** The JSON Schema of a graph file, with each node's fields. A node of a type that it does not know is let through. */
export function graphFileSchema(library: NodeLibrary): Schema {
  const types = [...library.values()];
  const schema = z.toJSONSchema(documentSchema, {
    io: "input",
    override: ({ zodSchema, jsonSchema }) => (zodSchema as unknown) === valueType && Object.assign(jsonSchema, TYPE),
  });
  const node = membersOf(membersOf(schema, "graphs"), "nodes");
  node.properties!.type = {
    anyOf: [...types.map(({ type, help }) => ({ const: type, description: help })), { type: "string" }],
  };
  node.allOf = types.map((type) => ({
    if: { properties: { type: { const: type.type } }, required: ["type"] },
    // oxlint-disable-next-line unicorn/no-thenable
    then: nodeSchema(type),
  }));
  const expression: Schema = { type: "object", properties: { expr: { type: "string" } }, required: ["expr"] };
  return { title: "Cuewire graph file", ...schema, $defs: { ...schema.$defs, expression } };
}

function membersOf(object: Schema, list: string): Schema {
  return (object.properties![list] as Schema).items as Schema;
}

function nodeSchema(type: NodeType): Schema {
  const rows: Schema = type.rows
    ? {
        ...listOf(fieldsSchema(type.rows.fields, false, { id: { type: "string" }, uid: { type: "string" } })),
        description: type.rows.help,
      }
    : { type: "array", maxItems: 0 };
  // A node with a `shape` may gain fields from what the file declares.
  return { properties: { fields: fieldsSchema(type.fields ?? {}, type.shape !== undefined), rows } };
}

function fieldsSchema(specs: FieldSpecs, additionalProperties: boolean, others?: Record<string, Schema>): Schema {
  const fields = Object.entries(specs).filter(([, spec]) => !spec.derived);
  const properties = { ...others, ...Object.fromEntries(fields.map(([name, spec]) => [name, fieldSchema(spec)])) };
  return { type: "object", properties, additionalProperties };
}

function fieldSchema(spec: FieldSpec): Schema {
  const literal = literalSchema(spec);
  return {
    description: spec.help,
    default: spec.default,
    ...(spec.mode === "literal" ? literal : { anyOf: [literal, { $ref: "#/$defs/expression" }] }),
  };
}

function literalSchema({ type, choices, refers, min, max }: FieldSpec): Schema {
  if (refers === "type") return TYPE;
  if (choices) return { enum: [...choices] };
  if (type === "any") return NOT_AN_OBJECT;
  if (type === "list" || itemType(type)) return { type: "array" };
  if (min === undefined && max === undefined) return LITERALS[type as ScalarType];
  return { anyOf: [{ type: "number", minimum: min, maximum: max }, { type: "boolean" }] };
}
