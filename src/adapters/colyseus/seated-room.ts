import { logger, Room } from "@colyseus/core";

/**
 * A room that can hold seats for players who were cut off. Colyseus lets nobody's request reach a room that is listed as
 * locked, so while a seat is held this one is listed as open, and turns strangers away itself.
 */
export abstract class SeatedRoom extends Room {
  private isLockedByGame = false;
  /** It has been listed as open since the game locked it, so a stranger may be on their way. */
  private wasOpenedWhileLocked = false;
  private isPrivateByGame = false;
  private isListed = true;

  /** The players who are here, and those who are awaited. */
  protected abstract get seats(): { readonly present: number; readonly held: number };

  /** Whether matchmaking would send a stranger to another room, if this one were not listed. */
  protected abstract get isOneOfMany(): boolean;

  override get locked(): boolean {
    return this.seats.held > 0 ? !this.takesStrangers : super.locked;
  }

  /** As in any room, one who set out before the game locked it may still come in. */
  protected get takesStrangers(): boolean {
    const { present, held } = this.seats;
    const isShut = this.isLockedByGame && (held > 0 || this.wasOpenedWhileLocked);
    return !isShut && present + held < this.maxClients;
  }

  override hasReachedMaxClients(): boolean {
    return this.seats.held === 0 && super.hasReachedMaxClients();
  }

  /** Colyseus passes an argument when it locks a room for being full, and when it unlocks it again. */
  override async lock(...byColyseus: unknown[]): Promise<void> {
    this.isLockedByGame ||= byColyseus.length === 0;
    await (this.seats.held > 0 ? this.updateListing() : super.lock(...(byColyseus as [])));
  }

  override async unlock(...byColyseus: unknown[]): Promise<void> {
    this.isLockedByGame &&= byColyseus.length > 0;
    this.wasOpenedWhileLocked &&= this.isLockedByGame;
    await super.unlock(...(byColyseus as []));
    this.updateListingSoon();
  }

  override async setPrivate(isPrivate = true, ...rest: unknown[]): Promise<void> {
    this.isPrivateByGame = isPrivate;
    const isOnlyListedAsOpen = this.seats.held > 0 && !this.takesStrangers;
    await super.setPrivate(isPrivate || (this.isOneOfMany && isOnlyListedAsOpen), ...(rest as []));
  }

  /** Call when the seats have changed. It waits for Colyseus to finish its own counting. */
  protected updateListingSoon(): void {
    setImmediate(() => this.updateListing().catch((thrown) => logger.error(`Room ${this.roomId}:`, thrown)));
  }

  /** Call as the room closes, so that nothing lists it again. */
  protected stopListing(): void {
    this.isListed = false;
  }

  private async updateListing(): Promise<void> {
    if (!this.isListed) return;
    this.wasOpenedWhileLocked ||= this.isLockedByGame && this.seats.held > 0;
    const updates = [this.setPrivate(this.isPrivateByGame)];
    if (this.seats.held > 0) updates.push(super.unlock());
    else if (this.isLockedByGame) updates.push(super.lock());
    // Setting it makes Colyseus lock a room that is full, as it does when the last seat is taken.
    else if (this.hasReachedMaxClients() && !super.locked) this.maxClients += 0;
    await Promise.all(updates);
  }
}
