import { type Future, PreviewReplay } from "../../debug/replay/preview-replay.ts";
import type { PreviewSettings } from "../../debug/replay/preview-source.ts";
import { Replay } from "../../debug/replay/replay.ts";
import { TracedProgram } from "../../debug/trace/traced-program.ts";
import type { Scenario, ScenarioInput } from "../../document/schema.ts";
import { toMicros } from "../../runtime/values/time.ts";
import { isSinglePlayer } from "../../sandbox/scenario.ts";
import { tickAfter } from "../../sandbox/ticks.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";
import { currentStops } from "../stores/live.ts";
import { notify } from "../stores/notices.ts";
import { goTo, pendingTarget, sliceOf, whenThere } from "./clock.ts";
import { useGames } from "./games.ts";
import { joining, playersToAdd, setUpOf } from "./players.ts";
import { openRecordedScenario } from "./recordings.ts";
import { asLive, asPreview, dropHeldInputs, type Moment, setReplay, usePreview } from "./session.ts";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10, 25, 100];

/** How long `advanceToNext` may look for something to happen. */
const LOOK_AHEAD_MS = 200;

const NOTHING_DUE = "Nothing more is due for a long while. Fire an event, or play on.";
const NOTHING_RECORDED = "Nothing more happens for a long while, or before the recording ends.";

/** Taking up a file this large would be felt between keystrokes, so it waits for a pause in the typing. */
const LARGE_FILE = { nodes: 3000, pauseMs: 400 };

/** Plays on from this moment, through any inputs that were recorded after it. A recording that is over begins again. */
export function play(): void {
  const { replay, goal } = usePreview.getState();
  if (replay?.takesInput === false && goal === null && replay.isAtEnd) return restart();
  usePreview.setState({ playing: true });
}

/** A running game that is being kept up with pauses too. */
export function pause(): void {
  const live = asLive(usePreview.getState().replay);
  if (live?.isKeepingUp) live.pauseGame(true);
  usePreview.setState({ playing: false });
  whenThere(() => {});
}

export function togglePlaying(): void {
  if (usePreview.getState().playing) pause();
  else play();
}

export function setSpeed(speed: number): void {
  usePreview.setState({ speed });
}

/** The time that is shown, or is about to be. */
export function playhead(): number {
  const { replay, goal } = usePreview.getState();
  return (goal === null ? replay?.micros : replay?.source.tickAfter(goal - 1)) ?? 0;
}

/** Pauses at the tick nearest to a time. The preview may go as far as `beyond` past its end. */
export function seek(micros: number, beyond = 0): void {
  const { replay } = usePreview.getState();
  if (!replay) return;
  dropHeldInputs();
  usePreview.setState({ playing: false });
  const { source, start, end } = replay;
  const [before, after] = [source.tickBy(micros), source.tickAfter(micros)];
  const nearest = micros - before < after - micros ? before : after;
  goTo(Math.max(start, Math.min(asPreview(replay) ? end + beyond : end, nearest)));
}

/** Pauses at the first tick that shows what happened at a time. */
export function seekToShow(micros: number): void {
  const { replay } = usePreview.getState();
  if (replay) seek(replay.source.tickAfter(micros - 1));
}

export function backATick(): void {
  const { replay } = usePreview.getState();
  if (replay) seek(replay.source.tickBy(playhead() - 1));
}

export function forwardATick(): void {
  usePreview.setState({ playing: false });
  whenThere((replay) => {
    replay.advance(replay.halt ? replay.micros : replay.source.tickAfter(replay.micros), currentStops());
  });
}

/** Goes on to the end of the next item, or to the next node that a signal reaches. */
export function advanceToNext(next: "item" | "node"): void {
  usePreview.setState({ playing: false });
  whenThere((replay) => {
    if (!replay.advanceToNext({ next, ...currentStops(), isOutOfTime: sliceOf(LOOK_AHEAD_MS) }))
      notify(replay.takesInput ? NOTHING_DUE : NOTHING_RECORDED, { id: "next" });
  });
}

function begin(traced: TracedProgram, inputs: readonly ScenarioInput[], settings?: PreviewSettings): PreviewReplay {
  const replay = new PreviewReplay(traced, inputs, settings);
  setReplay(replay, 0);
  return replay;
}

/** Goes to a time, with breakpoints on for its last tick. */
function playInto(micros: number, kind: Moment["kind"]): void {
  goTo(micros - 1, kind, (replay) => void replay.advance(micros, currentStops()));
}

/** Starts again: the preview from time 0 with the players, network and answers of this moment. */
export function restart(): void {
  if (useGames.getState().showsPage) return useGames.setState(({ pageLoads }) => ({ pageLoads: pageLoads + 1 }));
  const shown = usePreview.getState().replay;
  const replay = asPreview(shown);
  if (!shown) return;
  usePreview.setState({ playing: true });
  if (!replay) return playInto(shown.start, "seek");
  // Stopped in the very first tick, the players have yet to join.
  if (replay.halt) whenThere(() => void replay.advance(replay.micros));
  begin(replay.traced, setUpOf(replay));
  playInto(0, "restart");
}

/** Shows a scenario, paused at a time. */
export function openScenario(scenario: Scenario, seconds: number): void {
  if (scenario.recording !== undefined) return openRecordedScenario(scenario, toMicros(seconds));
  const { inputs = [], seed, until } = scenario;
  const traced = usePreview.getState().replay?.traced;
  if (!traced) return;
  const replay = begin(
    traced,
    inputs.filter(({ at }) => at <= until),
    { seed, local: isSinglePlayer(traced.program, inputs) },
  );
  replay.source.end = tickAfter(toMicros(until) - 1);
  usePreview.setState({ playing: false });
  goTo(Math.min(replay.end, tickAfter(toMicros(seconds) - 1)), "restart");
}

/** Swaps the recording for one that was set aside, paused at the moment that it was left. */
export function switchFuture(future: Future): void {
  const replay = asPreview(usePreview.getState().replay);
  if (!replay) return;
  dropHeldInputs();
  replay.switchTo(future);
  usePreview.setState({ playing: false });
  goTo(future.bookmark);
}

/** Replays the inputs so far with the edited graph, up to the same moment and the same stop. */
function takeEdit(replay: Replay, traced: TracedProgram): void {
  const target = pendingTarget() ?? replay.bookmark;
  replay.load(traced);
  goTo(typeof target === "number" ? playhead() : target);
}

/** Keeps the preview on the file's last good program. Returns a function that stops doing so. */
export function followProgram(): () => void {
  let opening = useDocument.getState().opening;
  const follow = (): void => {
    const { lastGood } = useAnalysis.getState();
    const { replay } = usePreview.getState();
    const isSameFile = opening === useDocument.getState().opening;
    if (lastGood?.program === replay?.traced.program) return;
    if (!lastGood) return setReplay(null, null);
    const traced = new TracedProgram(lastGood.document, lastGood.program);
    if (replay && isSameFile) return takeEdit(replay, traced);
    opening = useDocument.getState().opening;
    begin(
      traced,
      playersToAdd(traced.document, [], []).map((id) => ({ at: 0, ...joining(traced.document, id, [])[0] })),
    );
    usePreview.setState({ playing: true });
    goTo(0, "restart");
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  follow();
  const unsubscribe = useAnalysis.subscribe(({ lastGood }) => {
    clearTimeout(timer);
    const nodes = usePreview.getState().replay?.traced.server.nodes.length ?? 0;
    if (lastGood && nodes > LARGE_FILE.nodes) timer = setTimeout(follow, LARGE_FILE.pauseMs);
    else follow();
  });
  return () => {
    clearTimeout(timer);
    unsubscribe();
  };
}
