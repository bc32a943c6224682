import { sideOf } from "../../document/declarations.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { foldName } from "../../runtime/effects/event-table.ts";
import type { Side } from "../../runtime/engine/program.ts";
import type { ValueType } from "../../runtime/values/types.ts";

export type Path = readonly (string | number)[];

/** Where the file keeps each kind of declaration. */
export const DECLARATION_PATHS = {
  graph: ["graphs"],
  variable: ["variables"],
  event: ["events"],
  action: ["actions"],
  query: ["queries"],
  message: ["messages"],
  zone: ["scene", "zones"],
} as const;

export type DeclarationKind = keyof typeof DECLARATION_PATHS;

export const DECLARATION_KINDS = Object.keys(DECLARATION_PATHS) as DeclarationKind[];

/** What the things that a file declares have in common. */
export interface Declaration {
  name: string;
  side?: Side;
  help?: string;
  args?: Record<string, ValueType>;
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], root);
}

/** The file's own list, so changing a draft's changes the draft. */
export function declarationsIn(document: CuewireDocument, kind: DeclarationKind): Declaration[] {
  return (valueAt(document, DECLARATION_PATHS[kind]) ?? []) as Declaration[];
}

/** Identifies something that has a name by its position, which a rename does not change. */
export type NameId = string;

export const nameIds = {
  declaration: (kind: DeclarationKind, index: number): NameId => `${kind} ${index}`,
  argument: (owner: NameId, index: number): NameId => `${owner} argument ${index}`,
  node: (graph: number, index: number): NameId => `graph ${graph} node ${index}`,
  row: (node: NameId, index: number): NameId => `${node} row ${index}`,
  /** A signal value that a node names in one of its fields, as a Let does. */
  value: (node: NameId): NameId => `${node} value`,
};

/** Stands for a meaning that the file does not declare, and so cannot rename. */
export const BUILT_IN: NameId = "built in";

export interface Found {
  readonly id: NameId;
  readonly kind: DeclarationKind;
  readonly index: number;
  readonly declaration: Declaration;
}

/** Finds declarations by name, as the checker does. */
export class DeclarationIndex {
  private readonly found = new Map<string, Found>();

  constructor(document: CuewireDocument) {
    for (const kind of DECLARATION_KINDS) {
      for (const [index, declaration] of declarationsIn(document, kind).entries()) {
        const side = sideOf(declaration);
        const keys = [keyOf(kind, side, declaration.name)];
        if (kind === "event" && side === "client") keys.push(keyOf("playback", side, declaration.name));
        for (const key of keys)
          if (!this.found.has(key))
            this.found.set(key, { id: nameIds.declaration(kind, index), kind, index, declaration });
      }
    }
  }

  /** `kind` is a kind of declaration, or what a field `refers` to. */
  find(kind: string, side: Side, name: unknown): Found | undefined {
    return typeof name === "string" ? this.found.get(keyOf(kind, side, name)) : undefined;
  }
}

function keyOf(kind: string, side: Side, name: string): string {
  if (kind === "playback") return `playback ${foldName(name)}`;
  if (kind === "openEvent") return keyOf("event", "server", name);
  if (kind === "subgraph" || kind === "graph") return `graph ${name}`;
  return kind === "zone" || kind === "message" ? `${kind} ${name}` : `${kind} ${side} ${name}`;
}

export function argumentOf(owner: Found | undefined, name: string): NameId[] {
  const index = Object.keys(owner?.declaration.args ?? {}).indexOf(name);
  return owner && index >= 0 ? [nameIds.argument(owner.id, index)] : [];
}

/** One place where a file spells a name. */
export interface Mention {
  /** Leads to the text that holds the name, or with `isKey` to the value whose key it is. */
  readonly path: Path;
  readonly isKey?: boolean;
  /** The part of the text, if not all of it. */
  readonly range?: readonly [start: number, end: number];
  /** The part is a quoted string in an expression. */
  readonly isQuoted?: boolean;
  /** Several, where different paths supply a signal value. None, where the name is a mistake. */
  readonly means: readonly NameId[];
  readonly declares?: boolean;
}
