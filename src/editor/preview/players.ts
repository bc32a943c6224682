import type { ScenarioInput } from "../../runtime/document/schema.ts";
import type { Replay } from "../../sandbox/replay/replay.ts";
import { type LiveInput, sendInput, usePreview } from "./session.ts";

export const PLAYER_IDS = ["A", "B", "C", "D"] as const;

export function joining(id: string): LiveInput {
  return { add: id, tags: ["player"] };
}

/** The id that the next player would get, if there is room for one. */
export function freePlayerId(replay: Replay | null): string | undefined {
  if (!replay || replay.options.local || replay.sandbox.clients.size >= PLAYER_IDS.length) return undefined;
  return PLAYER_IDS.find((id) => !replay.sandbox.server.engine.world.entities.has(id));
}

export function addPlayer(): void {
  const id = freePlayerId(usePreview.getState().replay);
  if (id !== undefined) sendInput(joining(id));
}

export function hasPerfectLink({ sandbox }: Replay, id: string): boolean {
  const { latency, jitter, loss } = sandbox.networkOf(id);
  return latency === 0 && jitter === 0 && loss === 0;
}

/** The inputs that give a new run this one's answers, players and network. */
export function setUpOf(replay: Replay): ScenarioInput[] {
  const present = usePreview.getState().players;
  const inputs: LiveInput[] = Object.entries(replay.sandbox.answers).map(([name, value]) => ({
    answer: { [name]: value },
  }));
  for (const id of present.length > 0 ? present : [PLAYER_IDS[0]]) {
    inputs.push(joining(id));
    if (present.includes(id) && !hasPerfectLink(replay, id))
      inputs.push({ network: { ...replay.sandbox.networkOf(id) }, of: id });
  }
  return inputs.map((input) => ({ at: 0, ...input }));
}
