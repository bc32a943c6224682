/** Keeps the preview and the editor on the same level, as far as that loses nothing. */
import { joinedScene } from "../../../document/joined-scene.ts";
import { spaceIn } from "../../../document/space.ts";
import { NONE } from "../../../runtime/engine/program.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { playerHalfIn } from "../../../runtime/world/scene.ts";
import { freeSpawn, isClearOf } from "../../../sandbox/spawns.ts";
import { whenThere } from "../../session/clock.ts";
import { asPreview, currentMoment, type Moment, onMoment, sendInput, usePreview } from "../../session/session.ts";
import { restart } from "../../session/transport.ts";
import { useDocument } from "../../stores/document.ts";
import { showLevel, useView } from "../../stores/view.ts";

export function viewedLevel(): string | null {
  return useDocument.getState().document.levels?.[useView.getState().level ?? -1]?.name ?? null;
}

function view(level: string | null): void {
  const index = useDocument.getState().document.levels?.findIndex(({ name }) => name === level) ?? -1;
  if (index >= 0) showLevel(index);
}

/** A game leaves players where they were in a level with no spawn point, and on top of each other in one with few. */
function spreadPlayers({ game, document }: Pick<Moment, "game" | "document">): void {
  const { world } = game.server.engine;
  const [scene, space] = [joinedScene(document, game.server.level), spaceIn(document)];
  const players = world.tagged(PLAYER);
  const taken = players.filter(({ prop }) => prop !== NONE).map((player) => world.positionOf(player));
  for (const player of players.filter(({ prop }) => prop === NONE)) {
    const here = world.positionOf(player);
    const isPlaced = scene.spawns?.length && isClearOf(taken, here, playerHalfIn(scene, space));
    const { position, angles = [0, 0, 0] } = isPlaced ? { position: here } : freeSpawn(scene, space, taken);
    if (!isPlaced) sendInput({ set: { position: [...position], angles: [...angles] }, of: player.id });
    taken.push(position);
  }
}

/** Takes the players there, as Go To Level does. */
export function playLevel(level: string): void {
  whenThere(({ game, traced }) => {
    sendInput({ level });
    if (game.server.level === level) spreadPlayers({ game, document: traced.document });
  });
}

/** Nothing has been done in the preview but to set it up. */
function isUnplayed(): boolean {
  const { playing, replay } = usePreview.getState();
  return playing && asPreview(replay) !== null && !asPreview(replay)!.inputs.at(-1)?.at;
}

/** What decides where the players of a new recording stand. */
function placeOf(moment: Moment): string {
  const { readFrom, space, spawns = [], walls = [] } = joinedScene(moment.document, viewedLevel());
  // In a large game a level has neither until it has been compiled.
  const isLaidOut = spawns.length + walls.length > 0;
  return JSON.stringify([
    moment.document.levels?.some(({ name }) => name === viewedLevel()),
    readFrom,
    space,
    isLaidOut,
  ]);
}

/**
 * The preview begins in the level being looked at, unless a file has just been opened whose graphs choose one. Until it
 * has been played, it begins again in each level that is looked at. After that the editor follows the game, whenever
 * that leaves the level being looked at. Returns a function that stops it.
 */
export function followLevels(): () => void {
  let opening: number | undefined;
  let last: { moment: Moment; played: string | null; viewed: string | null; place: string } | undefined;

  function begin(moment: Moment): void {
    const [played, viewed] = [moment.game.server.level, viewedLevel()];
    const isChosen = opening !== useDocument.getState().opening && played !== null;
    const isCompiled = moment.document.levels?.some(({ name }) => name === viewed);
    if (!isChosen && isCompiled && viewed !== played) playLevel(viewed!);
    else if (played !== null) spreadPlayers(moment);
  }

  function follow(moment: Moment): void {
    const [before, { level: played }, viewed] = [last, moment.game.server, viewedLevel()];
    const isSame = before?.moment.document === moment.document && before.viewed === viewed;
    last = { moment, played, viewed, place: isSame ? before.place : placeOf(moment) };
    if (moment.kind === "restart" && moment !== before?.moment) {
      if (isUnplayed()) begin(moment);
      opening = useDocument.getState().opening;
      view(moment.game.server.level);
    } else if (!before || opening !== useDocument.getState().opening) return;
    else if (played !== before.played && before.played === viewed) view(played);
    else if ((viewed !== before.viewed ? viewed !== played : last.place !== before.place) && isUnplayed()) restart();
  }

  const stops = [onMoment(follow), useView.subscribe(() => currentMoment() && follow(currentMoment()!))];
  return () => stops.forEach((stop) => stop());
}
