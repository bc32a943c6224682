import type { Moment } from "../../session/session.ts";
import type { Highlights } from "../scene/highlights.ts";
import type { Tile } from "./tiles.ts";

export interface Viewport {
  readonly player: string;
  readonly tile: Tile;
}

/** Draws every player's view on one canvas and plays one player's sounds, in 2D or in 3D. */
export interface Views {
  readonly canDraw: boolean;
  /** Drawing takes its time from the processor that the editor runs on. */
  readonly isSoftware: boolean;
  /** The last picture is still being worked on. */
  readonly isWorking: boolean;
  readonly sounds: { silence(): void };
  /** Moves the cameras to a moment. Returns text that is the same for any two that look alike, given the same entities. */
  follow(moment: Moment, viewports: readonly Viewport[]): string;
  /** These two are of the moment last followed. `density` is the pixels to draw for each CSS pixel, across. */
  draw(highlights: Highlights, density: number): void;
  hear(player: string): void;
  dispose(): void;
}
