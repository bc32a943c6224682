import { Alarm } from "../client/alarm.ts";
import type { PlaybackOptions } from "../effects/options.ts";
import type { CallSubject, TrafficCall } from "../effects/traffic.ts";
import type { Engine } from "../engine/engine.ts";
import { NONE } from "../engine/program.ts";
import { MICROS, toMicros } from "../values/time.ts";
import type { Connection } from "./connection.ts";

/** A call, encoded once for all who get it. */
export interface Call {
  readonly item: Uint8Array;
  readonly reliable: boolean;
  readonly key: string | null;
  /** The index and invoker of an unreliable event. With `update`, it replaces an unsent one that has the same. */
  readonly slot?: string;
  readonly update?: boolean;
  /** Worked out only if something wants to know. */
  subject(): CallSubject;
}

/** Queues calls on the server's connections, tells the traffic listener, and sends when the time comes. */
export class Dispatcher {
  readonly connections = new Map<string, Connection>();
  nextId = 1;
  private readonly alarm: Alarm;

  constructor(
    private readonly engine: Engine,
    private readonly beforeSending: () => void,
  ) {
    this.alarm = new Alarm(engine, 0, () => this.send());
  }

  /** `whyNot` gives the reason for skipping a client. With `joiner`, the call is an old one, for that client alone. */
  queue(call: Call, whyNot: (connection: Connection) => string | undefined, joiner?: Connection): void {
    const { onTraffic }: PlaybackOptions = this.engine.options;
    const { item, key, reliable, slot } = call;
    const outgoing = { id: this.nextId++, item, reliable, slot };
    const at = this.engine.scheduler.now / MICROS;
    const recipients: TrafficCall["recipients"] = [];
    this.sendSoon();
    for (const connection of joiner ? [joiner] : this.connections.values()) {
      const client = connection.id;
      const why = whyNot(connection);
      const replaced = why ? undefined : connection.queue(outgoing, call.update);
      if (!onTraffic) continue;
      if (replaced) onTraffic({ kind: "fate", id: replaced.id, at, client, fate: "replaced" });
      recipients.push(why ? { client, fate: "skipped", why } : { client, fate: "sent" });
    }
    const late = joiner !== undefined;
    onTraffic?.({ kind: "call", id: outgoing.id, at, ...call.subject(), reliable, key, late, bytes: item, recipients });
  }

  sendSoon(): void {
    const { scheduler, options } = this.engine;
    const period = toMicros((options as PlaybackOptions).sendEvery ?? 0);
    this.alarm.set(period > 0 ? Math.ceil(scheduler.now / period) * period : scheduler.now);
  }

  /** For calls made outside a tick, where the alarm cannot go off. */
  sendIfDue(): void {
    if (this.alarm.due !== NONE && this.alarm.due <= this.engine.scheduler.now) this.send();
  }

  private send(): void {
    this.beforeSending();
    this.alarm.set(Infinity);
    for (const connection of this.connections.values()) connection.flush();
  }
}
