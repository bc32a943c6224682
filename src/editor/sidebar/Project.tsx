import { Plus, Tag } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { groupBy } from "../../document/group-by.ts";
import "./sidebar.css";
import { type Declaration, DECLARATION_KINDS, type DeclarationKind, listedIn } from "../../document/name-ids.ts";
import type {
  ActionDocument,
  EnumDocument,
  GraphDocument,
  QueryDocument,
  TableDocument,
  VariableDocument,
} from "../../document/schema.ts";
import { findTags } from "../checking/pipeline.ts";
import type { TagUses } from "../checking/usages.ts";
import { useAnswer } from "../checking/use-answer.ts";
import { addDeclaration, BEHAVIOUR, KINDS } from "../editing/declaration-kinds.ts";
import { ownerKindOf } from "../editing/declare.ts";
import { useDocument } from "../stores/document.ts";
import { inspect, useInspected } from "../stores/inspected.ts";
import { showDialog } from "../stores/layout.ts";
import { useView } from "../stores/view.ts";
import { openTable } from "../tables/open-table.ts";
import { IconButton } from "../ui/Button.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";

/** The heading of a kind, one of its declarations, or a tag. */
type Row = { readonly heading: Group } | Listing | TagUses;

type Group = DeclarationKind | "behaviour" | "tag";

interface Listing {
  readonly kind: DeclarationKind;
  readonly index: number;
  readonly declaration: Declaration;
  /** For a variable that is listed under its behaviour or subgraph. */
  readonly graph?: GraphDocument;
}

const GROUPS = DECLARATION_KINDS.flatMap((kind) => (kind === "graph" ? ([kind, "behaviour"] as const) : [kind]));

function groupOf({ kind, declaration, graph }: Listing): Group | undefined {
  if (graph) return undefined;
  return kind === "graph" && ownerKindOf(declaration as GraphDocument) === "behaviour" ? "behaviour" : kind;
}

/** Everything that the file declares, and its tags. Choosing one opens it in the inspector. */
export function Project(): ReactElement {
  const document = useDocument((state) => state.document);
  const tags = useAnswer(findTags);
  const [filter, setFilter] = useState("");
  const rows = useMemo((): Row[] => {
    const matches = (name: string): boolean => name.toLowerCase().includes(filter.toLowerCase());
    const all = DECLARATION_KINDS.flatMap((kind) =>
      listedIn(document, kind).map(({ item, graph }, index): Listing => ({ kind, index, declaration: item, graph })),
    );
    const [byGroup, byGraph] = [groupBy(all, groupOf), groupBy(all, ({ graph }) => graph)];
    const declared = GROUPS.flatMap((group): Row[] => {
      const shown = (byGroup.get(group) ?? []).flatMap((listing) => {
        const own = (byGraph.get(listing.declaration as GraphDocument) ?? []).filter(({ declaration }) =>
          matches(declaration.name),
        );
        return own.length > 0 || matches(listing.declaration.name) ? [listing, ...own] : [];
      });
      return filter && shown.length === 0 ? [] : [{ heading: group }, ...shown];
    });
    const shownTags = tags?.filter(({ name }) => matches(name)) ?? [];
    return shownTags.length > 0 ? [...declared, { heading: "tag" }, ...shownTags] : declared;
  }, [document, tags, filter]);
  return (
    <div className="project">
      <input
        className="input"
        type="search"
        aria-label="Filter the project"
        placeholder="Filter"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      <VirtualList
        label="Project"
        items={rows}
        rowHeight={26}
        render={(row) =>
          "heading" in row ? <Heading kind={row.heading} /> : "kind" in row ? <Item {...row} /> : <TagItem {...row} />
        }
      />
    </div>
  );
}

function Heading({ kind }: { kind: Group }): ReactElement {
  const add = (what: Exclude<Group, "tag">): void =>
    what === "behaviour"
      ? showDialog(what)
      : addDeclaration(
          what,
          what === "graph" ? undefined : useDocument.getState().document.graphs[useView.getState().graph]?.side,
        );
  return (
    <div className="hstack project-heading">
      <h2 className="heading grow">
        {kind === "tag" ? "Tags" : (kind === "behaviour" ? BEHAVIOUR : KINDS[kind]).plural}
      </h2>
      {kind !== "tag" && <IconButton icon={Plus} label={`New ${kind}`} onClick={() => add(kind)} />}
    </div>
  );
}

function TagItem({ name, count }: TagUses): ReactElement {
  const isInspected = useInspected(({ inspected }) => inspected?.kind === "tag" && inspected.name === name);
  return (
    <button
      type="button"
      className="list-row"
      aria-current={isInspected}
      onClick={() => inspect({ kind: "tag", name })}
    >
      <Tag size={14} color="var(--kind-entity)" aria-hidden />
      <span className="clip project-name">{name}</span>{" "}
      <span className="grow clip soft project-detail">{count === 1 ? "1 use" : `${count} uses`}</span>
    </button>
  );
}

function Item(listing: Listing): ReactElement {
  const { kind, index, declaration, graph } = listing;
  const isInspected = useInspected(({ inspected }) => inspected?.kind === kind && inspected.index === index);
  const { icon: Icon, colour } = groupOf(listing) === "behaviour" ? BEHAVIOUR : KINDS[kind];
  return (
    <button
      type="button"
      className={graph ? "list-row project-owned" : "list-row"}
      aria-current={isInspected}
      title={declaration.help}
      onClick={() => inspect({ kind, index })}
      onDoubleClick={() => kind === "table" && openTable(index)}
    >
      <Icon size={14} color={colour} aria-hidden />
      <span className="clip project-name">{declaration.name}</span>{" "}
      <span className="grow clip soft project-detail">{detailOf(declaration)}</span>
    </button>
  );
}

function detailOf(declaration: Declaration): string {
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
  } = declaration as Partial<
    Pick<VariableDocument, "type" | "per" | "const"> &
      Pick<EnumDocument, "values"> &
      Pick<TableDocument, "columns"> &
      Pick<QueryDocument, "returns"> &
      Pick<ActionDocument, "waits"> &
      Pick<GraphDocument, "subgraph" | "for">
  >;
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
