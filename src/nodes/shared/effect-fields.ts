/** Fields that several effects share. */
import type { FieldSpec } from "../../definition/ports.ts";

export const follow = {
  type: "bool",
  mode: "literal",
  default: false,
  advanced: true,
  help: "It moves with its entity.",
} as const satisfies FieldSpec;

export const lasting = {
  type: "bool",
  mode: "literal",
  default: false,
  advanced: true,
  help: "It stays until a signal at `stop`, and players who join later get it too.",
} as const satisfies FieldSpec;

export const LIFE = { type: "float", unit: "s", min: 0, max: 3600, help: "How long it is seen." } as const;
export const SIZE = { type: "float", min: 0, max: 100_000 } as const;
