import { type ReactElement, type ReactNode, useCallback } from "react";
import { findUsages } from "../checking/pipeline.ts";
import type { Usage, UsageTarget } from "../checking/usages.ts";
import { useAnswer } from "../checking/use-answer.ts";
import { goToNode } from "../editing/reveal.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useView } from "../stores/view.ts";
import { NodeIcon } from "../ui/NodeIcon.tsx";
import { VirtualList } from "../ui/VirtualList.tsx";
import { Section } from "./Section.tsx";

const ROW_HEIGHT = 24;
const ROWS_SHOWN = 10;

/** Senders and writers are listed first. */
const isCause = ({ verb }: Usage): boolean => verb === "sends" || verb === "writes";

export function Usages({
  title,
  target,
  action,
}: {
  title: string;
  target: UsageTarget;
  action?: ReactNode;
}): ReactElement {
  const key = JSON.stringify(target);
  const usages = useAnswer(useCallback(() => findUsages(JSON.parse(key) as UsageTarget), [key]));
  return (
    <Section title={title} action={action}>
      {usages?.length === 0 && <p className="soft inspector-help">Nothing uses it yet.</p>}
      <div className="usages" style={{ height: Math.min(ROWS_SHOWN, usages?.length ?? 0) * ROW_HEIGHT }}>
        <VirtualList
          label="Usages"
          items={usages?.toSorted((a, b) => Number(isCause(b)) - Number(isCause(a))) ?? []}
          rowHeight={ROW_HEIGHT}
          render={(usage) => <UsageRow usage={usage} />}
        />
      </div>
    </Section>
  );
}

function UsageRow({ usage: { verb, label, node } }: { usage: Usage }): ReactElement {
  const type = useAnalysis(({ library }) => node && library.get(node.type));
  const selected = useView((view) => view.graph === node?.graph && view.nodes.has(label));
  if (!node) return <p className="list-row soft clip">{label}</p>;
  return (
    <button type="button" className="list-row" aria-current={selected} onClick={() => goToNode(node.graph, label)}>
      <NodeIcon type={type} size={13} />
      <span className="clip">{label}</span> <span className="soft">{verb}</span>{" "}
      <span className="grow clip soft usage-graph">{node.graphName}</span>
    </button>
  );
}
