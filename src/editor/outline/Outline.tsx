import "./outline.css";
import { ListTree } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { goToNode } from "../problems/reveal.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { showGraph, useView } from "../stores/view.ts";
import { Empty } from "../ui/Empty.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { type OutlineLine, outlineOf } from "./outline.ts";

const DEEPEST_INDENT = 6;

export function Outline(): ReactElement {
  const checked = useAnalysis((analysis) => analysis.checked);
  const library = useAnalysis((analysis) => analysis.library);
  const lines = useMemo(() => (checked ? outlineOf(checked, library) : []), [checked, library]);
  if (!lines.some(({ node }) => node !== undefined))
    return <Empty icon={ListTree}>Add a source, and its trigger reads here as “when … if … then …”.</Empty>;
  return <VirtualList label="Outline" items={lines} rowHeight={24} render={(line) => <Line line={line} />} />;
}

function Line({ line }: { line: OutlineLine }): ReactElement {
  const { graph, node, type, depth, word } = line;
  const selected = useView((view) => view.graph === graph && node !== undefined && view.nodes.has(node));
  const text = line.text();
  if (node === undefined) {
    return (
      <button type="button" className="list-row heading outline-graph" onClick={() => showGraph(graph)}>
        <span className="clip">{text}</span>
      </button>
    );
  }
  return (
    <button
      type="button"
      className={`list-row outline-line ${depth === 0 ? "first" : ""}`}
      style={{ paddingLeft: 10 + 9 * Math.min(depth, DEEPEST_INDENT) }}
      aria-current={selected}
      title={`${word} ${text}`}
      onClick={() => goToNode(graph, node)}
    >
      <b style={{ color: `var(--kind-${type?.kind})` }}>{word}</b> <span className="clip">{text}</span>
    </button>
  );
}
