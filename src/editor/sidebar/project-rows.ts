/** The game as a tree, in rows. */
import { groupBy } from "../../document/group-by.ts";
import {
  type Declaration,
  DECLARATION_KINDS,
  type DeclarationKind,
  type Listed,
  listedIn,
} from "../../document/name-ids.ts";
import type {
  ActionDocument,
  CuewireDocument,
  EnumDocument,
  GraphDocument,
  QueryDocument,
  SceneDocument,
  TableDocument,
  VariableDocument,
} from "../../document/schema.ts";
import type { TagUses } from "../checking/usages.ts";
import { ownerKindOf } from "../editing/declare.ts";

export type Group = DeclarationKind | "behaviour" | "tag";

export interface Listing extends Listed {
  readonly kind: DeclarationKind;
  readonly index: number;
}

/** The heading of a kind, one of its declarations, or a tag. */
export type Row = { readonly heading: Group } | Listing | TagUses;

const GROUPS: readonly Group[] = [
  "level",
  "graph",
  "behaviour",
  ...DECLARATION_KINDS.filter((kind) => kind !== "level" && kind !== "graph"),
];

export function groupOf({ kind, item }: Listing): Group {
  return kind === "graph" && ownerKindOf(item as GraphDocument) === "behaviour" ? "behaviour" : kind;
}

/** What a level or a graph has is listed under it. Only the level at `open` shows that, unless there is a filter. */
export function rowsOf(
  document: CuewireDocument,
  tags: readonly TagUses[],
  open: number | null,
  filter: string,
): Row[] {
  const matches = ({ name }: { name: string }): boolean => name.toLowerCase().includes(filter.toLowerCase());
  const all = DECLARATION_KINDS.flatMap((kind) =>
    listedIn(document, kind).map((listed, index): Listing => ({ ...listed, kind, index })),
  );
  const byOwner = groupBy(all, (listing): unknown => listing.graph ?? listing.level ?? groupOf(listing));
  const below = (owner: unknown): Listing[] =>
    (byOwner.get(owner) ?? []).flatMap((listing) => {
      const isShut = listing.kind === "level" && listing.index !== open && filter === "";
      const own = isShut ? [] : below(listing.item);
      return own.length > 0 || matches(listing.item) ? [listing, ...own] : [];
    });
  const section = (heading: Group, rows: readonly Row[]): Row[] =>
    rows.length === 0 && (filter !== "" || heading === "tag") ? [] : [{ heading }, ...rows];
  return [...GROUPS.flatMap((group) => section(group, below(group))), ...section("tag", tags.filter(matches))];
}

type Details = Partial<
  Pick<VariableDocument, "type" | "per" | "const"> &
    Pick<EnumDocument, "values"> &
    Pick<TableDocument, "columns" | "from"> &
    Pick<QueryDocument, "returns"> &
    Pick<ActionDocument, "waits"> &
    Pick<GraphDocument, "subgraph" | "for"> & { scene: SceneDocument }
>;

export function detailOf(declaration: Declaration): string {
  const {
    type,
    per,
    const: isConstant,
    returns,
    subgraph,
    for: tag,
    waits,
    values,
    columns,
    scene,
    from = scene?.from,
  } = declaration as Details;
  if (from !== undefined) return from.slice(from.lastIndexOf("/") + 1);
  const args = Object.keys(declaration.args ?? {}).join(", ");
  return [
    declaration.side === "client" && "client",
    subgraph && "subgraph",
    tag !== undefined && `each ${tag}`,
    type,
    per && "each",
    isConstant && "constant",
    (values ?? (columns && Object.keys(columns)))?.slice(0, 8).join(", "),
    args && `(${args})`,
    waits ? "waits" : typeof returns === "string" && returns,
  ]
    .filter(Boolean)
    .join(" ");
}
