import type { ReactElement } from "react";
import type { Replay } from "../../../debug/replay/replay.ts";
import { isLeftOut } from "../../../debug/trace/copies.ts";
import { callText } from "../../../debug/why/pending.ts";
import type { ActionRun } from "../../../runtime/game/action-calls.ts";
import { CallEndings } from "../../debugger/CallEndings.tsx";
import { asPreview } from "../../session/session.ts";
import { showDock } from "../../stores/layout.ts";
import { useLive } from "../../stores/live.ts";
import { Button } from "../../ui/Button.tsx";

const MOST_SHOWN = 3;

/** The calls that no stand-in will end, so that the designer must. */
export function unansweredCalls(replay: Replay): ActionRun[] {
  const { picked } = useLive.getState();
  const calls = asPreview(replay)?.sandbox.pendingCalls() ?? [];
  return calls.filter(({ data, slot }) => data.standIn === undefined && !isLeftOut(picked, slot.instance));
}

export function PendingCalls({ calls }: { calls: readonly ActionRun[] }): ReactElement | null {
  if (calls.length === 0) return null;
  return (
    <div role="group" aria-label="Waiting for the game" className="pending-calls">
      <h2 className="heading">Waiting for the game</h2>
      {calls.slice(0, MOST_SHOWN).map((run) => {
        const whose = (run.slot.instance.self ?? run.signal.who)?.id;
        return (
          <div key={`${run.slot.node.engine.tables.side} ${whose} ${run.place}`} className="pending-call">
            <span>
              {whose !== undefined && <span className="badge">{whose}</span>} {callText(run)}
            </span>
            <CallEndings run={run} />
          </div>
        );
      })}
      {calls.length > MOST_SHOWN && (
        <Button variant="quiet" onClick={() => showDock("pending")}>
          and {calls.length - MOST_SHOWN} more
        </Button>
      )}
    </div>
  );
}
