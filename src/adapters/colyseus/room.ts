import { createHash } from "node:crypto";
import { type Client, logger, type Room } from "@colyseus/core";
import { RUN_LIMITS } from "../../runtime/engine/limits.ts";
import type { Output } from "../../runtime/engine/options.ts";
import type { Program } from "../../runtime/engine/program.ts";
import type { OptionsOf, ServerOf } from "../../runtime/graph-types.ts";
import type { RuntimeOptions } from "../../runtime/net/network-playback.ts";
import { checkAmount, checkNetworkOptions } from "../../runtime/net/options.ts";
import { Server } from "../../runtime/net/server.ts";
import { PLAYER } from "../../runtime/world/body.ts";
import { MatchStore } from "./match-store.ts";
import { Outbox } from "./outbox.ts";
import { SeatedRoom } from "./seated-room.ts";

/** The type of the Colyseus messages that carry Cuewire's bytes, both ways. */
const CHANNEL = "cuewire";
/** The WebSocket close code for a client whose player has joined again. It should not reconnect. */
const NORMAL_CLOSE = 1000;
const CHOSE_TO_LEAVE = 4000;
const SHORTEST_SECRET = 16;

type Reconnection = ReturnType<Room["allowReconnection"]>;

type Listen = (type: string, callback: (client: Client, bytes: unknown) => void) => void;

interface Absence {
  /** The game time at which the player is given up. */
  until: number;
  reconnection: Reconnection | undefined;
}

/**
 * A Colyseus room that runs one graph, with an entity tagged `player` for each client. One that is created with the
 * option `match` is saved under that name, and resumes in whichever process next creates it. A subclass that overrides
 * one of Colyseus's own hooks must call `super`.
 */
export abstract class CuewireRoom<Loaded extends Program = Program> extends SeatedRoom {
  protected abstract readonly program: Loaded;
  protected ticksPerSecond = 20;
  /** The most game time that a crash can lose. */
  protected saveEverySeconds = 1;
  /** How long the entity and the seat of a player who was cut off wait for them. */
  protected rejoinSeconds = 30;

  private running!: Server;
  private matchName: unknown;
  /** Undefined for a room with no match, and once it has been handed over. */
  private store: MatchStore | undefined;
  private ticker: NodeJS.Timeout | undefined;
  private nextSave = 0;
  private readonly present = new Map<string, { client: Client; outbox: Outbox }>();
  private readonly awaited = new Map<string, Absence>();
  private readonly reconnections = new WeakMap<Client, Reconnection>();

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
    this.checkSettings();
    const options = this.serverOptions?.() as RuntimeOptions | undefined;
    checkNetworkOptions(options, "serverOptions");
    const store = match === undefined ? undefined : new MatchStore(this, match);
    const saved = await store?.claim();
    this.running = new Server(this.program, {
      seed: this.roomId,
      onOutput: (output) => this.report(output),
      ...options,
      snapshot: saved?.snapshot,
    });
    this.matchName = match;
    this.store = store;
    for (const player of saved?.players ?? []) this.awaitReturn(player, this.rejoinSeconds);

    // From 0.17 on, Colyseus gives bytes only to `onMessageBytes`.
    const listen = ("onMessageBytes" in this ? this.onMessageBytes : Reflect.get(this, "onMessage")) as Listen;
    listen.call(this, CHANNEL, (client, bytes) => {
      const player = this.playerAt(client);
      if (player !== undefined && bytes instanceof Uint8Array) this.running.receive(player, bytes);
    });
    // Colyseus has one simulation interval for each room, which is left to the game.
    let last = performance.now();
    this.ticker = setInterval(() => {
      const before = last;
      last = performance.now();
      this.tick(Math.min((last - before) / 1000, RUN_LIMITS.secondsPerTick));
    }, 1000 / this.ticksPerSecond);
  }

  override onJoin(client: Client, options: object = {}): void {
    if ((options as { match?: unknown }).match !== this.matchName)
      throw new Error(`The option "match" is not the one that this room was created with.`);
    const player = this.playerOf(client, options);
    const hasSeat = this.present.has(player) || this.awaited.has(player);
    if (!hasSeat && !this.takesStrangers) throw new Error("The room is full or locked.");
    this.seat(player, client);
  }

  /** Colyseus 0.16 says whether the client chose to leave. Later versions give the close code. */
  override onLeave(client: Client, how?: boolean | number): void {
    const player = this.playerAt(client);
    if (player === undefined) return;
    if (how !== true && how !== CHOSE_TO_LEAVE) return void this.allowReconnection(client, this.rejoinSeconds);
    this.unseat(player);
    this.removePlayer(player);
  }

  /** The player waits for as long as the client may reconnect, and can also come back by joining again. */
  override allowReconnection(client: Client, seconds: number | "manual"): Reconnection {
    const known = this.reconnections.get(client);
    if (known) return known;
    const reconnection = super.allowReconnection(client, seconds);
    const player = this.playerAt(client);
    if (player === undefined) return reconnection;
    this.reconnections.set(client, reconnection);
    this.unseat(player);
    const awaited = this.awaitReturn(player, seconds === "manual" ? Infinity : seconds, reconnection);
    const settled = reconnection.then((returned: Client) => {
      awaited.reconnection = undefined;
      this.seat(player, returned);
    }) as Promise<void>;
    settled.catch(() => {
      awaited.reconnection = undefined;
      awaited.until = Math.min(awaited.until, this.running.now + (this.isStill ? this.rejoinSeconds : 0));
    });
    return reconnection;
  }

  /** Saves the match as it stands, players and all, for another process to resume. */
  override onBeforeShutdown(): void {
    clearInterval(this.ticker);
    this.flush();
    const saving = this.save();
    this.store = undefined;
    void saving.then(() => super.onBeforeShutdown());
  }

  /** A match is over when its last player chooses to leave. */
  override async onDispose(): Promise<void> {
    clearInterval(this.ticker);
    this.stopListing();
    await (this.awaited.size > 0 ? this.save() : this.store?.forget());
  }

  /** The player that a client is, unless another client has taken its place. */
  protected playerAt(client: Client): string | undefined {
    for (const [player, other] of this.present) if (other.client === client) return player;
    return undefined;
  }

  protected get seats(): { present: number; held: number } {
    return { present: this.present.size, held: this.awaited.size };
  }

  protected get isOneOfMany(): boolean {
    return this.matchName === undefined;
  }

  private checkSettings(): void {
    const { program, ticksPerSecond, saveEverySeconds, rejoinSeconds } = this;
    const room = this.constructor.name;
    if (!program)
      throw new TypeError(`${room} has no "program". Set it to what compile() returns, or to a built graph.`);
    for (const [name, amount] of Object.entries({ ticksPerSecond, saveEverySeconds, rejoinSeconds }))
      checkAmount(amount, `"${name}" of ${room}`);
    if (ticksPerSecond === 0) throw new RangeError(`"ticksPerSecond" of ${room} must be above 0.`);
  }

  private flush(): void {
    for (const { outbox } of this.present.values()) outbox.flush();
  }

  /** A match that all its players have been cut off from waits for them as it is, here and then in its store. */
  private get isStill(): boolean {
    return this.matchName !== undefined && this.present.size === 0 && this.awaited.size > 0;
  }

  private tick(seconds: number): void {
    if (this.store && (this.nextSave -= seconds) <= 0) {
      this.nextSave = this.saveEverySeconds;
      void this.save();
    }
    if (this.isStill) return;
    try {
      this.running.tick(seconds);
      for (const [player, { until }] of this.awaited) if (until <= this.running.now) this.removePlayer(player);
      this.onTick?.(seconds);
      this.flush();
    } catch (thrown) {
      if (!this.onUncaughtException) throw thrown;
      this.onUncaughtException(thrown as never, "setSimulationInterval" as never);
    }
  }

  private seat(player: string, client: Client): void {
    const replaced = this.present.get(player);
    const outbox = new Outbox((packet) => client.sendBytes(CHANNEL, packet));
    this.present.set(player, { client, outbox });
    replaced?.client.leave(NORMAL_CLOSE);
    this.stopAwaiting(player);
    this.running.connect(player, outbox);
    if (!this.hasEntity(player)) this.running.add(player, { tags: [PLAYER] });
  }

  private unseat(player: string): void {
    this.present.delete(player);
    this.running.disconnect(player);
  }

  private awaitReturn(player: string, seconds: number, reconnection?: Reconnection): Absence {
    const awaited = { until: this.running.now + seconds, reconnection };
    this.awaited.set(player, awaited);
    this.updateListingSoon();
    return awaited;
  }

  private stopAwaiting(player: string): void {
    // Colyseus refuses some reconnections at once, with a plain promise.
    this.awaited.get(player)?.reconnection?.reject?.(false);
    this.awaited.delete(player);
    this.updateListingSoon();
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
