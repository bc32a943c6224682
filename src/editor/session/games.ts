/** Which games are running, and which of them the editor follows. */
import { create } from "zustand";
import { type ListedGame, SOCKETS } from "../../debug/live/messages.ts";
import { useSaving } from "../files/autosave.ts";
import { useServed } from "../files/open.ts";
import { socketTo } from "../files/server.ts";
import { useLayout } from "../stores/layout.ts";
import { useLive } from "../stores/live.ts";
import { dismiss, notify } from "../stores/notices.ts";
import { FollowedGame } from "./followed-game.ts";
import { closeRecording } from "./recordings.ts";
import { asLive, asRecording, usePreview } from "./session.ts";

interface GamesState {
  /** Oldest first. Empty unless the served file is the open one. */
  readonly games: readonly ListedGame[];
  readonly followed: FollowedGame | null;
  /** The game's own page has the place of the players' views. */
  readonly showsPage: boolean;
  /** Counts the times that the page has been started again. */
  readonly pageLoads: number;
}

export const useGames = create<GamesState>(() => ({ games: [], followed: null, showsPage: false, pageLoads: 0 }));

const NOTICE = "game";

/** The name of the window in the preview pane. An editor in another tab has a game of its own. */
export const GAME_WINDOW = `cuewire-game-${crypto.getRandomValues(new Uint32Array(1))[0]}`;

export function isEmbedded(game: ListedGame | null | undefined): boolean {
  return game?.window === GAME_WINDOW;
}

/** Follows a game, or with "page", whichever runs in the preview pane, or with null, none. */
export function follow(choice: ListedGame | "page" | null): void {
  const { games, followed } = useGames.getState();
  const game = choice === "page" ? games.findLast(isEmbedded) : choice;
  const showsPage = choice === "page" || isEmbedded(game);
  followed?.close();
  dismiss(NOTICE);
  useGames.setState({ followed: game ? new FollowedGame(game) : null, showsPage });
  if (!game && asLive(usePreview.getState().replay)) closeRecording();
  if (showsPage !== isEmbedded(followed?.game) || (game && !followed))
    useLayout.setState({ previewMode: showsPage || !game ? "views" : "map" });
}

/** A page that reloads, or loads a save, makes a new runtime. That is the same game to a designer. */
function isSuccessor(game: ListedGame): boolean {
  const { followed, showsPage } = useGames.getState();
  if (showsPage) return isEmbedded(game);
  return (
    game.name === followed?.game.name && !isEmbedded(game) && (followed.isOver || game.page === followed.game.page)
  );
}

function takeList(games: readonly ListedGame[]): void {
  const { games: before, followed, showsPage } = useGames.getState();
  const added = games.filter((game) => !before.some(({ id }) => id === game.id));
  useGames.setState({ games });
  const [successor, other] = [added.findLast(isSuccessor), added.findLast((game) => !isEmbedded(game))];
  if (successor) follow(successor);
  else if (other && !followed && !showsPage)
    notify(`${other.name} is running.`, { id: NOTICE, actions: [{ label: "Debug it", run: () => follow(other) }] });
}

/** Keeps the list of games while the served file is open. Returns a function that stops doing so. */
export function watchGames(): () => void {
  let list: WebSocket | undefined;
  const listen = (isServed: boolean): void => {
    if (isServed === (list !== undefined)) return;
    list?.close();
    list = isServed ? socketTo(SOCKETS.games) : undefined;
    if (list) list.onmessage = ({ data }) => takeList(JSON.parse(data as string) as ListedGame[]);
    useGames.setState({ games: [] });
    follow(isServed && useServed.getState().gameUrl ? "page" : null);
  };
  const listenIfServed = (): void => listen(useSaving.getState().file?.backend.place === "disk");
  const select = (): void => useGames.getState().followed?.select(useLive.getState().selectedEntity);
  const stops = [
    useSaving.subscribe(listenIfServed),
    useLive.subscribe(select),
    useGames.subscribe(select),
    // A recording or a test has been opened in the game's place.
    usePreview.subscribe(({ replay }, before) => {
      const { followed } = useGames.getState();
      const hasLeft = replay !== before.replay && (before.replay === followed?.replay || asRecording(replay));
      if (!hasLeft || asLive(replay) || !replay) return;
      followed?.close();
      useGames.setState({ followed: null, showsPage: false });
    }),
    () => listen(false),
  ];
  listenIfServed();
  return () => stops.forEach((stop) => stop());
}
