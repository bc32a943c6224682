import { TriangleAlert } from "lucide-react";
import "./compiled.css";
import { type ReactElement, useMemo, useState } from "react";
import type { CompiledProgram } from "../../compiler/compile.ts";
import { isError } from "../../document/diagnostics.ts";
import { goToNode } from "../editing/reveal.ts";
import { Highlighted } from "../fields/expression/highlight.tsx";
import { useAnalysis } from "../stores/analysis.ts";
import { findGraph } from "../stores/view.ts";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { type Listing, listingsOf } from "./listings.ts";

const CODE = "Code";
const LONGEST_HIGHLIGHTED = 2000;

/** What the graphs became: the scheduler's tables, the event table and the generated JavaScript. */
export function Compiled(): ReactElement {
  const program = useAnalysis(({ lastGood }) => lastGood?.program);
  const listings = useMemo(() => (program ? listingsOf(program) : []), [program]);
  const isOutdated = useAnalysis(({ diagnostics }) => diagnostics.some(isError));
  const [shown, setShown] = useState<string>();
  if (!program) return <Empty>Nothing is compiled until the file has no errors.</Empty>;
  const listing = listings.find(({ title }) => title === (shown ?? title));
  return (
    <div className="compiled">
      {isOutdated && (
        <p role="status" className="compiled-outdated hstack">
          <TriangleAlert size={14} aria-hidden /> The file has errors, so this is its last version that had none.
        </p>
      )}
      <div className="hstack compiled-choices" role="group" aria-label="Part of the program">
        {listings.map(({ title, rows }) => (
          <Button key={title} variant="quiet" aria-pressed={title === listing?.title} onClick={() => setShown(title)}>
            {title} <span className="badge">{rows.length}</span>
          </Button>
        ))}
        <Button variant="quiet" aria-pressed={!listing} onClick={() => setShown(CODE)}>
          {CODE}
        </Button>
      </div>
      {listing ? <Table listing={listing} /> : <Code program={program} />}
    </div>
  );
}

function Table({ listing: { title, columns, rows, none } }: { listing: Listing }): ReactElement {
  if (rows.length === 0) return <Empty>{none}</Empty>;
  const cells = (texts: readonly string[]): ReactElement[] =>
    texts.map((text, i) => (
      <span key={i} className="clip" title={text}>
        {text}{" "}
      </span>
    ));
  return (
    <>
      <div className="compiled-row heading">{cells(columns)}</div>
      <VirtualList
        key={title}
        label={title}
        items={rows}
        rowHeight={26}
        render={({ texts, graph, node }) =>
          node === undefined ? (
            <div className="compiled-row code">{cells(texts)}</div>
          ) : (
            <button
              type="button"
              className="list-row compiled-row code"
              onClick={() => goToNode(findGraph(graph!), node)}
            >
              {cells(texts)}
            </button>
          )
        }
      />
    </>
  );
}

function Code({ program: { source } }: { program: CompiledProgram }): ReactElement {
  const lines = useMemo(
    () =>
      `// Server, with the calls that the debugger listens to\n${source.server}\n// Client\n${source.client}`.split(
        "\n",
      ),
    [source],
  );
  return (
    <div className="compiled-code code">
      <VirtualList
        label="Generated code"
        items={lines}
        rowHeight={18}
        render={(line) =>
          line.length > LONGEST_HIGHLIGHTED || line.startsWith("//") ? line : <Highlighted code={line} />
        }
      />
    </div>
  );
}
