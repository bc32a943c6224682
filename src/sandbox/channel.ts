import { advanceStream, streamValue } from "../runtime/engine/random.ts";
import type { TrafficFate } from "../runtime/net/traffic.ts";
import { toMicros } from "../runtime/values/time.ts";

/** Seconds one way, the most seconds added at random, and the share of datagrams lost. */
export interface LinkSettings {
  latency: number;
  jitter: number;
  loss: number;
}

/** Never changed once made, so snapshots can share it. */
interface Packet {
  readonly bytes: string;
  /** The traffic ids of the calls in it. */
  readonly calls: readonly number[];
  /** Its place among the reliable packets. */
  readonly sequence?: number;
}

/** Packets going one way, or an acknowledgement of every reliable packet before `ack` going the other. */
type Datagram = { readonly due: number } & ({ readonly packets: readonly Packet[] } | { readonly ack: number });

/** Plain JSON. Times are microseconds. */
export interface ChannelState {
  random: number;
  nextSequence: number;
  /** The sender's copies, oldest first. */
  unacknowledged: Packet[];
  resendAt: number | null;
  /** The next reliable packet that the receiver can pass on, and the later ones that it is holding. */
  expected: number;
  early: Packet[];
  /** In order of arrival. */
  inFlight: Datagram[];
}

export interface ChannelEnds {
  settings(): LinkSettings;
  deliver(bytes: string): void;
  report(calls: readonly number[], fate: TrafficFate["fate"]): void;
}

/** How many packets go again at once, so that a dead link costs the same however much is waiting. */
const RESENT_AT_ONCE = 64;
/** How long past a round trip the sender waits for an acknowledgement. */
const RESEND_MARGIN_SECONDS = 0.05;

export function newChannel(random: number): ChannelState {
  return { random, nextSequence: 0, unacknowledged: [], resendAt: null, expected: 0, early: [], inFlight: [] };
}

function copy(state: ChannelState): ChannelState {
  const { unacknowledged, early, inFlight } = state;
  return { ...state, unacknowledged: [...unacknowledged], early: [...early], inFlight: [...inFlight] };
}

/** One direction of a simulated link. Reliable packets are numbered, and sent again until they are acknowledged. */
export class Channel {
  private readonly state: ChannelState;

  constructor(
    private readonly ends: ChannelEnds,
    state: ChannelState,
  ) {
    this.state = copy(state);
  }

  get nextDue(): number {
    const { inFlight, resendAt } = this.state;
    return Math.min(inFlight.length > 0 ? inFlight[0]!.due : Infinity, resendAt ?? Infinity);
  }

  send(now: number, bytes: string, reliable: boolean, calls: readonly number[]): void {
    const { state } = this;
    const packet = reliable ? { bytes, calls, sequence: state.nextSequence++ } : { bytes, calls };
    if (reliable) {
      state.unacknowledged.push(packet);
      state.resendAt ??= this.resendTime(now);
    }
    this.transmit(now, [packet]);
  }

  /** Does all that is due. */
  run(now: number): void {
    const { state } = this;
    while (this.nextDue <= now) {
      const datagram = state.inFlight[0];
      if (!datagram || datagram.due > now) {
        state.resendAt = this.resendTime(now);
        this.transmit(now, state.unacknowledged.slice(0, RESENT_AT_ONCE));
        continue;
      }
      state.inFlight.shift();
      if ("ack" in datagram) this.acknowledge(now, datagram.ack);
      else this.arrive(now, datagram.packets);
    }
  }

  /** Reports all that has yet to arrive as lost. */
  close(): void {
    const { inFlight, unacknowledged } = this.state;
    const unreliable = inFlight.flatMap((datagram) => ("ack" in datagram ? [] : datagram.packets));
    for (const packet of new Set([...unreliable.filter(({ sequence }) => sequence === undefined), ...unacknowledged]))
      if (this.isNew(packet)) this.ends.report(packet.calls, "lost");
  }

  save(): ChannelState {
    return copy(this.state);
  }

  private isNew({ sequence }: Packet): boolean {
    return sequence === undefined || sequence >= this.state.expected;
  }

  private transmit(now: number, packets: readonly Packet[]): void {
    if (this.launch(now, { packets })) return;
    for (const packet of packets)
      if (this.isNew(packet)) this.ends.report(packet.calls, packet.sequence === undefined ? "lost" : "dropped");
  }

  /** False if it is lost. */
  private launch(now: number, content: { packets: readonly Packet[] } | { ack: number }): boolean {
    const { latency, jitter, loss } = this.ends.settings();
    if (loss > 0 && this.roll() < loss) return false;
    const due = now + toMicros(latency + (jitter > 0 ? jitter * this.roll() : 0));
    const { inFlight } = this.state;
    let place = inFlight.length;
    while (place > 0 && inFlight[place - 1]!.due > due) place--;
    inFlight.splice(place, 0, { due, ...content });
    return true;
  }

  private arrive(now: number, packets: readonly Packet[]): void {
    const { state } = this;
    if (packets[0]!.sequence === undefined) return this.pass(packets[0]!);
    for (const packet of packets) {
      let place = state.early.length;
      while (place > 0 && state.early[place - 1]!.sequence! > packet.sequence!) place--;
      if (this.isNew(packet) && state.early[place - 1]?.sequence !== packet.sequence)
        state.early.splice(place, 0, packet);
    }
    for (; state.early[0]?.sequence === state.expected; state.expected++) this.pass(state.early.shift()!);
    this.launch(now, { ack: state.expected });
  }

  private pass({ bytes, calls }: Packet): void {
    this.ends.report(calls, "delivered");
    this.ends.deliver(bytes);
  }

  private acknowledge(now: number, ack: number): void {
    const { state } = this;
    const count = ack - (state.unacknowledged[0]?.sequence ?? ack);
    if (count <= 0) return;
    state.unacknowledged.splice(0, count);
    state.resendAt = state.unacknowledged.length > 0 ? this.resendTime(now) : null;
  }

  private resendTime(now: number): number {
    const { latency, jitter } = this.ends.settings();
    return now + toMicros(2 * (latency + jitter) + RESEND_MARGIN_SECONDS);
  }

  private roll(): number {
    return streamValue((this.state.random = advanceStream(this.state.random)));
  }
}
