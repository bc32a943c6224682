import { Hourglass } from "lucide-react";
import type { CSSProperties, ReactElement } from "react";
import { callText, countdownText, listPending, type Pending } from "../../debug/why/pending.ts";
import { asPreview, useReplay } from "../session/session.ts";
import { useLive } from "../stores/live.ts";
import { Empty } from "../ui/Empty.tsx";
import { CallEndings } from "./CallEndings.tsx";
import { FlowNodeLink } from "./NodeLink.tsx";

const MOST_ROWS = 100;

function leftText({ queued, paused, left }: Pending): string {
  if (queued) return "queued";
  return (left === Infinity ? "no limit" : countdownText(left)) + (paused ? ", paused" : "");
}

/** Everything that is yet to happen, soonest first. */
export function PendingPanel(): ReactElement {
  const replay = useReplay();
  const picked = useLive((live) => live.picked);
  const { items, count } = replay ? listPending(replay.journal, picked) : { items: [], count: 0 };
  if (count === 0)
    return <Empty icon={Hourglass}>Nothing is pending. Waits, calls, timers and scheduled checks appear here.</Empty>;
  const rows = items.slice(0, MOST_ROWS);
  return (
    <table className="debug-table pending" aria-label="Pending">
      <thead>
        <tr>
          <th>Node</th>
          <th>What</th>
          <th>Owner</th>
          <th>Time left</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((item) => (
          <tr key={item.id}>
            <td>
              <FlowNodeLink node={item.node} self={item.self} />
            </td>
            {item.call ? (
              <td className="pending-call">
                <span className="soft">{callText(item.call)}</span>
                {asPreview(replay) && <CallEndings run={item.call} />}
              </td>
            ) : (
              <td className="soft">{item.node.type.summary(item.node.view)}</td>
            )}
            <td>{item.owner ?? item.self ?? <span className="soft">game</span>}</td>
            <td className="time-left" style={{ "--left": item.left / item.length || 0 } as CSSProperties}>
              {leftText(item)}
            </td>
          </tr>
        ))}
        {count > rows.length && (
          <tr>
            <td colSpan={4} className="soft">
              and {count - rows.length} more
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
