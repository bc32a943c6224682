import "./live.css";
import type { ReactElement } from "react";
import type { ListedGame } from "../../../debug/live/messages.ts";
import { useServed } from "../../files/open.ts";
import { goLive } from "../../session/followed-game.ts";
import { follow, isEmbedded, useGames } from "../../session/games.ts";
import { asLive, useReplay } from "../../session/session.ts";
import { Button } from "../../ui/Button.tsx";

const PAGE = "page";
const PREVIEW = "preview";

/** Numbers those that share a name. */
function labelOf(game: ListedGame, games: readonly ListedGame[]): string {
  const alike = games.filter(({ name }) => name === game.name);
  return alike.length > 1 ? `${game.name} ${alike.indexOf(game) + 1}` : game.name;
}

/** Chooses between the games that are running and the preview. With no game, it shows nothing. */
export function GamePicker(): ReactElement | null {
  const { games, followed, showsPage } = useGames();
  const hasPage = useServed(({ gameUrl }) => gameUrl !== undefined);
  const elsewhere = games.filter((game) => !isEmbedded(game));
  if (!hasPage && !followed && elsewhere.length === 0) return null;
  const value = showsPage ? PAGE : (followed?.game.id ?? PREVIEW);
  const choose = (id: string): void => follow(id === PAGE ? PAGE : (games.find((game) => game.id === id) ?? null));
  return (
    <select
      className="input game-picker"
      aria-label="Game to debug"
      title="What the canvas and the debugger show"
      value={value}
      onChange={({ target }) => choose(target.value)}
    >
      {hasPage && <option value={PAGE}>The game</option>}
      {elsewhere.map((game) => (
        <option key={game.id} value={game.id}>
          {hasPage ? "Tab: " : ""}
          {labelOf(game, elsewhere)}
        </option>
      ))}
      {followed && !showsPage && !elsewhere.some(({ id }) => id === value) && (
        <option value={value}>{followed.game.name}</option>
      )}
      <option value={PREVIEW}>Preview</option>
    </select>
  );
}

/** Says whether the editor shows the game's present, and leads back to it. */
export function LiveStatus(): ReactElement | null {
  const replay = asLive(useReplay());
  if (!replay) return null;
  const { isOver, isGamePaused, isKeepingUp, halt } = replay;
  // At a stop, Continue leads back.
  if (!isOver && !isKeepingUp && !(isGamePaused && halt))
    return (
      <Button variant="primary" className="live-return" onClick={() => goLive(replay)}>
        Back to live
      </Button>
    );
  const state = isOver ? "Game closed" : isGamePaused ? "Game paused" : "Live";
  return (
    <span role="status" aria-label="The game" className="live-status" data-state={state}>
      {state}
    </span>
  );
}
