import { type ReactElement, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { MICROS } from "../../../runtime/values/time.ts";
import { pause, seek } from "../../session/transport.ts";
import { notify } from "../../stores/notices.ts";
import { clockText, readClock } from "./clock-text.ts";

const LONGEST_SKIP = 3600 * MICROS;

function goToTyped(text: string, end: number): boolean {
  const micros = readClock(text);
  const isInReach = micros !== undefined && micros <= end + LONGEST_SKIP;
  if (isInReach) seek(micros, LONGEST_SKIP);
  else notify("Type a time such as 20, 1:30 or 250ms, at most an hour past the end.", { tone: "warning", id: "clock" });
  return isInReach;
}

/** The time that is shown. Pressing it lets another be typed, in the past or still to come. */
export function Clock({ now, end }: { now: number; end: number }): ReactElement {
  const [isTyping, setTyping] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  if (!isTyping)
    return (
      <button
        ref={button}
        type="button"
        className="timeline-now"
        title="Go to a time"
        onClick={() => {
          pause();
          setTyping(true);
        }}
      >
        {clockText(now)}
      </button>
    );
  return (
    <input
      className="input timeline-now"
      aria-label="Go to a time"
      autoFocus
      defaultValue={clockText(now)}
      onFocus={({ target }) => target.select()}
      onBlur={() => setTyping(false)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !goToTyped(event.currentTarget.value, end)) return;
        event.preventDefault();
        flushSync(() => setTyping(false));
        button.current?.focus();
      }}
    />
  );
}
