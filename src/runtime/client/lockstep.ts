import { Alarm } from "../effects/alarm.ts";
import type { Engine } from "../engine/engine.ts";
import type { SideProgram } from "../engine/program.ts";
import type { CuePlayer } from "./cue-player.ts";
import type { SharedView } from "./shared-view.ts";

/** Packets on their way. Times are microseconds. */
export interface InFlight {
  readonly nextDue: number;
  deliver(now: number): void;
}

/** The server side of a program that has client graphs. */
export interface SideWithView extends SideProgram {
  createView?(engine: Engine, wake: () => void): SharedView;
}

/**
 * Keeps clients in this process on the server's clock. It stops inside the server's tick wherever a packet or a client
 * is due, so nothing depends on the length of ticks. What a client does once a tick, it does as the server's tick ends.
 * Client graphs see the server's entities as they are.
 */
export class Lockstep {
  private readonly alarm: Alarm;
  /** Undefined if there is no client graph to look at the entities. */
  readonly view: SharedView | undefined;
  private stepping = false;
  /** The game called the server from inside a client's graph, which cannot be stepped until it has finished. */
  private isPutOff = false;
  /** When the clients' last whole tick ended. */
  private tickedAt: number;

  constructor(
    readonly engine: Engine,
    readonly clients: ReadonlyMap<string, CuePlayer>,
    private readonly inFlight?: InFlight,
  ) {
    this.tickedAt = engine.options.snapshot?.now ?? 0;
    this.alarm = new Alarm(engine, 1, () => this.step(false));
    this.view = (engine.program as SideWithView).createView?.(engine, () => this.wake());
  }

  /** Call when a client or the network may have something to do. */
  wake(micros = this.engine.scheduler.now): void {
    this.alarm.set(micros);
  }

  /** Call after restoring the clients. */
  resume(): void {
    this.view?.resume(this.clients.values());
    this.setAlarm();
  }

  /** Call between the server's ticks and inputs, to bring everything up to the present. */
  settle(): void {
    if (this.stepping) return;
    const { now } = this.engine.scheduler;
    do this.step(now > this.tickedAt);
    while (this.alarm.due === now && !this.isPutOff);
  }

  /** Call before and after the game gives a client an input, which may come in the middle of the server's tick. */
  noteInput(client: CuePlayer): void {
    if (this.stepping) return;
    if (this.isPutOff) this.settle();
    client.skipTo(this.engine.scheduler.now);
    this.copyPlaces(client);
    this.setAlarm();
  }

  /** Call before a client's graphs run, or its entities are read. */
  copyPlaces(client: CuePlayer): void {
    this.view?.copyPlaces(client);
  }

  private step(endsTick: boolean): void {
    const { now } = this.engine.scheduler;
    for (const client of this.clients.values()) if ((this.isPutOff = client.runtime.busy)) return;
    if (endsTick) this.tickedAt = now;
    this.stepping = true;
    this.inFlight?.deliver(now);
    this.view?.show(this.clients.values());
    for (const client of this.clients.values()) {
      const isDue = client.nextDue <= now;
      if (isDue || (endsTick && client.engine.worksEveryTick)) this.copyPlaces(client);
      if (endsTick) client.skipTo(now);
      if (endsTick || isDue) client.runUntil(now, endsTick);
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

/** Until this time, in microseconds, it makes no difference where the ticks end. */
export function quietUntil({ engine, view, clients }: Lockstep): number {
  let isBusy = view?.worksEveryTick || engine.worksEveryTick;
  for (const client of clients.values()) isBusy ||= client.engine.worksEveryTick;
  return isBusy ? engine.scheduler.now : engine.scheduler.nextDue;
}
