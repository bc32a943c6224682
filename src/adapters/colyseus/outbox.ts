import { ByteReader, ByteWriter } from "../../runtime/net/bytes.ts";
import type { Transport } from "../../runtime/net/connection.ts";
import { HELLO, NOTICE, readItem } from "../../runtime/net/packet.ts";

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
    // A client knows a greeting, an answer or a refusal by its being alone in a packet.
    if (count === 1 && (head === HELLO || head === NOTICE)) {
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
