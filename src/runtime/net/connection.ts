import type { Listener } from "../effects/audience.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import type { Transport } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import { Interrupt, messageOf } from "../engine/fault.ts";
import type { Entity } from "../values/entity.ts";
import { MICROS } from "../values/time.ts";
import { PLAYER } from "../world/body.ts";
import { packBytes, unpackBytes } from "./bytes.ts";
import { encodePacket } from "./packet.ts";

export interface ConnectOptions {
  /** Whether the client plays its own actions ahead of the server, so that NOTHOST skips it. By default it does. */
  predicts?: boolean;
  /** The client was restored from the same moment as the server, so it needs no greeting and no lasting effects. */
  resume?: boolean;
  /** @internal The one client of a single-player game, which belongs to whichever player came first. */
  local?: boolean;
}

/** One encoded call, which all its recipients share. */
export interface Outgoing {
  readonly id: number;
  readonly item: Uint8Array;
  readonly reliable: boolean;
  /** The index and invoker of an unreliable event, by which UPDATE finds it. */
  readonly slot?: string;
}

/** How much a client may still ask of the server. */
export interface Allowance {
  /** Events raised, less those that time has forgiven by `micros`. */
  spent: number;
  micros: number;
  /** Its last packet was refused for the rate, and that has been reported. */
  warned: boolean;
  fetched: boolean;
}

export interface SavedConnection {
  allowance: Allowance;
  unsent: (Omit<Outgoing, "item"> & { item: string })[];
}

/** The server's end of one client. */
export class Connection implements Listener {
  readonly predicts: boolean;
  allowance: Allowance = { spent: 0, micros: 0, warned: false, fetched: false };
  private unsent: Outgoing[] = [];
  private readonly slots = new Map<string, number>();

  constructor(
    private readonly engine: Engine,
    readonly id: string,
    private readonly transport: Transport,
    private readonly options: ConnectOptions,
  ) {
    this.predicts = options.predicts ?? true;
  }

  get player(): Entity | null | undefined {
    const { world } = this.engine;
    return this.options.local ? (world.tagged(PLAYER)[0] ?? null) : world.entities.get(this.id);
  }

  /** Returns the call that an update replaced. */
  queue(call: Outgoing, update = false): Outgoing | undefined {
    const place = call.slot === undefined ? undefined : this.slots.get(call.slot);
    if (update && place !== undefined) return this.unsent.splice(place, 1, call)[0];
    if (call.slot !== undefined && place === undefined) this.slots.set(call.slot, this.unsent.length);
    this.unsent.push(call);
    return undefined;
  }

  /** Reliable calls go first. */
  flush(): void {
    const { unsent } = this;
    if (unsent.length === 0) return;
    this.unsent = [];
    if (this.slots.size > 0) this.slots.clear();
    for (const reliable of [true, false]) {
      let items: Uint8Array[] = [];
      let ids: number[] = [];
      let size = 0;
      for (const call of unsent) {
        if (call.reliable !== reliable) continue;
        if ((size += call.item.length) >= PLAYBACK_LIMITS.packetBytes - 1 && items.length > 0) {
          this.send(items, reliable, ids);
          [items, ids, size] = [[], [], call.item.length];
        }
        items.push(call.item);
        ids.push(call.id);
      }
      if (items.length > 0) this.send(items, reliable, ids);
    }
  }

  /** A transport that throws costs only its own client the packet. */
  send(items: readonly Uint8Array[], reliable: boolean, calls: readonly number[] = []): void {
    try {
      this.transport.send(encodePacket(items), reliable, calls);
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      this.warn(`A packet could not be sent: ${messageOf(thrown)}`);
    }
  }

  warn(message: string): void {
    this.engine.output({ at: this.engine.scheduler.now / MICROS, kind: "warning", client: this.id, message });
  }

  save(): SavedConnection {
    return {
      allowance: { ...this.allowance },
      unsent: this.unsent.map((call) => ({ ...call, item: packBytes(call.item) })),
    };
  }

  load({ allowance, unsent }: SavedConnection): void {
    this.allowance = { ...allowance };
    for (const call of unsent) this.queue({ ...call, item: unpackBytes(call.item) });
  }
}
