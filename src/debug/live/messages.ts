/**
 * What a running game and the editor say to each other. The editor's server only lists the games, and joins the socket
 * of an editor to one that the game opens for it.
 */
import type { Method } from "../recording/methods.ts";

/** The paths of the sockets. A game opens the first and the second, and an editor the others. */
export const SOCKETS = { game: "/link", pipe: "/link/pipe", games: "/api/games", follow: "/api/follow" } as const;

export interface ListedGame {
  readonly id: string;
  readonly name: string;
  /** The same for all the runtimes of one page or process. */
  readonly page: string;
  /** The `name` of its window, by which an editor knows the game in its own preview pane. */
  readonly window: string;
}

export interface GameCall {
  readonly method: Method;
  readonly args: readonly unknown[];
}

/** The game sends blocks only when asked for `more`, so a slow editor costs it nothing. */
export type ToGame =
  | { readonly kind: "more" }
  | { readonly kind: "pause"; readonly isPaused: boolean }
  | { readonly kind: "select"; readonly id: string | null }
  | ({ readonly kind: "call" } & GameCall);

/** As text. It also sends each block as bytes. */
export type ToEditor = { readonly kind: "sent" } | { readonly kind: "refused"; readonly reason: string };
