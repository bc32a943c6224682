import { CircleDot, X } from "lucide-react";
import type { ReactElement } from "react";
import { parseExpression } from "../../compiler/expression/parse.ts";
import { chainSentences } from "../../debug/why/words.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { KEYS } from "../session/commands.ts";
import { splitKey } from "../session/selection.ts";
import { usePreview } from "../session/session.ts";
import { setBreakpoint, useLive } from "../stores/live.ts";
import { IconButton } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Chain } from "./Chain.tsx";
import { NodeLink } from "./NodeLink.tsx";

function syntaxProblem(condition: string): string | undefined {
  try {
    if (condition.trim() !== "") parseExpression(condition);
    return undefined;
  } catch (thrown) {
    return messageOf(thrown);
  }
}

function BreakpointRow({ node, condition }: { node: string; condition: string }): ReactElement {
  const { graph, id } = splitKey(node);
  const traced = usePreview(({ replay }) => replay?.traced);
  const [use] = traced?.server.uses.get(node) ?? traced?.client.uses.get(node) ?? [];
  const problem = !use
    ? "The running program has no such node."
    : use.type.role === "formula"
      ? "No signal passes through a formula. Stop at the node that reads it."
      : syntaxProblem(condition);
  return (
    <li>
      <div className="hstack">
        <NodeLink graph={graph} id={id} kind={use?.type.kind} />
        <input
          className="input code grow"
          aria-label={`Condition for stopping at ${id}`}
          aria-invalid={problem !== undefined}
          placeholder="always, or a condition such as hp < 30"
          spellCheck={false}
          value={condition}
          onChange={(event) => setBreakpoint(node, event.target.value)}
        />
        <IconButton icon={X} label={`Remove the breakpoint at ${id}`} onClick={() => setBreakpoint(node, undefined)} />
      </div>
      {problem && <p className="debug-problem">{problem}</p>}
    </li>
  );
}

export function BreakpointsPanel(): ReactElement {
  const breakpoints = useLive((live) => live.breakpoints);
  const picked = useLive((live) => live.picked);
  const last = usePreview(({ replay, halt }) => halt?.node && replay?.journal.recorders.get(halt.player ?? null)?.last);
  if (breakpoints.size === 0 && !last)
    return (
      <Empty icon={CircleDot}>
        <p>
          Select a node and press <kbd>{KEYS.breakpoint}</kbd> to stop whenever a signal reaches it.
        </p>
      </Empty>
    );
  return (
    <div className="debug-panel">
      {picked && <p className="soft">In its own behaviours, only {picked.id} stops, because it is picked.</p>}
      <ul aria-label="Breakpoints" className="vstack">
        {Array.from(breakpoints, ([node, condition]) => (
          <BreakpointRow key={node} node={node} condition={condition} />
        ))}
      </ul>
      {last?.cause && (
        <div>
          <h2 className="heading">How the signal got here</h2>
          <Chain label="How the signal got here" sentences={chainSentences(last.cause)} />
        </div>
      )}
    </div>
  );
}
