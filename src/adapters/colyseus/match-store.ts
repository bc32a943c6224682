import { matchMaker, type Room } from "@colyseus/core";
import type { Snapshot } from "../../runtime/engine/snapshot-format.ts";

export interface SavedMatch {
  snapshot: Snapshot;
  /** The entities that belong to clients. */
  players: string[];
}

const LONGEST_NAME = 100;
/** How long a match can be resumed after its last save. */
const KEEP_SECONDS = 3600;

/** One match's place in Colyseus's presence, which all server processes share. One room at a time owns it. */
export class MatchStore {
  private readonly ownerKey: string;
  private readonly stateKey: string;

  constructor(
    private readonly room: Pick<Room, "presence" | "roomId" | "roomName">,
    match: unknown,
  ) {
    if (typeof match !== "string" || match === "" || match.length > LONGEST_NAME)
      throw new Error(`The option "match" must be text of 1 to ${LONGEST_NAME} characters.`);
    this.ownerKey = `cuewire:owner:${room.roomName}:${match}`;
    this.stateKey = `cuewire:state:${room.roomName}:${match}`;
  }

  /** Takes the match over, and gives what was saved of it. Throws while another room is running it. */
  async claim(): Promise<SavedMatch | undefined> {
    const owner = await this.read(this.ownerKey);
    // Colyseus takes a room off its list when it closes, or when its process stops answering.
    if (owner && (await matchMaker.getRoomById(owner))) throw new Error("The match is running in another room.");
    await this.room.presence.setex(this.ownerKey, this.room.roomId, KEEP_SECONDS);
    const saved = await this.read(this.stateKey);
    return saved ? (JSON.parse(saved) as SavedMatch) : undefined;
  }

  /** False, with nothing saved, if another room has taken over, as one does when this process stalls. */
  async save(match: SavedMatch): Promise<boolean> {
    const { presence } = this.room;
    if (!(await this.isOwner())) return false;
    await presence.setex(this.stateKey, JSON.stringify(match), KEEP_SECONDS);
    await presence.expire(this.ownerKey, KEEP_SECONDS);
    return true;
  }

  async forget(): Promise<void> {
    if (await this.isOwner())
      await Promise.all([this.stateKey, this.ownerKey].map(async (key) => this.room.presence.del(key) as unknown));
  }

  /** With no owner on record, as after Redis has restarted, nobody else has taken over. */
  private async isOwner(): Promise<boolean> {
    return ((await this.read(this.ownerKey)) ?? this.room.roomId) === this.room.roomId;
  }

  private async read(key: string): Promise<string | null | undefined> {
    return (await this.room.presence.get(key)) as string | null | undefined;
  }
}
