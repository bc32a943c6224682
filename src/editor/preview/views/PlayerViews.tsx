import { PersonStanding, Volume2, VolumeX } from "lucide-react";
import { type ReactElement, useEffect, useId, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { create } from "zustand";
import "./views.css";
import { persist } from "zustand/middleware";
import type { FlatView } from "../../../adapters/shared/paint/space.ts";
import { groupBy } from "../../../document/group-by.ts";
import type { KeyBinding } from "../../../document/schema.ts";
import type { Space } from "../../../runtime/world/space.ts";
import { playerTitle } from "../../session/player-colours.ts";
import { currentMoment, onMoment, usePreview } from "../../session/session.ts";
import { edit, useDocument } from "../../stores/document.ts";
import { IconButton } from "../../ui/Button.tsx";
import { useSize } from "../../ui/use-size.ts";
import { useHighlights } from "../scene/highlights.ts";
import { sceneAt, type ShownScene } from "../scene/shown-scene.ts";
import { liveKeys } from "./controls.ts";
import { PlayerView } from "./PlayerView.tsx";
import { splitIntoTiles } from "./tiles.ts";
import { ViewLoop } from "./view-loop.ts";
import type { Views } from "./views.ts";

const MOST_VIEWS = 4;
const NO_WEBGL =
  "The room cannot be drawn, because this browser gives no WebGL. The HUD, the map and the debugger still work.";
const LOST = "The browser has taken WebGL away. The room is drawn again when it gives it back.";
const NOT_LOADED = "The room cannot be drawn, because part of the editor did not load. Reload the page to try again.";

/** How the game is seen: in first person, or in 2D from above or from the side. */
type Sight = "first-person" | FlatView;

/** Each key with what it does. */
function controlsOf(keys: readonly KeyBinding[], sight: Sight): string[][] {
  const bound = Array.from(
    groupBy(keys, ({ event }) => event),
    ([event, [first]]) => [first!.key, event],
  );
  const walking =
    sight === "side"
      ? [
          ["AD", "walk"],
          ["W", "jump"],
        ]
      : [["WASD", "walk"]];
  const looking =
    sight === "first-person"
      ? [
          ["Mouse", "look"],
          ["C", "duck"],
        ]
      : [
          ["Drag", "move"],
          ["Wheel", "zoom"],
        ];
  return [...walking, ...bound, ...looking, ["Esc", "leave"]];
}

function useShownScene<Part>(select: (shown: ShownScene) => Part): Part | undefined {
  return useSyncExternalStore(onMoment, () => {
    const moment = currentMoment();
    return moment ? select(sceneAt(moment)) : undefined;
  });
}

/** Each kind of view is loaded when it is first needed. */
async function viewsFor(space: Space, sight: Sight): Promise<(canvas: HTMLCanvasElement) => Views> {
  if (sight === "first-person") {
    const { RoomViews } = await import("./room-views.ts");
    return (canvas) => new RoomViews(canvas, space);
  }
  const { FlatViews } = await import("./flat-views.ts");
  return (canvas) => new FlatViews(canvas, sight);
}

/** It sets `view` in the scene of the level that is being played. */
function SideSwitch({ isSide }: { isSide: boolean }): ReactElement {
  const toggle = (): void =>
    edit(isSide ? "See from above" : "See from the side", (draft) => {
      const level = draft.levels?.find(({ name }) => name === currentMoment()?.game.server.level);
      ((level ?? draft).scene ??= {}).view = isSide ? "top" : "side";
    });
  return <IconButton icon={PersonStanding} label="From the side, with gravity" pressed={isSide} onClick={toggle} />;
}

const useSound = create(persist(() => ({ muted: false }), { name: "cuewire.sound" }));

/** Those in the game, or the one client of a single-player game. */
function useViewers(): readonly string[] {
  const players = usePreview((state) => state.players);
  const isLocal = useSyncExternalStore(onMoment, () => currentMoment()?.game.clients.has("local") ?? false);
  return useMemo(() => (isLocal ? ["local"] : players.slice(0, MOST_VIEWS)), [players, isLocal]);
}

/** A view for each player, with a line below that says what to try and how. */
export function PlayerViews(): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  const controlsId = useId();
  const [loop, setLoop] = useState<ViewLoop>();
  const [trouble, setTrouble] = useState<string>();
  const { muted } = useSound();
  const hint = useShownScene(({ scene }) => scene.hint);
  const space = useShownScene((shown) => shown.space);
  const view = useShownScene(({ scene }) => scene.view) ?? "top";
  const sight = space?.isFlat ? view : "first-person";
  const keys = useDocument(({ document }) => document.keys);
  const events = useDocument(({ document }) => document.events);
  const players = useViewers();
  const highlights = useHighlights();
  const { width, height } = useSize(pane);
  const tiles = useMemo(
    () => (Math.min(width, height) < 16 ? [] : splitIntoTiles(players.length, width, height)),
    [players.length, width, height],
  );

  useEffect(() => {
    if (!space) return undefined;
    // A canvas cannot be given a second context, so each kind of view has a new one.
    const canvas = document.createElement("canvas");
    pane.current!.prepend(canvas);
    canvas.addEventListener("webglcontextlost", () => canvas.isConnected && setTrouble(LOST));
    canvas.addEventListener("webglcontextrestored", () => setTrouble(undefined));
    let opened: ViewLoop | undefined;
    viewsFor(space, sight).then(
      (open) => {
        if (!canvas.isConnected) return;
        const views = open(canvas);
        setLoop((opened = new ViewLoop(canvas, views)));
        setTrouble(views.canDraw ? undefined : NO_WEBGL);
      },
      () => setTrouble(NOT_LOADED),
    );
    return () => {
      canvas.remove();
      opened?.dispose();
      setLoop(undefined);
    };
  }, [space, sight]);
  useEffect(() => {
    const viewports = tiles.map((tile, i) => ({ player: players[i]!, tile }));
    loop?.configure({ viewports, highlights, muted });
  }, [loop, players, tiles, highlights, muted]);

  return (
    <div className="player-views">
      <div ref={pane} className="player-views-pane" data-empty={players.length === 0 || undefined}>
        {tiles.map((tile, i) => (
          <PlayerView
            key={players[i]}
            player={players[i]!}
            title={playerTitle(players[i]!, players)}
            tile={tile}
            isFlat={sight !== "first-person"}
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
          title={space?.isFlat ? "The arrows walk too." : "Without a mouse: the arrows and Page Up and Down look."}
        >
          <b>Click to play. </b>
          {controlsOf(liveKeys({ keys, events }), sight).map(([key, action]) => (
            <span key={`${key} ${action}`} data-key={key}>
              <kbd>{key}</kbd> {action}{" "}
            </span>
          ))}
        </p>
        {space?.isFlat && <SideSwitch isSide={view === "side"} />}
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
