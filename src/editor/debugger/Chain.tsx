import type { ReactElement } from "react";
import type { ObservedValue } from "../../debug/trace/observed-values.ts";
import { distinctValues } from "../../debug/why/plain-text.ts";
import type { Sentence } from "../../debug/why/words.ts";
import { FlowNodeLink } from "./NodeLink.tsx";
import { TimeLink } from "./timeline/TimeLink.tsx";

const MOST_VALUES = 12;

export function ObservedValues({ values = [] }: { values?: readonly ObservedValue[] }): ReactElement {
  const distinct = distinctValues(values);
  return (
    <>
      {distinct.slice(0, MOST_VALUES).map(([label, text]) => (
        <span key={`${label} ${text}`}>
          {" "}
          <code className="observed">
            {label} = <b>{text}</b>
          </code>
        </span>
      ))}
      {distinct.length > MOST_VALUES && <span className="soft"> and {distinct.length - MOST_VALUES} more values</span>}
    </>
  );
}

export function SentenceView({
  sentence: { node, self, text, mentions, observed },
}: {
  sentence: Sentence;
}): ReactElement {
  const parts = text.split(/(“[^”]*”)/).map((part, i) => {
    const mentioned = mentions?.find(({ document }) => part === `“${document.id}”`);
    return mentioned ? <FlowNodeLink key={i} node={mentioned} /> : part;
  });
  return (
    <span>
      {node && <FlowNodeLink node={node} self={self} />} {parts}
      <ObservedValues values={observed} />
    </span>
  );
}

/** One thing after another. A time is given wherever it changes. */
export function Chain({ label, sentences }: { label: string; sentences: readonly Sentence[] }): ReactElement {
  return (
    <ol className="chain" aria-label={label}>
      {sentences.map((sentence, i) => (
        <li key={i}>
          <span>
            {sentence.micros !== undefined && sentence.micros !== sentences[i - 1]?.micros && (
              <TimeLink micros={sentence.micros} />
            )}
          </span>
          <SentenceView sentence={sentence} />
        </li>
      ))}
    </ol>
  );
}
