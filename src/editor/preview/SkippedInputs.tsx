import type { ReactElement } from "react";
import type { Replay, Skipped } from "../../debug/replay/replay.ts";
import { TimeLink } from "../debugger/timeline/TimeLink.tsx";

const MOST_LISTED = 5;

/** The recorded inputs that the edited file no longer takes. They are kept, so undoing the edit brings them back. */
export function SkippedInputs({ replay: { skipped } }: { replay: Replay }): ReactElement | null {
  if (skipped.size === 0) return null;
  const listed: [index: number, input: Skipped][] = [];
  for (const entry of skipped) if (listed.push(entry) === MOST_LISTED) break;
  return (
    <details className="skipped-inputs">
      <summary>
        {skipped.size === 1 ? "1 input no longer fits, and was" : `${skipped.size} inputs no longer fit, and were`}{" "}
        skipped
      </summary>
      {listed.map(([index, { micros, text, why }]) => (
        <p key={index}>
          <TimeLink micros={micros} /> {text && `${text}.`} {why}
        </p>
      ))}
    </details>
  );
}
