import type { Engine } from "../engine/engine.ts";
import { MICROS } from "../values/time.ts";
import { Alarm } from "./alarm.ts";
import type { Client } from "./client.ts";
import { SharedView } from "./shared-view.ts";

/** Packets on their way. Times are microseconds. */
export interface InFlight {
  readonly nextDue: number;
  deliver(now: number): void;
}

/** Whether an engine does something at every tick, however short. */
function isRestless({ scheduler, watchers }: Engine): boolean {
  return scheduler.hasDeferred || watchers.hasWork;
}

function advance(client: Client, now: number): void {
  const { scheduler } = client.engine;
  // What it put off to its next tick would run in the past, behind outputs that the server has made since.
  if (scheduler.hasDeferred) scheduler.now += now - client.micros;
  client.tick((now - client.micros) / MICROS);
}

/**
 * Keeps clients in this process on the server's clock. It stops inside the server's tick wherever a packet or a client
 * is due, so nothing depends on the frame rate. Client graphs see the server's entities as they are.
 */
export class Lockstep {
  private readonly alarm: Alarm;
  /** Undefined if there is no client graph to look at the entities. */
  private readonly view: SharedView | undefined;
  private stepping = false;

  constructor(
    private readonly engine: Engine,
    private readonly clients: ReadonlyMap<string, Client>,
    private readonly inFlight?: InFlight,
  ) {
    this.alarm = new Alarm(engine, 1, () => this.step());
    if (engine.whole.client.tables.nodeIds.length > 0) this.view = new SharedView(engine, () => this.wake());
  }

  /** Until this time, in microseconds, it makes no difference where the ticks end. */
  get quietUntil(): number {
    const { engine } = this;
    let restless = this.view?.isRestless || isRestless(engine);
    for (const client of this.clients.values()) restless ||= isRestless(client.engine);
    return restless ? engine.scheduler.now : engine.scheduler.nextDue;
  }

  /** Call when a client or the network may have something to do. */
  wake(micros = this.engine.scheduler.now): void {
    this.alarm.set(micros);
  }

  /** Call after restoring the clients, which know of every entity. */
  resume(): void {
    this.view?.resume();
    this.setAlarm();
  }

  /** Call between the server's ticks and inputs, to bring everything up to the present. */
  settle(): void {
    if (this.stepping) return;
    do this.step();
    while (this.alarm.due === this.engine.scheduler.now);
  }

  /** Call before a client's graphs run, or its entities are read. */
  copyPlaces(client: Client): void {
    this.view?.copyPlaces(client);
  }

  private step(): void {
    const { now } = this.engine.scheduler;
    this.stepping = true;
    this.inFlight?.deliver(now);
    this.view?.show(this.clients.values());
    for (const client of this.clients.values()) {
      const isDue = client.nextDue <= now;
      if (isDue || isRestless(client.engine)) this.copyPlaces(client);
      if (isDue || client.micros < now) advance(client, now);
    }
    this.stepping = false;
    this.setAlarm();
  }

  private setAlarm(): void {
    let next = this.view?.isOld ? 0 : (this.inFlight?.nextDue ?? Infinity);
    for (const client of this.clients.values()) next = Math.min(next, client.nextDue);
    this.alarm.set(next);
  }
}
