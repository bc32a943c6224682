import type { Received } from "../client/client.ts";
import type { ClientSideOptions } from "../client/cue-player.ts";
import { entityStates } from "../client/entity-view.ts";
import { PLAYBACK, withServices } from "../client/service.ts";
import { checkArguments, playEvent } from "../effects/event-call.ts";
import { type EventArguments, eventScript, indexOfEvent, PLAYBACK_LIMITS } from "../effects/event-table.ts";
import { RaisedEvent } from "../engine/events.ts";
import { checkOptions } from "../engine/option-checks.ts";
import { NONE, type Program } from "../engine/program.ts";
import { Runtime } from "../engine/runtime.ts";
import type { ConnectOptions, Transport } from "./connection.ts";
import { NetworkPlayback, type RuntimeOptions } from "./network-playback.ts";
import { checkTransport } from "./options.ts";
import { encodeEntities } from "./packet.ts";
import { RateLimit } from "./rate-limit.ts";
import { Uplink } from "./uplink.ts";

/** A runtime that players connect to. */
export class Server extends Runtime {
  /** @internal */
  readonly playback: NetworkPlayback;
  /** @internal */
  readonly limit: RateLimit;
  private readonly uplink: Uplink;
  private entityLists = 0;

  constructor(program: Program, options: RuntimeOptions = {}) {
    const sideOptions: ClientSideOptions = { ...options, createPlayback: (engine) => new NetworkPlayback(engine) };
    super(program, program?.server && withServices(program.server, PLAYBACK), sideOptions);
    this.playback = this.engine.service(PLAYBACK) as NetworkPlayback;
    // The limit decides which packets become inputs. The run is still a function of those that do.
    // oxlint-disable-next-line no-restricted-globals
    this.limit = new RateLimit(options.raiseLimit, options.simulated ? undefined : () => Date.now() * 1000);
    this.uplink = new Uplink(this, this.limit, options.allowDownload ?? true);
  }

  override tick(seconds: number): void {
    const { playback } = this;
    playback.duringTick(seconds, () => super.tick(seconds));
    if (seconds === 0) for (const { allowance } of playback.destinations.values()) this.limit.pausedTick(allowance);
  }

  /**
   * Sends a client the event table and the lasting effects that are on. `id` is that of the player's entity. Connect
   * before adding the entity, so that what its arrival sets off reaches it. Connecting again replaces the transport.
   */
  connect(id: string, transport: Transport, options?: ConnectOptions): void {
    if (typeof id !== "string" || id === "") throw new TypeError("A client's id must be text, and not empty.");
    checkTransport(transport);
    checkOptions(options, { predicts: "boolean", resume: "boolean" }, "connect");
    this.playback.connect(id, transport, options);
  }

  /** Leaves the player's entity as it is. */
  disconnect(id: string): void {
    this.playback.disconnect(id);
  }

  /** Takes a packet from a client. Returns the reason if it is refused. */
  receive(id: string, bytes: Received): string | undefined {
    const connection = this.playback.destinations.get(id);
    const result = connection ? this.uplink.receive(connection, bytes) : "the client is not connected";
    if (!(result instanceof RaisedEvent)) return result;
    this.raise(result);
    return undefined;
  }

  /** Sends every client the id, tags, position and angles of every entity, unreliably. */
  shareEntities(): void {
    const item = encodeEntities(++this.entityLists, entityStates(this.engine));
    for (const connection of this.playback.destinations.values()) connection.send([item], false);
  }

  /** The index of an event, from 1. A name that no graph plays must be precached before any client connects. */
  precache(name: string): number {
    const { table, destinations } = this.playback;
    if (typeof name !== "string" || name === "") throw new TypeError("An event's name must be text, and not empty.");
    const index = indexOfEvent(table, name);
    if (index > 0) return index;
    if (destinations.size > 0) throw new Error(`Precache "${name}" before any client connects.`);
    if (table.length >= PLAYBACK_LIMITS.events) throw new RangeError(`There can be ${table.length} events at most.`);
    return table.push(eventScript(name));
  }

  /** Half-Life's playback call. With no `args` it is the short form. */
  playEvent(flags: number, invoker: string | null, index: number, args: Partial<EventArguments> = {}): void {
    const { playback } = this;
    const script = playback.table[index - 1];
    if (!script || script.effect) throw new RangeError(`No event is precached with the index ${index}.`);
    const values = checkArguments(script, args);
    playEvent(this.engine, playback, {
      node: NONE,
      script,
      flags,
      invoker: this.input.entityOrNone(invoker),
      values,
    });
  }
}
