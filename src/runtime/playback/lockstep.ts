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

/**
 * Keeps clients in this process on the server's clock. It stops inside the server's tick wherever a packet or a client
 * is due, so nothing depends on the frame rate. Client graphs see the server's entities as they are.
 */
export class Lockstep {
  private readonly alarm: Alarm;
  private readonly sharesEntities: boolean;
  private view: readonly EntityState[] = [];
  private viewIsOld = true;
  /** While an entity is on a timed move, a view is right for one instant only. */
  private viewHoldsUntil = Infinity;
  private stepping = false;

  constructor(
    private readonly engine: Engine,
    private readonly clients: ReadonlyMap<string, Client>,
    private readonly inFlight?: InFlight,
  ) {
    this.alarm = new Alarm(engine, 1, () => this.step());
    this.sharesEntities = engine.whole.client.tables.nodeIds.length > 0;
    if (!this.sharesEntities) return;
    onChange(engine, [POSITION, ANGLES, rosterChannel(engine.tables.variables)], () => {
      this.viewIsOld = true;
      this.wake();
    });
  }

  /** Call when a client or the network may have something to do. */
  wake(micros = this.engine.scheduler.now): void {
    this.alarm.set(micros);
  }

  /** Call after restoring the clients, which have seen the entities as they are. */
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
      if (client.micros < now || client.nextDue <= now) client.tick((now - client.micros) / MICROS);
    }
    this.stepping = false;
    this.setAlarm();
  }

  private setAlarm(): void {
    let next = this.sharesEntities && this.viewIsOld ? 0 : (this.inFlight?.nextDue ?? Infinity);
    for (const client of this.clients.values()) next = Math.min(next, client.nextDue);
    this.alarm.set(next);
  }

  private refreshView(): void {
    const { engine } = this;
    const { now } = engine.scheduler;
    if (!this.sharesEntities || !(this.viewIsOld || now > this.viewHoldsUntil)) return;
    this.viewIsOld = engine.readContinuous = false;
    this.view = entityStates(engine);
    this.viewHoldsUntil = engine.readContinuous ? now : Infinity;
  }
}
