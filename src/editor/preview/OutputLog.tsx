import { memo, type ReactElement, useLayoutEffect, useRef } from "react";
import { outputText } from "../../debug/why/words.ts";
import type { Output } from "../../runtime/engine/options.ts";
import { toMicros } from "../../runtime/values/time.ts";
import { NodeLink } from "../debugger/NodeLink.tsx";
import { TimeLink } from "../debugger/timeline/TimeLink.tsx";
import { useReplay } from "../session/session.ts";
import { useSize } from "../ui/use-size.ts";
import { SkippedInputs } from "./SkippedInputs.tsx";

const MOST_ROWS = 200;
/** Scrolled to within this of the end, it follows new lines. */
const NEAR_END_PX = 24;

const Row = memo(function Row({ output }: { output: Output }): ReactElement {
  const { at, kind, client, graph, node, self } = output;
  return (
    <div className="log-row" data-kind={kind}>
      <TimeLink micros={toMicros(at)} tabIndex={-1} />
      <span>
        {typeof client === "string" && <span className="badge">{client}</span>}{" "}
        {typeof graph === "string" && typeof node === "string" && node !== "" && (
          <NodeLink graph={graph} id={node} self={self as string | undefined} />
        )}{" "}
        {outputText(output)}
      </span>
    </div>
  );
});

/** Log lines, faults and actions, up to the moment that is shown. */
export function OutputLog(): ReactElement {
  const replay = useReplay();
  const box = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const total = replay?.journal.log.total ?? 0;
  const rows = replay?.journal.log.items(total - MOST_ROWS) ?? [];
  const last = rows.at(-1);
  const { height } = useSize(box);
  useLayoutEffect(() => {
    if (last && height > 0 && follows.current) box.current!.scrollTop = box.current!.scrollHeight;
  }, [last, height]);
  return (
    <div className="preview-output">
      <h2 className="heading hstack">
        <span>Output</span>
        {total > rows.length && (
          <span className="grow clip">
            last {rows.length} of {total}
          </span>
        )}
      </h2>
      {replay && <SkippedInputs replay={replay} />}
      <div
        ref={box}
        role="log"
        aria-label="Output"
        tabIndex={0}
        className="log"
        data-empty="Log lines, actions and faults appear here."
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) =>
          (follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX)
        }
      >
        {rows.map((output, i) => (
          <Row key={total - rows.length + i} output={output} />
        ))}
      </div>
    </div>
  );
}
