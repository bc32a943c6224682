import { create } from "zustand";
import type { Halt } from "../../debug/replay/breakpoints.ts";
import { LiveReplay } from "../../debug/replay/live-replay.ts";
import { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import { RecordingReplay } from "../../debug/replay/recording-replay.ts";
import type { LiveInput, Replay } from "../../debug/replay/replay.ts";
import { isMovement } from "../../debug/why/words.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import type { Output } from "../../runtime/engine/options.ts";
import { MICROS } from "../../runtime/values/time.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { useLayout } from "../stores/layout.ts";
import { currentStops } from "../stores/live.ts";
import { notify } from "../stores/notices.ts";

/** The moment that the preview shows. */
export interface Moment {
  /** To be read, never run. A seek replaces it with another. */
  readonly game: Pick<Sandbox, "server" | "clients">;
  /** The resolved document that it runs. */
  readonly document: CuewireDocument;
  /** Game time. */
  readonly seconds: number;
  /** How this moment follows from the last one shown. Only `play` carries on from it. */
  readonly kind: "play" | "seek" | "restart";
  /** Effects and messages: in `play`, those since the last moment shown, and otherwise those of the last few seconds. */
  readonly outputs: readonly Output[];
}

interface PreviewState {
  /** Null until the file has compiled once. It changes in place: `useMoment` says when to look again. */
  readonly replay: Replay | null;
  readonly playing: boolean;
  readonly speed: number;
  /** The ids of the players who are in the game at this moment. */
  readonly players: readonly string[];
  /** The player who is controlled and heard. */
  readonly focus: string | null;
  readonly halt: Halt | null;
  /** The time that the replay is on its way to, in microseconds. Nothing new is shown until it is there. */
  readonly goal: number | null;
  /** How much of a recording has been compared with the game. */
  readonly surveyPercent: number;
  /** Where a test that is saved from a recording begins, if not at its start. */
  readonly testStart: number | null;
}

export const usePreview = create<PreviewState>(() => ({
  replay: null,
  playing: true,
  speed: 1,
  players: [],
  focus: null,
  halt: null,
  goal: null,
  surveyPercent: 0,
  testStart: null,
}));

const useMoment = create<{ moment: Moment | null }>(() => ({ moment: null }));

/** Counts the moments that panels should show: every one when paused, and fewer than the views get when playing. */
export const usePanelUpdates = create<number>(() => 0);

const RECENT_SECONDS = 10;
/** A running game's wires must light within 100 ms, and its steps take some of that to arrive. */
const PANEL_INTERVAL_MS = { live: 45, other: 95 };

let shownOutputs = 0;
let panelsShownAt = 0;
let arePanelsBehind = false;
/** Inputs made while the replay was catching up, or stopped. */
let heldInputs: LiveInput[] = [];
let inputUnshown = false;

export function currentMoment(): Moment | null {
  return useMoment.getState().moment;
}

/** Calls back whenever another moment is shown, at most once for each picture that the display draws. */
export function onMoment(listener: (moment: Moment) => void): () => void {
  return useMoment.subscribe(({ moment }) => moment && listener(moment));
}

/** The replay, for a component that should be drawn again as the moment changes. */
export function useReplay(): Replay | null {
  const isCovered = useLayout(({ maximised }) => maximised === "canvas");
  usePanelUpdates((moment) => isCovered || moment);
  return usePreview((state) => state.replay);
}

/** Null unless it is the preview, whose game the designer plays. */
export function asPreview(replay: Replay | null): PreviewReplay | null {
  return replay instanceof PreviewReplay ? replay : null;
}

/** Null unless it is a real game, from a file or live. */
export function asRecording(replay: Replay | null): RecordingReplay | null {
  return replay instanceof RecordingReplay ? replay : null;
}

/** Null unless it is a game that is running, or was. */
export function asLive(replay: Replay | null): LiveReplay | null {
  return replay instanceof LiveReplay ? replay : null;
}

/** The replay is part of the way to its goal, so what it holds is not of the moment that is shown. */
export function isReplaying(): boolean {
  return usePreview.getState().goal !== null;
}

/** Applies an input at this moment, and records it. In the past, the later inputs are set aside. */
export function sendInput(input: LiveInput, isLettingGo = false): void {
  const { replay, goal } = usePreview.getState();
  if (!replay) return;
  // Letting go of the button that led to a breakpoint must not run on past it.
  if (goal !== null || (replay.halt && isLettingGo)) return void heldInputs.push(input);
  const refusal = replay.send(input, currentStops());
  if (refusal !== undefined) notify(refusal, { tone: "warning", id: "input" });
  if (replay.halt) usePreview.setState({ playing: false });
  inputUnshown = true;
  // A control must show its new value at once. Walking has no control, and comes with every tick.
  if (!isMovement(input)) refreshPanels();
}

export function refreshPanels(): void {
  panelsShownAt = performance.now();
  arePanelsBehind = false;
  usePanelUpdates.setState((moment) => moment + 1, true);
}

/** Call for each picture, with a new moment or without: the last one before a game falls quiet must reach the panels. */
export function refreshPanelsIfDue(): void {
  const interval = PANEL_INTERVAL_MS[asLive(usePreview.getState().replay) ? "live" : "other"];
  if (arePanelsBehind && !isReplaying() && performance.now() - panelsShownAt >= interval) refreshPanels();
}

/** Call on going to another moment, where the held inputs would start a new future that nobody asked for. */
export function dropHeldInputs(): void {
  heldInputs = [];
}

export function noteUnshownInput(): void {
  inputUnshown = true;
}

export function hasUnshownInput(): boolean {
  return inputUnshown;
}

export function focusPlayer(focus: string): void {
  usePreview.setState({ focus });
  refreshPanels();
}

/** Takes up another replay, or none. */
export function setReplay(replay: Replay | null, goal: number | null): void {
  dropHeldInputs();
  usePreview.setState({ replay, goal, halt: null, testStart: null, ...(!replay && { players: [], focus: null }) });
}

function playersOf(replay: Replay): string[] {
  const { server, clients } = replay.game;
  const preview = asPreview(replay);
  if (!preview) return server.entities(PLAYER);
  return preview.source.settings.local ? [] : [...clients.keys()];
}

/** Shows the replay's present moment everywhere. */
export function show(asked: Moment["kind"]): void {
  const { replay, playing, ...before } = usePreview.getState();
  if (!replay) return;
  const { game, journal, halt } = replay;
  const kind = asked === "play" && game !== currentMoment()?.game ? "seek" : asked;
  const seconds = replay.now / MICROS;
  const outputs =
    kind === "play"
      ? journal.shown.items(shownOutputs)
      : journal.shown.items().filter(({ at }) => at >= seconds - RECENT_SECONDS);
  shownOutputs = journal.shown.total;
  inputUnshown = false;

  const present = playersOf(replay).sort();
  const players = present.join() === before.players.join() ? before.players : present;
  const focus = players.find((id) => id === before.focus) ?? players[0] ?? null;
  if (players !== before.players || focus !== before.focus || halt !== before.halt || before.goal !== null)
    usePreview.setState({ players, focus, halt, goal: null });
  const { document } = replay.traced;
  useMoment.setState({ moment: { game, document, seconds, kind, outputs } });
  if (kind === "play" && playing) arePanelsBehind = true;
  else refreshPanels();
  for (const input of heldInputs.splice(0)) sendInput(input);
}
