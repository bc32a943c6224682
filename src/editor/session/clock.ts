/** The one loop that moves the replay. Everything else only says where it should go. */
import { RecordingReplay } from "../../debug/replay/recording-replay.ts";
import type { Bookmark, Replay } from "../../debug/replay/replay.ts";
import { messageOf } from "../../runtime/engine/fault.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { currentStops } from "../stores/live.ts";
import { notify } from "../stores/notices.ts";
import {
  asLive,
  asRecording,
  hasUnshownInput,
  type Moment,
  noteUnshownInput,
  refreshPanelsIfDue,
  show,
  usePreview,
} from "./session.ts";

/** A longer gap between two pictures counts as this long, so that a stall is not followed by a burst. */
const LONGEST_GAP_MS = 1000;
/** Playing may take this much of the time between two pictures. A graph that needs more runs slow. */
const PLAY_SHARE = 0.5;
const LONGEST_PLAY_SLICE_MS = 50;
/** A seek may hold the page this long once, and then goes on in shorter slices. */
const FIRST_SEEK_SLICE_MS = 150;
const SEEK_SLICE_MS = 30;
/** Of each picture's time, what looking ahead through a recording may take. */
const SURVEY_SLICE_MS = { paused: 25, playing: 6 };
const KEEP_UP_SLICE_MS = 20;
/** After a longer piece of work than this, the page is left alone for as long again. */
const HEAVY_MS = 60;

interface Seek {
  readonly target: number | Bookmark;
  readonly kind: Moment["kind"];
  /** Run on arriving, before the moment is shown. */
  readonly onArrival?: (replay: Replay) => void;
  started: boolean;
}

let pendingSeek: Seek = { target: 0, kind: "seek", started: false };
/** Game time that is due but is less than a tick, in microseconds. */
let owed = 0;
let lastPictureAt: number | undefined;
let restUntil = 0;

export function sliceOf(ms: number): () => boolean {
  const deadline = performance.now() + ms;
  return () => performance.now() > deadline;
}

/** Sends the replay to a time or a bookmark, in place of wherever it was going. */
export function goTo(target: Seek["target"], kind: Moment["kind"] = "seek", onArrival?: Seek["onArrival"]): void {
  const isRestarting = usePreview.getState().goal !== null && pendingSeek.kind === "restart";
  pendingSeek = { target, kind: isRestarting ? "restart" : kind, onArrival, started: false };
  owed = 0;
  usePreview.setState({ goal: typeof target === "number" ? target : target.micros });
}

/** Where the replay is on its way to, if anywhere. */
export function pendingTarget(): Seek["target"] | undefined {
  return usePreview.getState().goal === null ? undefined : pendingSeek.target;
}

/** Does something with the replay now, or once it has caught up. */
export function whenThere(action: (replay: Replay) => void): void {
  const { replay, goal } = usePreview.getState();
  if (!replay) return;
  if (goal === null) {
    action(replay);
    return finish(replay, "play");
  }
  const { onArrival } = pendingSeek;
  pendingSeek = {
    ...pendingSeek,
    onArrival(arrived) {
      onArrival?.(arrived);
      action(arrived);
    },
  };
}

function seek(replay: Replay): void {
  const arrived = replay.seek(pendingSeek.target, sliceOf(pendingSeek.started ? SEEK_SLICE_MS : FIRST_SEEK_SLICE_MS));
  pendingSeek.started = true;
  if (!arrived) return;
  pendingSeek.onArrival?.(replay);
  finish(replay, pendingSeek.kind);
}

function play(replay: Replay, elapsedMs: number): void {
  const from = replay.micros;
  const target = from + owed + (elapsedMs * usePreview.getState().speed * MICROS) / 1000;
  const wasHalted = replay.halt !== null;
  const arrived = replay.advance(target, {
    ...currentStops(),
    isOutOfTime: sliceOf(Math.min(elapsedMs * PLAY_SHARE, LONGEST_PLAY_SLICE_MS)),
  });
  owed = arrived && !replay.halt ? target - replay.micros : 0;
  // A game that takes input is still going, and will have more.
  const hasEnded = !replay.takesInput && replay.isAtEnd;
  if (hasEnded) usePreview.setState({ playing: false });
  const live = asLive(replay);
  if (live?.isAtEnd) {
    live.isKeepingUp = true;
    live.pauseGame(false);
  }
  if (wasHalted || hasEnded || replay.micros !== from || hasUnshownInput()) finish(replay, "play");
}

/** Plays what a running game has sent. It does not wait for a picture, since the game pauses only when this finds a stop. */
export function keepUp(): void {
  const { replay, goal } = usePreview.getState();
  const live = asLive(replay);
  if (live && goal !== null && document.hidden) seek(live);
  if (!live?.isKeepingUp || goal !== null || live.isAtEnd) return;
  live.advance(Infinity, { ...currentStops(), isOutOfTime: sliceOf(KEEP_UP_SLICE_MS) });
  if (live.halt) finish(live, "play");
  else noteUnshownInput();
}

function showSurvey(replay: RecordingReplay | null): void {
  if (!replay) return;
  const { start, end, surveyed, isSurveyed } = replay;
  const percent = isSurveyed ? 100 : Math.min(99, Math.floor(((surveyed - start) / (end - start || 1)) * 100));
  if (percent !== usePreview.getState().surveyPercent) usePreview.setState({ surveyPercent: percent });
}

function finish(replay: Replay, kind: Moment["kind"]): void {
  if (replay.halt && replay.halt !== usePreview.getState().halt) usePreview.setState({ playing: false });
  show(kind);
}

function beforePicture(now: number): void {
  const { replay, playing, goal } = usePreview.getState();
  if (document.hidden) lastPictureAt = undefined;
  if (!replay || document.hidden || (now < restUntil && (goal === null || pendingSeek.started))) return;
  const elapsedMs = Math.min(now - (lastPictureAt ?? now), LONGEST_GAP_MS);
  lastPictureAt = now;
  const isFirstSlice = goal !== null && !pendingSeek.started;
  const startedAt = performance.now();
  try {
    keepUp();
    if (goal !== null) seek(replay);
    else if (usePreview.getState().playing) play(replay, asLive(replay)?.isKeepingUp ? 0 : elapsedMs);
    else if (hasUnshownInput()) show("play");
    refreshPanelsIfDue();
    const recording = asRecording(replay);
    if (recording && goal === null && !recording.isSurveyed)
      recording.survey(sliceOf(SURVEY_SLICE_MS[playing ? "playing" : "paused"]));
    showSurvey(recording);
  } catch (thrown) {
    usePreview.setState({ playing: false, goal: null });
    notify(`The preview has stopped: ${messageOf(thrown)}`, { tone: "error", id: "preview" });
  }
  const tookMs = performance.now() - startedAt;
  if (tookMs > HEAVY_MS && !isFirstSlice) restUntil = performance.now() + tookMs;
}

/** Returns a function that stops it. */
export function startClock(): () => void {
  let request = requestAnimationFrame(function loop(now) {
    request = requestAnimationFrame(loop);
    beforePicture(now);
  });
  const forgetLastPicture = (): void => (lastPictureAt = undefined);
  document.addEventListener("visibilitychange", forgetLastPicture);
  return () => {
    cancelAnimationFrame(request);
    document.removeEventListener("visibilitychange", forgetLastPicture);
  };
}
