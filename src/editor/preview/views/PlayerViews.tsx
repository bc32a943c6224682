import { Volume2, VolumeX } from "lucide-react";
import { type ReactElement, useEffect, useId, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { create } from "zustand";
import "./views.css";
import { persist } from "zustand/middleware";
import { groupBy } from "../../../document/group-by.ts";
import { keysOf } from "../../../document/keys.ts";
import type { EventDocument, KeyBinding } from "../../../document/schema.ts";
import { playerTitle } from "../../session/player-colours.ts";
import { currentMoment, onMoment, usePreview } from "../../session/session.ts";
import { useDocument } from "../../stores/document.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useSize } from "../../ui/use-size.ts";
import { useHighlights } from "../room/highlights.ts";
import { PlayerView } from "./PlayerView.tsx";
import { splitIntoTiles } from "./tiles.ts";
import type { ViewLoop } from "./view-loop.ts";

const MOST_VIEWS = 4;
const NO_WEBGL =
  "The room cannot be drawn, because this browser gives no WebGL. The HUD, the map and the debugger still work.";
const LOST = "The browser has taken WebGL away. The room is drawn again when it gives it back.";
const NOT_LOADED = "The room cannot be drawn, because part of the editor did not load. Reload the page to try again.";

/** Each key with what it does. A key whose event the file does not declare does nothing, and is left out. */
function controlsOf(keys: readonly KeyBinding[], events: readonly EventDocument[] = []): string[][] {
  const live = keys.filter((binding) => events.some(({ name }) => name === binding.event || name === binding.release));
  const bound = Array.from(
    groupBy(live, ({ event }) => event),
    ([event, [first]]) => [first!.key, event],
  );
  return [["WASD", "walk"], ...bound, ["Mouse", "look"], ["C", "duck"], ["Esc", "leave"]];
}

const useSound = create(persist(() => ({ muted: false }), { name: "cuewire.sound" }));

/** Those in the game, or else the one client of a test that has no players. */
function useViewers(): readonly string[] {
  const players = usePreview((state) => state.players);
  const isLocal = useSyncExternalStore(onMoment, () => currentMoment()?.game.clients.has("local") ?? false);
  return useMemo(
    () => (isLocal && players.length === 0 ? ["local"] : players.slice(0, MOST_VIEWS)),
    [players, isLocal],
  );
}

/** A first-person view for each player, with a line below that says what to try and how. */
export function PlayerViews(): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  const controlsId = useId();
  const [loop, setLoop] = useState<ViewLoop>();
  const [trouble, setTrouble] = useState<string>();
  const { muted } = useSound();
  const hint = useDocument(({ document }) => document.scene?.hint);
  const keys = useDocument(({ document }) => keysOf(document));
  const events = useDocument(({ document }) => document.events);
  const players = useViewers();
  const highlights = useHighlights();
  const { width, height } = useSize(pane);
  const tiles = useMemo(
    () => (Math.min(width, height) < 16 ? [] : splitIntoTiles(players.length, width, height)),
    [players.length, width, height],
  );

  useEffect(() => {
    // A canvas cannot be given a second context, so each mount makes a new one.
    const canvas = document.createElement("canvas");
    pane.current!.prepend(canvas);
    canvas.addEventListener("webglcontextlost", () => canvas.isConnected && setTrouble(LOST));
    canvas.addEventListener("webglcontextrestored", () => setTrouble(undefined));
    let opened: ViewLoop | undefined;
    import("./view-loop.ts").then(
      ({ ViewLoop }) => {
        if (!canvas.isConnected) return;
        setLoop((opened = new ViewLoop(canvas)));
        if (!opened.canDraw) setTrouble(NO_WEBGL);
      },
      () => setTrouble(NOT_LOADED),
    );
    return () => {
      canvas.remove();
      opened?.dispose();
    };
  }, []);
  useEffect(() => loop?.configure({ players, tiles, highlights, muted }), [loop, players, tiles, highlights, muted]);

  return (
    <div className="player-views">
      <div ref={pane} className="player-views-pane" data-empty={players.length === 0 || undefined}>
        {tiles.map((tile, i) => (
          <PlayerView
            key={players[i]}
            player={players[i]!}
            title={playerTitle(players[i]!, players)}
            tile={tile}
            describedBy={controlsId}
          />
        ))}
        {players.length === 0 && currentMoment() && <p>No one is in the game. Add a player to see the room.</p>}
      </div>
      {trouble && <p className="player-views-trouble">{trouble}</p>}
      <div className="player-views-line">
        {hint && (
          <p className="player-views-hint" title={hint}>
            {hint}
          </p>
        )}
        <p
          className="player-views-controls"
          id={controlsId}
          title="Without a mouse: the arrows and Page Up and Down look."
        >
          <b>Click to play. </b>
          {controlsOf(keys, events).map(([key, action]) => (
            <span key={`${key} ${action}`} data-key={key}>
              <kbd>{key}</kbd> {action}{" "}
            </span>
          ))}
        </p>
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label="Mute"
          pressed={muted}
          onClick={() => useSound.setState({ muted: !muted })}
        />
      </div>
    </div>
  );
}
