import type { Transport } from "../../runtime/effects/playback.ts";
import { ByteReader, ByteWriter } from "../../runtime/net/bytes.ts";
import { HELLO, readItem, SCRIPTS } from "../../runtime/net/packet.ts";

/**
 * Joins a tick's packets for one client into one. A WebSocket is reliable and has no size to fit, and a write to it
 * costs far more than the graph that caused it.
 */
export class Outbox implements Transport {
  private count = 0;
  private items: Uint8Array[] = [];

  constructor(private readonly write: (packet: Uint8Array) => void) {}

  send(packet: Uint8Array): void {
    const reader = new ByteReader(packet);
    const count = reader.count();
    const items = reader.block(reader.left);
    const { head } = readItem(new ByteReader(items));
    // A client takes these two only in packets of their own.
    if (head === HELLO || head === SCRIPTS) {
      this.flush();
      this.write(packet);
    } else {
      this.count += count;
      this.items.push(items);
    }
  }

  flush(): void {
    if (this.count === 0) return;
    const packet = Buffer.concat([new ByteWriter().count(this.count).finish(), ...this.items]);
    this.count = 0;
    this.items = [];
    this.write(packet);
  }
}
