import type { CuewireDocument } from "../../runtime/document/schema.ts";
import type { Side } from "../../runtime/engine/program.ts";
import type { ValueType } from "../../runtime/values/types.ts";

export const DECLARATION_KINDS = ["graph", "variable", "event", "action", "query", "message", "zone"] as const;

export type DeclarationKind = (typeof DECLARATION_KINDS)[number];

/** What the things that a file declares have in common. */
export interface Declaration {
  name: string;
  side?: Side;
  help?: string;
  args?: Record<string, ValueType>;
}

/** The file's own list, so changing a draft's changes the draft. */
export function declarationsIn(document: CuewireDocument, kind: DeclarationKind): Declaration[] {
  const { graphs, variables, events, actions, queries, messages, scene } = document;
  const lists = {
    graph: graphs,
    variable: variables,
    event: events,
    action: actions,
    query: queries,
    message: messages,
    zone: scene?.zones,
  };
  return (lists[kind] ?? []) as Declaration[];
}
