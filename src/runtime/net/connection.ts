import { type Destination, type Outgoing, SendQueue } from "../effects/dispatcher.ts";
import type { EventScript } from "../effects/event-table.ts";
import type { Engine } from "../engine/engine.ts";
import { Interrupt, messageOf } from "../engine/fault.ts";
import type { Entity } from "../values/entity.ts";
import { MICROS } from "../values/time.ts";
import { packBytes, unpackBytes } from "./bytes.ts";
import { encodeNotice, encodePacket, NETWORK_LIMITS, type Notice } from "./packet.ts";
import type { Allowance } from "./rate-limit.ts";

/** Carries bytes one way. Reliable ones must arrive once and in order; the others may be lost. */
export interface Transport {
  /** `calls` holds the traffic ids of what is in the packet, for a transport that reports their fate. */
  send(bytes: Uint8Array, reliable: boolean, calls?: readonly number[]): void;
}

export interface ConnectOptions {
  /** Whether the client plays its own actions ahead of the server, so that NOTHOST skips it. By default it does. */
  predicts?: boolean;
  /** The client was restored from the same moment as the server, so it needs no greeting and no lasting effects. */
  resume?: boolean;
}

export interface EncodedCall {
  readonly item: Uint8Array;
  /** The index of its script. A message has none. */
  readonly index?: number;
  readonly plays?: boolean;
}

/** Format 1 has only the first two. */
export interface SavedConnection {
  allowance: Allowance;
  unsent: (Omit<Outgoing<EncodedCall>, "packed"> & Omit<EncodedCall, "item"> & { item: string })[];
  lacking?: Set<number>;
  allowed?: Map<number, boolean>;
  parts?: string;
}

/** The server's end of one client. */
export class Connection implements Destination<EncodedCall> {
  readonly queue = new SendQueue<EncodedCall>();
  allowance: Allowance = { spent: 0, micros: 0, warned: false, fetched: false };
  /** The parts of a request that have come so far, with a character for each byte. */
  parts = "";
  /** The indices of the scripts that it has asked for. */
  private lacking = new Set<number>();
  /** The scripts that it may have, because it has been sent their calls. True once one of those was a play. */
  private allowed = new Map<number, boolean>();

  constructor(
    private readonly engine: Engine,
    private readonly table: readonly EventScript[],
    readonly id: string,
    private readonly transport: Transport,
    readonly predicts: boolean,
  ) {}

  get player(): Entity | undefined {
    return this.engine.world.entities.get(this.id);
  }

  /** Reliable calls and the others go in packets of their own, each as full as fits a datagram. */
  deliver(): void {
    if (this.queue.unsent.length === 0) return;
    const calls = this.queue.take();
    const needed = this.allowScripts(calls);
    const scripts = needed.length > 0 ? [encodeNotice({ scripts: this.scriptsAt(needed) })] : [];
    let batch: Outgoing<EncodedCall>[] = [];
    let size = 0;
    for (const [i, call] of calls.entries()) {
      batch.push(call);
      size += call.packed.item.length;
      const next = calls[i + 1];
      if (next?.reliable === call.reliable && size + next.packed.item.length < NETWORK_LIMITS.packetBytes - 1) continue;
      // A call must not overtake the script that it needs.
      const reliable = call.reliable || needed.length > 0;
      this.send(
        [...scripts.splice(0), ...batch.map(({ packed }) => packed.item)],
        reliable,
        batch.map(({ id }) => id),
      );
      [batch, size] = [[], 0];
    }
  }

  /** It gets the scripts whose calls it has been sent. Each of the others goes ahead of its first call, if one comes. */
  answerFetch(indices: readonly unknown[], graphs: object | undefined): void {
    this.lacking = new Set(indices as number[]);
    const ready = [...this.allowed.keys()].filter((index) => this.lacking.has(index));
    this.notify({ scripts: this.scriptsAt(ready), graphs });
  }

  notify(notice: Notice): void {
    this.send([encodeNotice(notice)], true);
  }

  /** A transport that throws costs only its own client the packet. */
  send(items: readonly Uint8Array[], reliable: boolean, calls: readonly number[] = []): void {
    const { engine } = this;
    try {
      this.transport.send(encodePacket(items), reliable, calls);
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      const message = `A packet could not be sent: ${messageOf(thrown)}`;
      engine.output({ at: engine.scheduler.now / MICROS, kind: "warning", client: this.id, message });
    }
  }

  save(): SavedConnection {
    const { allowance, queue, lacking, allowed, parts } = this;
    const unsent = queue.unsent.map(({ packed, ...call }) => ({ ...call, ...packed, item: packBytes(packed.item) }));
    return { allowance, unsent, lacking, allowed, ...(parts && { parts }) };
  }

  load({ allowance, unsent, lacking = this.lacking, allowed = this.allowed, parts = "" }: SavedConnection): void {
    Object.assign(this, { allowance, lacking, allowed, parts });
    for (const { item, index, plays, ...call } of unsent)
      this.queue.add({ ...call, packed: { item: unpackBytes(item), index, plays } });
  }

  /** Returns the indices of the scripts that must go ahead of these calls. */
  private allowScripts(calls: readonly Outgoing<EncodedCall>[]): number[] {
    const needed: number[] = [];
    for (const { packed } of calls) {
      const { index, plays = false } = packed;
      if (index === undefined) continue;
      const before = this.allowed.get(index);
      if (before === true || before === plays) continue;
      this.allowed.set(index, plays);
      if (this.lacking.has(index)) needed.push(index);
    }
    return needed;
  }

  /** A stop or a retune also goes to those out of earshot, who must not learn where the sound is. */
  private scriptsAt(indices: readonly number[]): Notice["scripts"] {
    return indices.map((index) => {
      const script = this.table[index - 1]!;
      return [index, this.allowed.get(index) ? script : { ...script, fields: { ...script.fields, position: null } }];
    });
  }
}
