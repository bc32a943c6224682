import { Box, ChevronDown, ChevronRight, type LucideIcon, Plus, Tag } from "lucide-react";
import { type ReactElement, type ReactNode, useMemo, useState } from "react";
import { graphAt } from "../../document/name-ids.ts";
import { fileOf } from "../../project/parts.ts";
import { findTags } from "../checking/pipeline.ts";
import type { TagUses } from "../checking/usages.ts";
import { useAnswer } from "../checking/use-answer.ts";
import "./sidebar.css";
import { addDeclaration, BEHAVIOUR, KINDS } from "../editing/declaration-kinds.ts";
import { worstByLevel } from "../editing/problem-places.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { inspect, useInspected } from "../stores/inspected.ts";
import { showDialog } from "../stores/layout.ts";
import { useView } from "../stores/view.ts";
import { openTable } from "../tables/open-table.ts";
import { IconButton } from "../ui/Button.tsx";
import { Menu, MenuItem } from "../ui/Menu.tsx";
import { ToneIcon } from "../ui/ToneIcon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { detailOf, type Group, groupOf, type Listing, rowsOf } from "./project-rows.ts";

/** Everything that the game declares, and its tags. Choosing one opens it in the inspector. */
export function Project(): ReactElement {
  const document = useDocument((state) => state.document);
  const level = useView((view) => view.level);
  const tags = useAnswer(findTags);
  const [filter, setFilter] = useState("");
  const rows = useMemo(() => rowsOf(document, tags ?? [], level, filter), [document, tags, level, filter]);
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
        keptInView={rows.findIndex((row) => "kind" in row && row.kind === "level" && row.index === level)}
        render={(row) =>
          "heading" in row ? (
            <Heading kind={row.heading} />
          ) : !("kind" in row) ? (
            <TagItem {...row} />
          ) : row.kind === "level" ? (
            <LevelItem {...row} />
          ) : (
            <Item {...row} />
          )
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
          what === "graph" ? undefined : graphAt(useDocument.getState().document, useView.getState().graph)?.side,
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

function LevelItem(listing: Listing): ReactElement {
  const { index, item } = listing;
  const isOpen = useView((view) => view.level === index);
  const tone = useAnalysis(({ diagnostics }) => worstByLevel(diagnostics).get(index));
  return (
    <div className={`hstack project-level ${isOpen ? "open" : ""}`}>
      <Item {...listing} icon={isOpen ? ChevronDown : ChevronRight}>
        {tone && <ToneIcon tone={tone} />}
      </Item>
      {isOpen && (
        <Menu trigger={<IconButton icon={Plus} label={`Add to ${item.name}`} />}>
          {(["graph", "subgraph", "variable", "zone"] as const).map((what) => (
            <MenuItem
              key={what}
              icon={what === "subgraph" ? Box : KINDS[what].icon}
              onSelect={() => addDeclaration(what, undefined, index)}
            >
              {what === "subgraph" ? "Subgraph" : KINDS[what].title}
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}

function Item(listing: Listing & { icon?: LucideIcon; children?: ReactNode }): ReactElement {
  const { kind, index, item, graph, level, children } = listing;
  const isInspected = useInspected(({ inspected }) => inspected?.kind === kind && inspected.index === index);
  const isShown = useView((view) => kind === "graph" && view.graph === index);
  const { icon, colour } = groupOf(listing) === "behaviour" ? BEHAVIOUR : KINDS[kind];
  const Icon = listing.icon ?? icon;
  return (
    <button
      type="button"
      className={isShown ? "list-row project-shown" : "list-row"}
      style={{ paddingLeft: 10 + 16 * [graph, level].filter(Boolean).length }}
      aria-current={isInspected}
      title={[item.help, fileOf(item)].filter(Boolean).join("\n") || undefined}
      onClick={() => inspect({ kind, index })}
      onDoubleClick={() => kind === "table" && openTable(index)}
    >
      <Icon size={14} color={colour} aria-hidden />
      <span className="clip project-name">{item.name}</span>{" "}
      <span className="grow clip soft project-detail">{detailOf(item)}</span>
      {children}
    </button>
  );
}
