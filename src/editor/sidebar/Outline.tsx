import "./sidebar.css";
import { ListTree } from "lucide-react";
import type { ReactElement } from "react";
import type { OutlineLine } from "../checking/outline.ts";
import { readOutline } from "../checking/pipeline.ts";
import { useAnswer } from "../checking/use-answer.ts";
import { goToNode } from "../editing/reveal.ts";
import { showGraph, useView } from "../stores/view.ts";
import { Empty } from "../ui/Empty.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";

const DEEPEST_INDENT = 6;

export function Outline(): ReactElement | null {
  const lines = useAnswer(readOutline);
  if (!lines) return null;
  if (!lines.some(({ node }) => node !== undefined))
    return <Empty icon={ListTree}>Add a source, and its trigger reads here as “when … if … then …”.</Empty>;
  return <VirtualList label="Outline" items={lines} rowHeight={24} render={(line) => <OutlineRow line={line} />} />;
}

function OutlineRow({ line }: { line: OutlineLine }): ReactElement {
  const { graph, node, kind, depth, word, text } = line;
  const selected = useView((view) => view.graph === graph && node !== undefined && view.nodes.has(node));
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
      <b style={{ color: `var(--kind-${kind})` }}>{word}</b> <span className="clip">{text}</span>
    </button>
  );
}
