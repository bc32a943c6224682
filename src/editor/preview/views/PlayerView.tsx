import { Vibrate } from "lucide-react";
import { type CSSProperties, type ReactElement, useEffect, useRef, useState } from "react";
import { Hud } from "../../../adapters/shared/hud/hud.ts";
import { keysOf } from "../../../document/keys.ts";
import { sampleScreen } from "../../../runtime/messages/screen/sample.ts";
import { playerColor } from "../../session/player-colours.ts";
import { currentMoment, focusPlayer, type Moment, onMoment } from "../../session/session.ts";
import { useDocument } from "../../stores/document.ts";
import { keyNames, takeControl } from "./controls.ts";
import { flatWalker } from "./flat-walker.ts";
import { roomWalker } from "./room-walker.ts";
import type { Tile } from "./tiles.ts";

interface PlayerViewProps {
  readonly player: string;
  readonly title: string;
  readonly tile: Tile;
  readonly isFlat: boolean;
  /** The id of the element that lists the controls. */
  readonly describedBy: string;
}

/** One player's screen. The picture under it is on the canvas that all the views share. */
export function PlayerView({ player, title, tile, isFlat, describedBy }: PlayerViewProps): ReactElement {
  const view = useRef<HTMLElement>(null);
  const keys = useDocument(({ document }) => keysOf(document));
  const [rumbles, setRumbles] = useState(false);

  useEffect(() => takeControl(view.current!, player, isFlat ? flatWalker : roomWalker), [player, isFlat]);
  useEffect(() => {
    const hud = new Hud(view.current!, { keys: keyNames(keys) });
    const show = (moment: Moment | null): void => {
      const screen = moment?.game.clients.get(player)?.screen;
      if (!screen) return;
      const sample = sampleScreen(screen, moment.seconds);
      hud.show(sample);
      setRumbles(sample.rumbles.length > 0);
    };
    show(currentMoment());
    const stop = onMoment(show);
    return () => {
      stop();
      hud.dispose();
    };
  }, [player, keys]);

  return (
    <section
      ref={view}
      className="player-view"
      aria-label={title}
      aria-describedby={describedBy}
      data-flat={isFlat || undefined}
      tabIndex={0}
      style={{ ...tile, "--player": playerColor(player) } as CSSProperties}
      onFocus={() => focusPlayer(player)}
    >
      <span className="player-view-name">
        <b>{player}</b>
        {title}
        {rumbles && <Vibrate size={13} role="img" aria-label="The controller rumbles" />}
      </span>
    </section>
  );
}
