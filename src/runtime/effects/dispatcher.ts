import type { Engine } from "../engine/engine.ts";
import { NONE } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import { onRosterChange } from "../world/changes.ts";
import { Alarm } from "./alarm.ts";
import { type AudienceTest, audienceTest, type Recipient } from "./audience.ts";
import type { Call } from "./call.ts";
import { type Format1Call, migrateCall } from "./format-1.ts";
import { type ClientSet, isIn } from "./lasting.ts";
import { Playback, type Revision, type Route, type SavedCall } from "./playback.ts";

/** What became of a call for one client as it was queued. */
export interface Routed {
  readonly client: string;
  /** Why the client was skipped. */
  readonly why: string | undefined;
  /** The id of the unsent call that it replaced. */
  readonly replaced: number | undefined;
}

/** Hears of every call. `late` is for an old one that is going to a client that has just joined. */
export interface CallObserver {
  queued(call: Call, outgoing: Outgoing<unknown>, late: boolean, routed: readonly Routed[]): void;
  /** In a single-player game only, where no transport can say so. */
  delivered(id: number, client: string): void;
}

/** A packed call, which all its recipients share. */
export interface Outgoing<Packed> {
  /** Its traffic id. */
  readonly id: number;
  readonly packed: Packed;
  readonly reliable: boolean;
  /** The name and invoker of an unreliable event, by which UPDATE finds it. */
  readonly slot?: string;
}

/** The calls that are waiting to go to one client. */
export class SendQueue<Packed> {
  unsent: Outgoing<Packed>[] = [];
  private readonly slots = new Map<string | undefined, number>();

  /** Returns the call that an update replaced. */
  add(call: Outgoing<Packed>, update?: boolean): Outgoing<Packed> | undefined {
    const place = call.slot === undefined ? undefined : this.slots.get(call.slot);
    if (update && place !== undefined) return this.unsent.splice(place, 1, call)[0];
    if (call.slot !== undefined && place === undefined) this.slots.set(call.slot, this.unsent.length);
    this.unsent.push(call);
    return undefined;
  }

  /** Empties it. The reliable calls come first. */
  take(): Outgoing<Packed>[] {
    if (this.slots.size > 0) this.slots.clear();
    return this.unsent.splice(0).sort((a, b) => Number(b.reliable) - Number(a.reliable));
  }
}

export interface Destination<Packed> extends Recipient {
  readonly queue: SendQueue<Packed>;
  /** Hands over what is in the queue. */
  deliver(): void;
}

export interface SavedDispatcher {
  nextId: number;
  lasting: (SavedCall | Format1Call)[];
}

/** The server's side of playback, with one client or many: it decides who gets each call, and when the calls go. */
export abstract class Dispatcher<Packed, Client extends Destination<Packed>> extends Playback<Packed> {
  readonly destinations = new Map<string, Client>();
  observer: CallObserver | undefined;
  private nextId = 1;
  private readonly alarm: Alarm;
  /** The ids of the entities that have been removed since calls last went. */
  protected readonly removed = new Set<string>();

  constructor(engine: Engine) {
    super(engine);
    this.alarm = new Alarm(engine, 0, () => this.finishInstant());
    onRosterChange(engine, (entity) => this.rosterChanged(entity));
  }

  send(call: Call, route: Route, packed: Packed = this.pack(call)): void {
    const { audience } = route;
    if (call.key === null) return this.queue(call, packed, route, audienceTest(this.engine, audience));
    this.sendLasting(call, packed, this.clientSetOf(audience));
  }

  flush(): void {
    const { due } = this.alarm;
    if (due !== NONE && due <= this.engine.scheduler.now) this.finishInstant();
  }

  save(): SavedDispatcher {
    return { nextId: this.nextId, lasting: this.saveLasting() };
  }

  /** Stops the lasting calls of a level's nodes and entities. */
  putAway(belongs: (node: number, entity: Entity | undefined) => boolean): SavedCall[] {
    const { lasting, engine } = this;
    const calls = lasting.keys().flatMap((key) => lasting.callsUnder(key));
    const ended = calls.filter(([{ node, owner }]) => belongs(engine.nodes[node]!.index, owner));
    for (const [call, clients] of ended) this.stopEffect(call, clients);
    return ended.map((entry) => this.saveCall(...entry));
  }

  bringBack(saved: unknown): void {
    this.loadLasting(saved as SavedCall[], new Set(), (call, clients) =>
      this.sendLasting(call, this.pack(call), clients),
    );
  }

  protected restore({ nextId, lasting }: SavedDispatcher, dropped: Set<string>): Revision[] {
    this.nextId = nextId;
    return this.loadLasting(lasting.map(migrateCall), dropped);
  }

  protected clients(): Iterable<Recipient> {
    return this.destinations.values();
  }

  /** Sends a client that has just joined the lasting calls that are on for it. */
  protected catchUp(joiner: Client): void {
    for (const key of this.lasting.keys())
      for (const call of this.lasting.callsFor(key, joiner.id)) this.resend(call, joiner);
  }

  protected resend(call: Call, joiner: Client): void {
    this.queue(call, this.pack(call), { reliable: true }, () => undefined, joiner);
  }

  protected rosterChanged(entity: Entity): void {
    if (entity.exists || this.lasting.isEmpty) return;
    this.removed.add(entity.id);
    this.sendSoon();
  }

  /** By default, as the instant ends. */
  protected sendSoon(micros = this.engine.scheduler.now): void {
    this.alarm.set(micros);
  }

  /** Called when the queued calls are due to go. */
  protected deliver(): void {
    for (const destination of this.destinations.values()) destination.deliver();
  }

  /** A lasting effect ends with the entity that it belongs to. */
  protected stopEffectsOfRemoved(): void {
    const { lasting, removed } = this;
    for (const key of lasting.keysOwnedBy(removed)) {
      for (const [call, clients] of lasting.callsUnder(key))
        if (call.owner?.exists === false) this.stopEffect(call, clients);
    }
    removed.clear();
  }

  private stopEffect(call: Call, clients: ClientSet): void {
    if (call.action !== "play") return;
    const stop = this.stopFor(call);
    this.sendLasting(stop, this.pack(stop), clients);
  }

  private finishInstant(): void {
    if (this.removed.size > 0) this.stopEffectsOfRemoved();
    this.alarm.set(Infinity);
    this.deliver();
  }

  protected sendLasting(call: Call, packed: Packed, clients: ClientSet): void {
    const { lasting } = this;
    const isPlay = call.action === "play";
    if (isPlay) lasting.apply(call, clients);
    this.queue(call, packed, { reliable: true }, ({ id }) => {
      if (!isIn(clients, id)) return clients.allBut ? "left out" : "not addressed";
      return lasting.callsFor(call.key!, id).length > 0 ? undefined : "it is not on";
    });
    if (!isPlay) lasting.apply(call, clients);
  }

  /** With `joiner`, the call is an old one, for that client alone. */
  private queue(
    call: Call,
    packed: Packed,
    route: Omit<Route, "audience">,
    whyNot: AudienceTest,
    joiner?: Client,
  ): void {
    const { type, name, fields } = call;
    const { reliable, update } = route;
    const slot = type === "event" && !reliable && fields.invoker ? JSON.stringify([name, fields.invoker]) : undefined;
    const outgoing = { id: this.nextId++, packed, reliable, slot };
    const routed: Routed[] | undefined = this.observer && [];
    this.sendSoon();
    for (const destination of joiner ? [joiner] : this.destinations.values()) {
      const why = whyNot(destination);
      const replaced = why ? undefined : destination.queue.add(outgoing, update)?.id;
      routed?.push({ client: destination.id, why, replaced });
    }
    this.observer?.queued(call, outgoing, joiner !== undefined, routed!);
  }
}
