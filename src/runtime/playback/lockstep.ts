import type { Engine } from "../engine/engine.ts";
import { ANGLES, POSITION, rosterChannel } from "../engine/program.ts";
import { MICROS } from "../engine/scheduler.ts";
import { Alarm, onChange } from "./alarm.ts";
import type { Client } from "./client.ts";
import { changedStates, type EntityState, entityStates } from "./entity-view.ts";

/** Packets on their way. Times are microseconds. */
export interface InFlight {
  readonly nextDue: number;
  deliver(now: number): void;
}

const PLACES = [POSITION, ANGLES];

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
  private readonly sharesEntities: boolean;
  /** A client condition reads where entities are, so every move must be shown. Otherwise they are copied on need. */
  private readonly showsMoves: boolean;
  private view: readonly EntityState[] = [];
  private viewIsOld: boolean;
  /** While an entity is on a timed move, a view is right for one instant only. */
  private viewHoldsUntil = Infinity;
  private stepping = false;

  constructor(
    private readonly engine: Engine,
    private readonly clients: ReadonlyMap<string, Client>,
    private readonly inFlight?: InFlight,
  ) {
    const { nodeIds, readers } = engine.whole.client.tables;
    this.alarm = new Alarm(engine, 1, () => this.step());
    this.sharesEntities = this.viewIsOld = nodeIds.length > 0;
    this.showsMoves = readers.some((reader) =>
      PLACES.some((place) => reader.channels.includes(place) || reader.channelsOfWho.includes(place)),
    );
    if (!this.sharesEntities) return;
    onChange(engine, [rosterChannel(engine.tables.variables), ...(this.showsMoves ? PLACES : [])], () => {
      this.viewIsOld = true;
      this.wake();
    });
  }

  /** Until this time, in microseconds, it makes no difference where the ticks end. */
  get quietUntil(): number {
    const { engine } = this;
    let restless = this.viewHoldsUntil < Infinity || isRestless(engine);
    for (const client of this.clients.values()) restless ||= isRestless(client.engine);
    return restless ? engine.scheduler.now : engine.scheduler.nextDue;
  }

  /** Call when a client or the network may have something to do. */
  wake(micros = this.engine.scheduler.now): void {
    this.alarm.set(micros);
  }

  /** Call after restoring the clients, which know of every entity. */
  resume(): void {
    this.refreshView();
    this.setAlarm();
  }

  /** Call between the server's ticks and inputs, to bring everything up to the present. */
  settle(): void {
    if (this.stepping) return;
    do this.step();
    while (this.alarm.due === this.engine.scheduler.now);
  }

  /** Call before a client's graphs run, or its entities are read. */
  copyPlaces({ engine: { world: seen } }: Client): void {
    if (this.showsMoves || !this.sharesEntities) return;
    const { world } = this.engine;
    for (const entity of seen.entities.values()) {
      const actual = world.entities.get(entity.id);
      if (!actual) continue;
      entity.values[POSITION] = world.positionOf(actual);
      entity.values[ANGLES] = actual.values[ANGLES]!;
    }
  }

  private step(): void {
    const { now } = this.engine.scheduler;
    this.stepping = true;
    this.inFlight?.deliver(now);
    const before = this.view;
    this.refreshView();
    const changed = before !== this.view && changedStates(before, this.view);
    for (const client of this.clients.values()) {
      if (changed && client.performer.hasView) client.see(changed, now, true);
      else if (changed !== false) client.see(this.view, now);
      const isDue = client.nextDue <= now;
      if (isDue || isRestless(client.engine)) this.copyPlaces(client);
      if (isDue || client.micros < now) advance(client, now);
    }
    this.stepping = false;
    this.setAlarm();
  }

  private setAlarm(): void {
    let next = this.viewIsOld ? 0 : (this.inFlight?.nextDue ?? Infinity);
    for (const client of this.clients.values()) next = Math.min(next, client.nextDue);
    this.alarm.set(next);
  }

  private refreshView(): void {
    const { engine } = this;
    const { now } = engine.scheduler;
    if (!this.viewIsOld && now <= this.viewHoldsUntil) return;
    this.viewIsOld = engine.readContinuous = false;
    this.view = entityStates(engine);
    this.viewHoldsUntil = this.showsMoves && engine.readContinuous ? now : Infinity;
  }
}
