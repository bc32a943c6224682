import { create } from "zustand";
import type { ScenarioInput } from "../../runtime/document/schema.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";

/** The moment that the preview shows. */
export interface Frame {
  /** To be read, never run. A seek replaces it with another. */
  readonly sandbox: Sandbox;
  /** Game time. */
  readonly seconds: number;
  /** How this moment follows from the last one shown. Only `play` carries on from it. */
  readonly kind: "play" | "seek" | "restart";
  /** In `play`, the outputs since the last frame. Otherwise those of the last few seconds. */
  readonly outputs: readonly Output[];
}

interface PreviewState {
  readonly playing: boolean;
  readonly speed: number;
  /** The ids of the players who are in the game at this moment. */
  readonly players: readonly string[];
  /** The player who is controlled and heard. */
  readonly focus: string | null;
}

export const usePreview = create<PreviewState>(() => ({ playing: true, speed: 1, players: [], focus: null }));

const useFrame = create<{ frame: Frame | null }>(() => ({ frame: null }));

export function currentFrame(): Frame | null {
  return useFrame.getState().frame;
}

/** Calls back whenever another moment is shown, at most once for each frame of the display. */
export function onFrame(listener: (frame: Frame) => void): () => void {
  return useFrame.subscribe(({ frame }) => frame && listener(frame));
}

/** Applies an input at this moment, and records it. */
export function sendInput(input: Omit<ScenarioInput, "at">): void {
  currentFrame()?.sandbox.apply({ ...input, at: 0 });
}

export function focusPlayer(focus: string): void {
  usePreview.setState({ focus });
}
