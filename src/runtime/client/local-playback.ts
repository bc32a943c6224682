import type { Crowd } from "../effects/lasting.ts";
import type { PlaybackOptions } from "../effects/options.ts";
import type { Audience } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import { RaisedEvent } from "../engine/events.ts";
import { packBytes, unpackBytes } from "../net/bytes.ts";
import { type SavedServerPlayback, ServerPlayback } from "../net/server-playback.ts";
import { Uplink } from "../net/uplink.ts";
import { MICROS } from "../values/time.ts";
import { PLAYER } from "../world/body.ts";
import { Alarm } from "./alarm.ts";
import type { ClientSnapshot } from "./client-options.ts";
import { Client } from "./client.ts";
import { Lockstep } from "./lockstep.ts";
import type { ReceiverFactory } from "./receiver.ts";

const LOCAL = "local";

interface SavedLocalPlayback extends SavedServerPlayback {
  /** Absent from the snapshot of a dedicated server. */
  client?: ClientSnapshot;
  requests?: string[];
}

/** A single-player game: the server's one client is in the same process, and outputs through the server. */
export class LocalPlayback extends ServerPlayback {
  readonly clients = new Map<string, Client>();
  readonly lockstep: Lockstep;
  private receiver: ReceiverFactory | undefined;
  /** What the client has sent, packed. It waits for the alarm, where events can be handled. */
  private requests: string[] = [];
  private readonly requestAlarm: Alarm;

  constructor(engine: Engine) {
    super(engine);
    const uplink = new Uplink(engine, this.table);
    this.lockstep = new Lockstep(engine, this.clients);
    this.requestAlarm = new Alarm(engine, 2, () => {
      for (const request of this.requests.splice(0)) {
        const event = uplink.receive(this.connections.get(LOCAL)!, unpackBytes(request));
        if (event instanceof RaisedEvent) engine.queue(event);
      }
    });
    // A snapshot has yet to set the clock, and may be from before the graph had any effects.
    const micros = engine.options.snapshot?.now ?? 0;
    this.startClient(micros);
    this.lockstep.wake(micros);
  }

  get client(): Client {
    return this.clients.get(LOCAL)!;
  }

  override useReceiver(create: ReceiverFactory): void {
    this.receiver = create;
    this.client.useReceiver(create);
  }

  override flush(): void {
    super.flush();
    this.lockstep.settle();
  }

  override save(): SavedLocalPlayback {
    return { ...super.save(), client: this.client.snapshot(), requests: this.requests };
  }

  override load({ client, requests = [], ...saved }: SavedLocalPlayback): void {
    super.load(saved);
    this.startClient(this.engine.scheduler.now, client);
    for (const request of requests) this.request(request);
    if (client) this.lockstep.resume();
  }

  protected override crowdOf({ only, except }: Audience): Crowd {
    return { allBut: this.recipients({ only, except }).length > 0, ids: [] };
  }

  private startClient(micros: number, snapshot?: ClientSnapshot): void {
    const { engine } = this;
    const { seed = 0, actions, queries, world, poll, onTraffic, onClientTrace }: PlaybackOptions = engine.options;
    const client = new Client(engine.whole, {
      seed: `${seed}/${LOCAL}`,
      actions,
      queries,
      world,
      poll,
      snapshot,
      now: micros / MICROS,
      receiver: this.receiver,
      player: () => engine.world.tagged(PLAYER)[0]?.id,
      refresh: (each) => this.lockstep.copyPlaces(each),
      onOutput: (output) => engine.output(output),
      onTrace: onClientTrace?.(LOCAL),
      transport: { send: (bytes) => this.request(packBytes(bytes)) },
    });
    const send = (bytes: Uint8Array, _reliable: boolean, calls: readonly number[] = []): void => {
      const { now } = engine.scheduler;
      client.receive(bytes, now);
      for (const id of calls) onTraffic?.({ kind: "fate", id, at: now / MICROS, client: LOCAL, fate: "delivered" });
      this.lockstep.wake();
    };
    this.clients.set(LOCAL, client);
    this.connect(LOCAL, { send }, { local: true, predicts: false, resume: snapshot !== undefined });
  }

  private request(packed: string): void {
    this.requests.push(packed);
    this.requestAlarm.set(this.engine.scheduler.now);
  }
}
