import type { ReactElement } from "react";
import type { Line } from "../../debug/why/words.ts";
import { FlowNodeLink } from "./NodeLink.tsx";
import { SeenValues } from "./SeenValues.tsx";
import { TimeLink } from "./TimeLink.tsx";

export function Sentence({ line: { node, text, seen } }: { line: Line }): ReactElement {
  return (
    <span>
      {node && <FlowNodeLink node={node} />} {text}
      <SeenValues seen={seen} />
    </span>
  );
}

/** One thing after another. A time is given wherever it changes. */
export function Chain({ label, lines }: { label: string; lines: readonly Line[] }): ReactElement {
  return (
    <ol className="chain" aria-label={label}>
      {lines.map((line, i) => (
        <li key={i}>
          <span>
            {line.micros !== undefined && line.micros !== lines[i - 1]?.micros && <TimeLink micros={line.micros} />}
          </span>
          <Sentence line={line} />
        </li>
      ))}
    </ol>
  );
}
