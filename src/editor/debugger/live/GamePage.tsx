import "./live.css";
import type { ReactElement } from "react";
import { GAME_FRAME } from "../../../debug/live/messages.ts";
import { useServed } from "../../files/open.ts";

/** The game's own page. It is hidden and not removed, which would start the game again. */
export function GamePage({ isShown }: { isShown: boolean }): ReactElement | null {
  const url = useServed(({ gameUrl }) => gameUrl);
  if (url === undefined) return null;
  return (
    <div className="game-page" hidden={!isShown}>
      <iframe title="The game" name={GAME_FRAME} src={url} allow="autoplay; fullscreen; gamepad" />
    </div>
  );
}
