import { entityStates } from "../client/entity-view.ts";
import { PLAYBACK, withPlayback } from "../client/service.ts";
import { checkArguments, playEvent } from "../effects/event-call.ts";
import { type EventArguments, eventScript, indexOfEvent } from "../effects/event-table.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import type { Transport } from "../effects/playback.ts";
import { RaisedEvent } from "../engine/events.ts";
import { NONE, type Program } from "../engine/program.ts";
import { Runtime } from "../engine/runtime.ts";
import type { Received } from "./bytes.ts";
import type { ConnectOptions } from "./connection.ts";
import type { RuntimeOptions } from "./options.ts";
import { encodeEntities } from "./packet.ts";
import type { ServerPlayback } from "./server-playback.ts";
import { Uplink } from "./uplink.ts";

/** A runtime that players connect to. */
export class Server extends Runtime {
  private readonly router: ServerPlayback;
  private readonly uplink: Uplink;
  private entityLists = 0;

  constructor(program: Program, options: RuntimeOptions) {
    super(program, withPlayback(program.server), { dedicated: true, ...options } as RuntimeOptions);
    this.router = this.engine.service(PLAYBACK) as ServerPlayback;
    this.uplink = new Uplink(this.engine, this.router.table);
  }

  /**
   * Sends a client the event table and the lasting effects that are on. `id` is that of the player's entity. Connect
   * before adding the entity, so that what its arrival sets off reaches it. Connecting again replaces the transport.
   */
  connect(id: string, transport: Transport, options?: ConnectOptions): void {
    if (typeof id !== "string" || id === "") throw new TypeError("A client's id must be text, and not empty.");
    if (typeof transport?.send !== "function") throw new TypeError("A transport must have send(bytes, reliable).");
    this.router.connect(id, transport, options);
  }

  /** Leaves the player's entity as it is. */
  disconnect(id: string): void {
    this.router.disconnect(id);
  }

  /** Takes a packet from a client. Returns the reason if it is refused. */
  receive(id: string, bytes: Received): string | undefined {
    const connection = this.router.connections.get(id);
    const result = connection ? this.uplink.receive(connection, bytes) : "the client is not connected";
    if (!(result instanceof RaisedEvent)) return result;
    this.raise(result);
    return undefined;
  }

  /** Sends every client the id, tags, position and angles of every entity, unreliably. */
  shareEntities(): void {
    const item = encodeEntities(++this.entityLists, entityStates(this.engine));
    for (const connection of this.router.connections.values()) connection.send([item], false);
  }

  /** The index of an event, from 1. A name that no graph plays must be precached before any client connects. */
  precache(name: string): number {
    const { table, connections } = this.router;
    if (typeof name !== "string" || name === "") throw new TypeError("An event's name must be text, and not empty.");
    const index = indexOfEvent(table, name);
    if (index > 0) return index;
    if (connections.size > 0) throw new Error(`Precache "${name}" before any client connects.`);
    if (table.length >= PLAYBACK_LIMITS.events) throw new RangeError(`There can be ${table.length} events at most.`);
    return table.push(eventScript(name));
  }

  /** Half-Life's playback call. With no `args` it is the short form. The bytes go with the next tick or input. */
  playEvent(flags: number, invoker: string | null, index: number, args: Partial<EventArguments> = {}): void {
    const { router } = this;
    const script = router.table[index - 1];
    if (!script || script.effect) throw new RangeError(`No event is precached with the index ${index}.`);
    const values = checkArguments(script, args);
    playEvent(this.engine, router, {
      node: NONE,
      linked: index,
      flags,
      invoker: this.input.entityOrNone(invoker),
      values,
    });
  }
}

/** Starts a program's server side for a game with remote players. */
export function createServer(program: Program, options: RuntimeOptions = {}): Server {
  return new Server(program, options);
}
