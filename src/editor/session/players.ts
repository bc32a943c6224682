import { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import type { LiveInput } from "../../debug/replay/replay.ts";
import { joinedScene } from "../../document/joined-scene.ts";
import type { CuewireDocument, ScenarioInput } from "../../document/schema.ts";
import { spaceIn } from "../../document/space.ts";
import { NONE } from "../../runtime/engine/program.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import { freeSpawn } from "../../sandbox/spawns.ts";
import { useView } from "../stores/view.ts";
import { whenThere } from "./clock.ts";
import { asPreview, sendInput, usePreview } from "./session.ts";

export const PLAYER_IDS = ["A", "B", "C", "D"] as const;

/** The input that adds a player where none of the others stands in a level, and that place. */
export function joining(
  document: CuewireDocument,
  id: string,
  others: readonly Vec3[],
  level: string | null = null,
): [LiveInput, Vec3] {
  const joins = { add: id, tags: ["player"] };
  const scene = joinedScene(document, level);
  const spawn = freeSpawn(scene, spaceIn(document), others);
  const { position, angles = [0, 0, 0] } = spawn;
  // The sandbox gives out spawn points itself, among them those of a level that a graph may have entered by then.
  const isGiven = scene.spawns?.some((each) => each === spawn) || (level === null && document.levels?.length);
  return [isGiven ? joins : { ...joins, values: { position, angles } }, position];
}

/** The id that the next player would get, if there is room for one. */
export function freePlayerId(replay: PreviewReplay | null): string | undefined {
  if (!replay || replay.source.settings.local || replay.sandbox.clients.size >= PLAYER_IDS.length) return undefined;
  return PLAYER_IDS.find((id) => !replay.sandbox.server.engine.world.entities.has(id));
}

export function addPlayer(): void {
  whenThere((shown) => {
    const replay = asPreview(shown);
    const id = freePlayerId(replay);
    if (!replay || id === undefined) return;
    const { traced, sandbox } = replay;
    sendInput(joining(traced.document, id, sandbox.playerPositions(), sandbox.server.level)[0]);
  });
}

export function hasPerfectLink({ sandbox }: PreviewReplay, id: string): boolean {
  const { latency, jitter, loss } = sandbox.networkOf(id);
  return latency === 0 && jitter === 0 && loss === 0;
}

/**
 * Who must join for there to be as many players as `present`, and at least one. An object of the level file that is
 * tagged as a player counts, as it does in a game.
 */
export function playersToAdd(
  document: CuewireDocument,
  present: readonly string[],
  added: readonly string[],
): string[] {
  const { readFrom, props = [] } = joinedScene(
    document,
    document.levels?.[useView.getState().level ?? -1]?.name ?? null,
  );
  const own = readFrom === undefined ? 0 : props.filter(({ tags }) => tags?.includes(PLAYER)).length;
  const count = Math.max(1, readFrom === undefined ? added.length : present.length) - own;
  return [...new Set([...added, ...PLAYER_IDS])].slice(0, Math.max(0, count));
}

/** The inputs that give a new recording this one's answers, players and network. */
export function setUpOf(replay: PreviewReplay): ScenarioInput[] {
  const present = usePreview.getState().players;
  const added = present.filter((id) => (replay.sandbox.server.engine.world.entities.get(id)?.prop ?? NONE) === NONE);
  const inputs: LiveInput[] = Object.entries(replay.sandbox.answers).map(([name, value]) => ({
    answer: { [name]: value },
  }));
  const taken: Vec3[] = [];
  for (const id of playersToAdd(replay.traced.document, present, added)) {
    const [joins, position] = joining(replay.traced.document, id, taken);
    inputs.push(joins);
    taken.push(position);
    if (present.includes(id) && !hasPerfectLink(replay, id))
      inputs.push({ network: { ...replay.sandbox.networkOf(id) }, of: id });
  }
  return inputs.map((input) => ({ at: 0, ...input }));
}
