import type { ReactElement } from "react";
import { seekToShow } from "../../session/transport.ts";
import { clockText } from "./clock-text.ts";

/** A time, which rewinds the preview to it when pressed. */
export function TimeLink({ micros, tabIndex }: { micros: number; tabIndex?: number }): ReactElement {
  return (
    <button
      type="button"
      className="time-link"
      title="Go to this moment"
      tabIndex={tabIndex}
      onClick={() => seekToShow(micros)}
    >
      {clockText(micros)}
    </button>
  );
}
