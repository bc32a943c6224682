import "./sidebar.css";
import { Plus } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import { type Declaration, DECLARATION_KINDS, type DeclarationKind, declarationsIn } from "../../document/name-ids.ts";
import type { GraphDocument, QueryDocument, VariableDocument } from "../../document/schema.ts";
import { addDeclaration, KINDS } from "../editing/declaration-kinds.ts";
import { useDocument } from "../stores/document.ts";
import { inspect, useInspected } from "../stores/inspected.ts";
import { useView } from "../stores/view.ts";
import { IconButton } from "../ui/Button.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";

interface Row {
  readonly kind: DeclarationKind;
  /** Undefined for the heading of a kind. */
  readonly declaration?: Declaration;
  readonly index: number;
}

/** Everything that the file declares. Choosing one opens it in the inspector. */
export function Project(): ReactElement {
  const document = useDocument((state) => state.document);
  const [filter, setFilter] = useState("");
  const rows = useMemo(
    () =>
      DECLARATION_KINDS.flatMap((kind): Row[] => {
        const all = declarationsIn(document, kind).map((declaration, index) => ({ kind, declaration, index }));
        const shown = all.filter(({ declaration }) => declaration.name.toLowerCase().includes(filter.toLowerCase()));
        return filter && shown.length === 0 ? [] : [{ kind, index: -1 }, ...shown];
      }),
    [document, filter],
  );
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
          row.declaration ? <Item {...row} declaration={row.declaration} /> : <Heading kind={row.kind} />
        }
      />
    </div>
  );
}

function Heading({ kind }: { kind: DeclarationKind }): ReactElement {
  const add = (): void =>
    addDeclaration(
      kind,
      kind === "graph" ? undefined : useDocument.getState().document.graphs[useView.getState().graph]?.side,
    );
  return (
    <div className="hstack project-heading">
      <h2 className="heading grow">{KINDS[kind].plural}</h2>
      <IconButton icon={Plus} label={`New ${kind}`} onClick={add} />
    </div>
  );
}

function Item({ kind, index, declaration }: Required<Row>): ReactElement {
  const isInspected = useInspected(({ inspected }) => inspected?.kind === kind && inspected.index === index);
  const { icon: Icon, colour } = KINDS[kind];
  return (
    <button
      type="button"
      className="list-row"
      aria-current={isInspected}
      title={declaration.help}
      onClick={() => inspect({ kind, index })}
    >
      <Icon size={14} color={colour} aria-hidden />
      <span className="clip project-name">{declaration.name}</span>{" "}
      <span className="grow clip soft project-detail">{detailOf(declaration)}</span>
    </button>
  );
}

function detailOf(declaration: Declaration): string {
  const { type, per, returns, subgraph } = declaration as Partial<
    Pick<VariableDocument, "type" | "per"> & Pick<QueryDocument, "returns"> & Pick<GraphDocument, "subgraph">
  >;
  const args = Object.keys(declaration.args ?? {}).join(", ");
  return [
    declaration.side === "client" && "client",
    subgraph && "subgraph",
    type,
    per && "each",
    args && `(${args})`,
    returns,
  ]
    .filter(Boolean)
    .join(" ");
}
