import type { ReactElement } from "react";
import type { Sentence } from "../../debug/why/words.ts";
import { FlowNodeLink } from "./NodeLink.tsx";
import { ObservedValues } from "./ObservedValues.tsx";
import { TimeLink } from "./TimeLink.tsx";

export function SentenceView({ line: { node, text, observed } }: { line: Sentence }): ReactElement {
  return (
    <span>
      {node && <FlowNodeLink node={node} />} {text}
      <ObservedValues seen={observed} />
    </span>
  );
}

/** One thing after another. A time is given wherever it changes. */
export function Chain({ label, lines }: { label: string; lines: readonly Sentence[] }): ReactElement {
  return (
    <ol className="chain" aria-label={label}>
      {lines.map((line, i) => (
        <li key={i}>
          <span>
            {line.micros !== undefined && line.micros !== lines[i - 1]?.micros && <TimeLink micros={line.micros} />}
          </span>
          <SentenceView line={line} />
        </li>
      ))}
    </ol>
  );
}
