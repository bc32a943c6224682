import { Alarm } from "../effects/alarm.ts";
import type { Engine } from "../engine/engine.ts";
import type { SideProgram } from "../engine/program.ts";
import { MICROS } from "../values/time.ts";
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

function advance(client: CuePlayer, now: number): void {
  const { scheduler } = client.engine;
  // What it put off to its next tick would run in the past, behind outputs that the server has made since.
  if (scheduler.hasDeferred) scheduler.now += now - client.micros;
  client.tick((now - client.micros) / MICROS);
}

/**
 * Keeps clients in this process on the server's clock. It stops inside the server's tick wherever a packet or a client
 * is due, so nothing depends on the length of ticks. Client graphs see the server's entities as they are.
 */
export class Lockstep {
  private readonly alarm: Alarm;
  /** Undefined if there is no client graph to look at the entities. */
  readonly view: SharedView | undefined;
  private stepping = false;

  constructor(
    readonly engine: Engine,
    readonly clients: ReadonlyMap<string, CuePlayer>,
    private readonly inFlight?: InFlight,
  ) {
    this.alarm = new Alarm(engine, 1, () => this.step());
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
    do this.step();
    while (this.alarm.due === this.engine.scheduler.now);
  }

  /** Call before a client's graphs run, or its entities are read. */
  copyPlaces(client: CuePlayer): void {
    this.view?.copyPlaces(client);
  }

  private step(): void {
    const { now } = this.engine.scheduler;
    this.stepping = true;
    this.inFlight?.deliver(now);
    this.view?.show(this.clients.values());
    for (const client of this.clients.values()) {
      const isDue = client.nextDue <= now;
      if (isDue || client.engine.worksEveryTick) this.copyPlaces(client);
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

/** Until this time, in microseconds, it makes no difference where the ticks end. */
export function quietUntil({ engine, view, clients }: Lockstep): number {
  let isBusy = view?.worksEveryTick || engine.worksEveryTick;
  for (const client of clients.values()) isBusy ||= client.engine.worksEveryTick;
  return isBusy ? engine.scheduler.now : engine.scheduler.nextDue;
}
