import { createHash } from "node:crypto";
import { type Client, type Delayed, logger, Room } from "@colyseus/core";
import { RUN_LIMITS } from "../../runtime/engine/limits.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { OptionsOf, ServerOf } from "../../runtime/graph-types.ts";
import type { RuntimeOptions } from "../../runtime/net/network-playback.ts";
import { Server } from "../../runtime/net/server.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import { MatchStore } from "./match-store.ts";
import { Outbox } from "./outbox.ts";

/** The type of the Colyseus messages that carry Cuewire's bytes, both ways. */
const CHANNEL = "cuewire";
/** The WebSocket close code for a client whose player has joined again. It should not reconnect. */
const NORMAL_CLOSE = 1000;
const SHORTEST_SECRET = 16;

/**
 * A Colyseus room that runs one graph, with an entity tagged `player` for each client. One that is created with the
 * option `match` is saved under that name, and resumes in whichever process next creates it. A subclass that overrides
 * one of Colyseus's own hooks must call `super`.
 */
export abstract class CuewireRoom<Loaded extends Program = Program> extends Room {
  protected abstract readonly program: Loaded;
  protected ticksPerSecond = 20;
  /** The most game time that a crash can lose. */
  protected saveEverySeconds = 1;
  /** How long the entity of a player who was cut off waits for them. */
  protected rejoinSeconds = 30;

  private running!: Server;
  private matchName: unknown;
  /** `autoDispose` is off only until the awaited players are back or given up. */
  private isHeldOpen = false;
  /** Undefined for a room with no match, and once it has been handed over. */
  private store: MatchStore | undefined;
  private readonly present = new Map<string, { client: Client; outbox: Outbox }>();
  private readonly awaited = new Map<string, Delayed>();

  /** The room's runtime, from the end of `onCreate`. */
  get server(): ServerOf<Loaded> {
    return this.running as ServerOf<Loaded>;
  }

  /** The game's actions, queries and limits. By default the seed is the room's id, and faults go to Colyseus's logger. */
  protected serverOptions?(): OptionsOf<Loaded>;

  /** Called after each tick, before its packets go out. */
  protected onTick?(seconds: number): void;

  /**
   * The id of a client's entity. A client that joins with the same `secret` again is the same player, in any process.
   * Other players see only the hash. A game with accounts returns the account's id instead.
   */
  protected playerOf(client: Client, { secret }: { secret?: unknown }): string {
    if (secret === undefined) return client.sessionId;
    if (typeof secret !== "string" || secret.length < SHORTEST_SECRET)
      throw new Error(`The option "secret" must be random text of at least ${SHORTEST_SECRET} characters.`);
    return createHash("sha256").update(secret).digest("base64url").slice(0, 16);
  }

  override async onCreate({ match }: { match?: unknown }): Promise<void> {
    const store = match === undefined ? undefined : new MatchStore(this, match);
    const saved = await store?.claim();
    this.running = new Server(this.program, {
      seed: this.roomId,
      onOutput: (output) => this.report(output),
      ...(this.serverOptions?.() as RuntimeOptions | undefined),
      snapshot: saved?.snapshot,
    });
    this.matchName = match;
    this.store = store;
    for (const player of saved?.players ?? []) this.awaitReturn(player);

    this.onMessage(CHANNEL, (client, bytes: unknown) => {
      const player = this.playerAt(client);
      if (player !== undefined && bytes instanceof Uint8Array) this.running.receive(player, bytes);
    });
    this.setSimulationInterval((milliseconds) => {
      // Colyseus reads the wall clock, which can be set either way.
      const seconds = Math.min(Math.max(0, milliseconds / 1000), RUN_LIMITS.secondsPerTick);
      this.running.tick(seconds);
      this.onTick?.(seconds);
      this.flush();
    }, 1000 / this.ticksPerSecond);
    if (store) this.clock.setInterval(() => void this.save(), this.saveEverySeconds * 1000);
  }

  override onJoin(client: Client, options: object = {}): void {
    if ((options as { match?: unknown }).match !== this.matchName)
      throw new Error(`The option "match" is not the one that this room was created with.`);
    const player = this.playerOf(client, options);
    const replaced = this.present.get(player);
    const outbox = new Outbox((packet) => client.sendBytes(CHANNEL, packet));
    this.present.set(player, { client, outbox });
    replaced?.client.leave(NORMAL_CLOSE);
    this.stopAwaiting(player);
    this.running.connect(player, outbox);
    if (!this.hasEntity(player)) this.running.add(player, { tags: [PLAYER] });
  }

  override onLeave(client: Client, consented?: boolean): void {
    const player = this.playerAt(client);
    if (player === undefined) return;
    this.present.delete(player);
    this.running.disconnect(player);
    if (consented) this.removePlayer(player);
    else this.awaitReturn(player);
  }

  /** Saves the match as it stands, players and all, for another process to resume. */
  override onBeforeShutdown(): void {
    this.setSimulationInterval(undefined);
    this.flush();
    const saving = this.save();
    this.store = undefined;
    void saving.then(() => super.onBeforeShutdown());
  }

  /** A match is over when its last player chooses to leave. */
  override async onDispose(): Promise<void> {
    await (this.awaited.size > 0 ? this.save() : this.store?.forget());
  }

  /** The player that a client is, unless another client has taken its place. */
  protected playerAt(client: Client): string | undefined {
    for (const [player, other] of this.present) if (other.client === client) return player;
    return undefined;
  }

  private flush(): void {
    for (const { outbox } of this.present.values()) outbox.flush();
  }

  private awaitReturn(player: string): void {
    this.awaited.set(
      player,
      this.clock.setTimeout(() => this.removePlayer(player), this.rejoinSeconds * 1000),
    );
    // A match waits in its store. Any other game lives only in this room.
    if (this.matchName === undefined && this.autoDispose) {
      this.isHeldOpen = true;
      this.autoDispose = false;
    }
  }

  private stopAwaiting(player: string): void {
    this.awaited.get(player)?.clear();
    this.awaited.delete(player);
    if (this.isHeldOpen && this.awaited.size === 0) {
      this.isHeldOpen = false;
      this.autoDispose = true;
    }
  }

  /** The graph may have removed the entity already. */
  private removePlayer(player: string): void {
    this.stopAwaiting(player);
    if (this.hasEntity(player)) this.running.remove(player);
  }

  private hasEntity(id: string): boolean {
    return this.running.engine.world.entities.has(id);
  }

  private async save(): Promise<void> {
    try {
      const players = [...this.present.keys(), ...this.awaited.keys()];
      const isOwner = await this.store?.save({ snapshot: this.running.snapshot(), players });
      if (isOwner === false) void this.disconnect();
    } catch (thrown) {
      logger.error(`Room ${this.roomId} could not be saved:`, thrown);
    }
  }

  private report(output: Output): void {
    if (output.kind === "fault" || output.kind === "warning")
      logger.warn(`Room ${this.roomId}:`, JSON.stringify(output));
  }
}
