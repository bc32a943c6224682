import "./timeline.css";
import type { KeyboardEvent, PointerEvent, ReactElement } from "react";
import { MARK } from "../../../debug/replay/marks.ts";
import type { Replay } from "../../../debug/replay/replay.ts";
import { MICROS } from "../../../runtime/values/time.ts";
import { tickTime } from "../../../sandbox/ticks.ts";
import { usePreview, useReplay } from "../../session/session.ts";
import { playhead, seek, seekToShow } from "../../session/transport.ts";
import { clockText } from "./clock-text.ts";
import { Clock } from "./Clock.tsx";
import { FuturesBar } from "./FuturesBar.tsx";
import { lanePath, LANES, spanOf, WIDTH } from "./lanes.ts";

const JUMPS = new Map([
  ["ArrowLeft", -tickTime(1)],
  ["ArrowDown", -tickTime(1)],
  ["ArrowRight", tickTime(1)],
  ["ArrowUp", tickTime(1)],
  ["PageDown", -10 * MICROS],
  ["PageUp", 10 * MICROS],
  ["Home", -Infinity],
  ["End", Infinity],
]);

/** Arrows go by a tick, with Shift by a second, and with Ctrl or ⌘ to the next mark. */
function onKeyDown(event: KeyboardEvent, { marks, end }: Replay): void {
  const jump = JUMPS.get(event.key);
  if (jump === undefined) return;
  event.preventDefault();
  const isArrow = event.key.startsWith("Arrow");
  const mark =
    isArrow && (event.ctrlKey || event.metaKey) ? marks.next(playhead(), jump > 0 ? 1 : -1, ~MARK.wait) : undefined;
  if (mark !== undefined) seekToShow(mark);
  else seek(Math.max(0, Math.min(end, playhead() + (isArrow && event.shiftKey ? Math.sign(jump) * MICROS : jump))));
}

const toSeconds = (micros: number): number => Number((micros / MICROS).toFixed(3));

export function Timeline(): ReactElement {
  const replay = useReplay();
  const goal = usePreview((state) => state.goal);
  const now = goal === null ? (replay?.sandbox.micros ?? 0) : playhead();
  const end = Math.max(now, replay?.end ?? 0);
  const span = spanOf(end);
  const drag = ({ currentTarget, clientX, pointerId }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) seek(((clientX - left) / width) * span);
  };
  return (
    <>
      {replay && <FuturesBar futures={replay.futures} />}
      <div className="timeline">
        <div className="timeline-clock">
          <Clock now={now} end={end} />
          <span className="soft">{end > now ? `of ${clockText(end)}` : end < 60 * MICROS ? "seconds" : "minutes"}</span>
        </div>
        <ul className="timeline-legend" aria-hidden>
          {LANES.slice(0, -1).map(({ name }) => (
            <li key={name} data-lane={name}>
              {name}
            </li>
          ))}
        </ul>
        <div
          role="slider"
          tabIndex={0}
          className="timeline-track"
          aria-label="Timeline"
          aria-valuemin={0}
          aria-valuemax={toSeconds(end)}
          aria-valuenow={toSeconds(now)}
          aria-valuetext={`${toSeconds(now)} seconds`}
          aria-busy={goal !== null}
          onKeyDown={(event) => replay && onKeyDown(event, replay)}
          onPointerDown={(event) => {
            if (event.button === 0) event.currentTarget.setPointerCapture(event.pointerId);
            drag(event);
          }}
          onPointerMove={drag}
        >
          <svg viewBox={`0 0 ${WIDTH} 40`} preserveAspectRatio="none" aria-hidden>
            <rect className="timeline-recorded" width={(end / span) * WIDTH} height={40} />
            {replay &&
              LANES.map(({ name, marks }) => (
                <path key={name} data-lane={name} d={lanePath(replay.marks, marks, span)} />
              ))}
            <rect
              className="timeline-future"
              x={(now / span) * WIDTH}
              width={((end - now) / span) * WIDTH}
              height={40}
            />
          </svg>
          <span className="timeline-head" style={{ left: `${(now / span) * 100}%` }} />
          <span className="timeline-busy">Replaying…</span>
        </div>
      </div>
    </>
  );
}
