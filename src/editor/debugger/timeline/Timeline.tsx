import "./timeline.css";
import type { KeyboardEvent, PointerEvent, ReactElement } from "react";
import { MARK } from "../../../debug/replay/marks.ts";
import type { Replay } from "../../../debug/replay/replay.ts";
import { MICROS } from "../../../runtime/values/time.ts";
import { asPreview, asRecording, usePreview, useReplay } from "../../session/session.ts";
import { playhead, seek, seekToShow } from "../../session/transport.ts";
import { clockText } from "./clock-text.ts";
import { Clock } from "./Clock.tsx";
import { FuturesBar } from "./FuturesBar.tsx";
import { lanePath, LANES, spanOf, WIDTH } from "./lanes.ts";

const JUMPS = new Map([
  ["ArrowLeft", -MICROS],
  ["ArrowDown", -MICROS],
  ["ArrowRight", MICROS],
  ["ArrowUp", MICROS],
  ["PageDown", -10 * MICROS],
  ["PageUp", 10 * MICROS],
  ["Home", -Infinity],
  ["End", Infinity],
]);

/** Arrows go by a tick, with Shift by a second, and with Ctrl or ⌘ to the next mark. */
function onKeyDown(event: KeyboardEvent, { marks, start, end, source }: Replay): void {
  const jump = JUMPS.get(event.key);
  if (jump === undefined) return;
  event.preventDefault();
  const isArrow = event.key.startsWith("Arrow");
  const mark =
    isArrow && (event.ctrlKey || event.metaKey) ? marks.next(playhead(), jump > 0 ? 1 : -1, ~MARK.wait) : undefined;
  if (mark !== undefined) seekToShow(mark);
  else if (isArrow && !event.shiftKey) seek(jump > 0 ? source.tickAfter(playhead()) : source.tickBy(playhead() - 1));
  else seek(Math.max(start, Math.min(end, playhead() + jump)));
}

const toSeconds = (micros: number): number => Number((micros / MICROS).toFixed(3));

export function Timeline(): ReactElement {
  const replay = useReplay();
  const preview = asPreview(replay);
  const testStart = usePreview((state) => state.testStart);
  // The marks of a recording fill in as it is surveyed.
  usePreview((state) => state.surveyPercent);
  const differsAt = asRecording(replay)?.comparison.first?.micros;
  const goal = usePreview((state) => state.goal);
  const now = goal === null ? (replay?.now ?? 0) : playhead();
  const end = Math.max(now, replay?.end ?? 0);
  const start = replay?.start ?? 0;
  // Only a length that is growing needs room to grow into.
  const span = replay?.takesInput === false ? Math.max(end - start, 1) : spanOf(end - start);
  const along = (micros: number): string => `${((micros - start) / span) * 100}%`;
  const drag = ({ currentTarget, clientX, pointerId }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) seek(start + ((clientX - left) / width) * span);
  };
  return (
    <>
      {preview && <FuturesBar futures={preview.futures} />}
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
          aria-valuemin={toSeconds(start)}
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
            <rect className="timeline-recorded" width={((end - start) / span) * WIDTH} height={40} />
            {replay &&
              LANES.map(({ name, marks }) => (
                <path key={name} data-lane={name} d={lanePath(replay.marks, marks, span)} />
              ))}
            <rect
              className="timeline-future"
              x={((now - start) / span) * WIDTH}
              width={((end - now) / span) * WIDTH}
              height={40}
            />
          </svg>
          {testStart !== null && (
            <span
              className="timeline-stretch"
              style={{ left: along(testStart), width: along(start + Math.max(0, now - testStart)) }}
            />
          )}
          {differsAt !== undefined && (
            <span
              className="timeline-differs"
              title="The first difference from the game"
              style={{ left: along(differsAt) }}
            />
          )}
          <span className="timeline-head" style={{ left: along(now) }} />
          <span className="timeline-busy">Replaying…</span>
        </div>
      </div>
    </>
  );
}
