import { type ReactElement, useState } from "react";
import "./debugger.css";
import type { LiveInput } from "../../debug/replay/replay.ts";
import { hostZero } from "../../runtime/engine/data.ts";
import type { HostArgs } from "../../runtime/engine/options.ts";
import { actionOf, type ActionRun } from "../../runtime/game/action-calls.ts";
import { own } from "../../runtime/values/types.ts";
import { asPreview, sendInput, usePreview } from "../session/session.ts";
import { Button } from "../ui/Button.tsx";
import { ValueInput } from "./ValueInput.tsx";

const REASON = "failed in the preview";

/** Ends a pending call as the game would: a box for each result, and a button for each exit and for failing. */
export function CallEndings({ run }: { run: ActionRun }): ReactElement {
  const [given, setGiven] = useState<HostArgs>({});
  const { node } = run.slot;
  const { name, waits } = actionOf(node);
  const { exits, names, types } = waits!;
  const values = Object.fromEntries(
    names.map((result, i) => [result, own(given, result) ?? hostZero(node.engine.tables, types[i]!)]),
  );
  const end = (ending: LiveInput): void => {
    const { sandbox } = asPreview(usePreview.getState().replay)!;
    // The panel is drawn less often than the game ticks, so the call may be over.
    if (sandbox.pendingCalls().includes(run)) sendInput({ ...ending, ...sandbox.addressOf(run) });
  };
  return (
    <div className="call-endings" role="group" aria-label={`End ${name}`}>
      {names.map((result, i) => (
        <label key={result}>
          <span className="soft">{result}</span>
          <ValueInput
            label={`${result} of ${name}`}
            type={types[i]!}
            value={values[result]!}
            onCommit={(value) => setGiven({ ...given, [result]: value })}
          />
        </label>
      ))}
      {exits.map((exit) => (
        <Button key={exit} onClick={() => end({ finish: name, exit, ...(names.length > 0 && { values }) })}>
          {exit}
        </Button>
      ))}
      <Button variant="quiet" onClick={() => end({ fail: name, reason: REASON })}>
        fail
      </Button>
    </div>
  );
}
