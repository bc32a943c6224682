import { PreviewReplay } from "../../debug/replay/preview-replay.ts";
import type { LiveInput } from "../../debug/replay/replay.ts";
import type { CuewireDocument, ScenarioInput } from "../../document/schema.ts";
import type { Vec3 } from "../../runtime/values/types.ts";
import { playerHalfIn } from "../../runtime/world/scene.ts";
import { isClearOf, nextSpawn } from "../../sandbox/sandbox.ts";
import { whenThere } from "./clock.ts";
import { placeWithoutSpawn } from "./player-colours.ts";
import { asPreview, sendInput, usePreview } from "./session.ts";

export const PLAYER_IDS = ["A", "B", "C", "D"] as const;

const ELBOW_ROOM = 24;

const SIDES = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
] as const;

/** The input that adds a player where none of the others stands, and that place. */
export function joining({ scene }: CuewireDocument, id: string, others: readonly Vec3[]): [LiveInput, Vec3] {
  const joins = { add: id, tags: ["player"] };
  const half = playerHalfIn(scene ?? {});
  const spawn = nextSpawn(scene?.spawns ?? [], others, half);
  // The sandbox gives out the free spawn points itself.
  if (spawn && isClearOf(others, spawn.position, half)) return [joins, spawn.position];
  const { position: first, angles = [0, 0, 0] } = spawn ?? placeWithoutSpawn(id);
  const [x, y, z] = [first[0], first[1], spawn ? first[2] : half[2]];
  const room = 2 * Math.max(half[0], half[1]) + ELBOW_ROOM;
  const beside = SIDES.map(([east, north]): Vec3 => [x + east * room, y + north * room, z]).filter(
    (place) => !scene?.walls?.some((wall) => isNear(place, wall, room / 2)),
  );
  const wanted: Vec3 = [x, y, z];
  const position = [wanted, ...beside].find((place) => isClearOf(others, place, half)) ?? wanted;
  return [{ ...joins, values: { position, angles } }, position];
}

function isNear(place: Vec3, { min, max }: { min: Vec3; max: Vec3 }, distance: number): boolean {
  return place.every((part, axis) => part > min[axis]! - distance && part < max[axis]! + distance);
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
    if (replay && id !== undefined) sendInput(joining(replay.traced.document, id, replay.sandbox.playerPositions())[0]);
  });
}

export function hasPerfectLink({ sandbox }: PreviewReplay, id: string): boolean {
  const { latency, jitter, loss } = sandbox.networkOf(id);
  return latency === 0 && jitter === 0 && loss === 0;
}

/** The inputs that give a new recording this one's answers, players and network. */
export function setUpOf(replay: PreviewReplay): ScenarioInput[] {
  const present = usePreview.getState().players;
  const inputs: LiveInput[] = Object.entries(replay.sandbox.answers).map(([name, value]) => ({
    answer: { [name]: value },
  }));
  const taken: Vec3[] = [];
  for (const id of present.length > 0 ? present : [PLAYER_IDS[0]]) {
    const [joins, position] = joining(replay.traced.document, id, taken);
    inputs.push(joins);
    taken.push(position);
    if (present.includes(id) && !hasPerfectLink(replay, id))
      inputs.push({ network: { ...replay.sandbox.networkOf(id) }, of: id });
  }
  return inputs.map((input) => ({ at: 0, ...input }));
}
