import type { ReactElement } from "react";
import "./live.css";
import { useServed } from "../../files/open.ts";
import { GAME_WINDOW, useGames } from "../../session/games.ts";

/** The game's own page. It is hidden and not removed, which would start the game again. */
export function GamePage({ isShown }: { isShown: boolean }): ReactElement | null {
  const url = useServed(({ gameUrl }) => gameUrl);
  const pageLoads = useGames((games) => games.pageLoads);
  if (url === undefined) return null;
  return (
    <div className="game-page" hidden={!isShown}>
      <iframe key={pageLoads} title="The game" name={GAME_WINDOW} src={url} allow="autoplay; fullscreen; gamepad" />
    </div>
  );
}
