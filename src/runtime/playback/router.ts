import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { type Json, NONE, nodePath, rosterChannel } from "../engine/program.ts";
import { MICROS } from "../engine/scheduler.ts";
import { Alarm, onChange } from "./alarm.ts";
import { audienceTest } from "./audience.ts";
import { packBytes, unpackBytes } from "./bytes.ts";
import { Connection, type ConnectOptions, type SavedConnection } from "./connection.ts";
import type { EffectAction } from "./effects.ts";
import { type Kept, LastingCalls } from "./lasting.ts";
import { PLAYBACK_LIMITS } from "./limits.ts";
import type { Audience, Outlet, Payload, Route, Transport } from "./outlet.ts";
import { encodeCall, encodeHello, encodeItem, PAYLOAD } from "./packet.ts";
import type { ReceiverFactory } from "./receiver.ts";
import { reindex } from "./reindex.ts";
import { effectKey, type EventScript, eventTable, graphsHash } from "./table.ts";
import type { CallSubject, TrafficCall } from "./traffic.ts";

/** A call, encoded once for all who get it. */
interface Call extends Route {
  readonly action: EffectAction;
  readonly item: Uint8Array;
  readonly key: string | null;
  readonly slot?: string;
  readonly owner?: Kept["owner"];
  subject(): CallSubject;
}

export interface SavedRouter {
  nextId: number;
  /** The hash of the client graphs, then that of each index. */
  hashes: number[];
  lasting: Kept[];
  opening: Kept[];
  opened: boolean;
  connections: [id: string, state: SavedConnection][];
}

/** The server's side of playback: it decides who gets each call, and when the bytes go. */
export class Router implements Outlet {
  readonly table: EventScript[];
  readonly connections = new Map<string, Connection>();
  private readonly lasting = new LastingCalls();
  /** What was played before the first input, which those who join at time 0 would otherwise miss. */
  private opening: Kept[] = [];
  private opened = false;
  private nextId = 1;
  /** The restored connections, which may resume. Empty if the event table has changed. */
  private parked = new Map<string, SavedConnection>();
  private rosterChanged = false;
  private watchesRoster = false;
  private readonly alarm: Alarm;

  constructor(protected readonly engine: Engine) {
    this.table = [...eventTable(engine.whole)];
    this.alarm = new Alarm(engine, 0, () => this.sendAll());
  }

  connect(id: string, transport: Transport, options: ConnectOptions = {}): void {
    const { engine } = this;
    const connection = new Connection(engine, id, transport, options);
    this.connections.set(id, connection);
    const parked = options.resume && this.parked.get(id);
    this.parked.delete(id);
    if (parked) {
      connection.load(parked);
      return parked.unsent.length > 0 ? this.sendSoon() : undefined;
    }
    const events = this.table.map(({ name, effect, hash }) => ({ name: effect ? "" : name, hash }));
    const allowsDownload = engine.options.allowDownload ?? true;
    connection.send([encodeHello({ id, allowsDownload, graphsHash: graphsHash(engine.whole), events })], true);
    for (const { subject, key, item, audience } of [...this.opening, ...this.lasting.all()]) {
      if (audienceTest(engine, audience)(connection) !== undefined) continue;
      const call = { action: "play", item: unpackBytes(item), key, audience, reliable: true } as const;
      this.queue({ ...call, subject: () => subject }, connection);
    }
  }

  script(linked: Json | undefined): EventScript {
    return this.table[(linked as number) - 1]!;
  }

  play(node: number, linked: Json | undefined, action: EffectAction, values: HostArgs, route: Route): void {
    const index = linked as number;
    const script = this.script(index);
    const { name, effect } = script;
    const key = effectKey(script, values);
    const entity =
      key === null || action !== "play" ? undefined : this.engine.world.entities.get(values.entity as string);
    const stop = entity && packBytes(encodeCall(index, script, "stop", { key: values.key ?? "", entity: entity.id }));
    this.route({
      audience: route.audience,
      reliable: route.reliable,
      update: route.update,
      action,
      item: encodeCall(index, script, action, values),
      key,
      slot: effect || route.reliable || !values.invoker ? undefined : `${index} ${values.invoker as string}`,
      owner: entity && { entity, stop: stop! },
      subject: () => {
        const fields = { ...script.fields, ...values };
        return { type: effect ? "effect" : "event", name, action, ...this.placeOf(node), fields };
      },
    });
  }

  sendPayload(node: number, { bytes, name, fields, key, action = "play", audience, reliable }: Payload): void {
    const subject = (): CallSubject => ({ type: "message", name, action, ...this.placeOf(node), fields });
    this.route({ audience, reliable, action, item: encodeItem(PAYLOAD, bytes), key: key ?? null, subject });
  }

  forgetLasting(keyPrefix: string, { only, except }: Audience): boolean {
    const found = this.lasting
      .all()
      .filter(({ key, subject }) => subject.type === "message" && key!.startsWith(keyPrefix));
    for (const { key } of found) this.lasting.end(key!, { only, except });
    return found.length > 0;
  }

  recipients(audience: Audience): string[] {
    const whyNot = audienceTest(this.engine, audience);
    return [...this.connections.values()].filter((connection) => !whyNot(connection)).map(({ id }) => id);
  }

  useReceiver(_create: ReceiverFactory): void {}

  flush(): void {
    const { now } = this.engine.scheduler;
    this.opened = true;
    if (now > 0 && this.opening.length > 0) this.opening = [];
    if (this.alarm.due !== NONE && this.alarm.due <= now) this.sendAll();
  }

  save(): SavedRouter {
    const { nextId, opening, opened } = this;
    const connections = Array.from(this.connections.values(), (each) => [each.id, each.save()]);
    return { nextId, hashes: this.hashes(), lasting: this.lasting.all(), opening, opened, connections } as SavedRouter;
  }

  load({ nextId, hashes, lasting, opening, opened, connections }: SavedRouter): void {
    this.nextId = nextId;
    this.opened = opened;
    const current = this.hashes();
    this.opening = reindex(opening, hashes, current, this.engine.tables);
    for (const kept of reindex(lasting, hashes, current, this.engine.tables)) this.lasting.restore(kept);
    if (lasting.length > 0) this.watchRoster();
    if (current.every((hash, i) => hash === hashes[i])) this.parked = new Map(connections);
  }

  private hashes(): number[] {
    return [graphsHash(this.engine.whole), ...this.table.map(({ hash }) => hash)];
  }

  private route(call: Call): void {
    const { key, action, audience, owner } = call;
    const kept = (): Kept => ({ subject: call.subject(), key, item: packBytes(call.item), audience, owner });
    if (key === null) {
      const isOpening = !this.opened && this.engine.scheduler.now === 0;
      if (isOpening && this.opening.length < PLAYBACK_LIMITS.opening) this.opening.push(kept());
      return this.queue(call);
    }
    const lastingAudience = { only: audience.only, except: audience.except };
    if (action !== "stop") this.lasting.keep({ ...kept(), audience: lastingAudience });
    this.queue({ ...call, audience: lastingAudience, reliable: true });
    if (action === "stop") this.lasting.end(key, lastingAudience);
    this.watchRoster();
  }

  /** With `joiner`, the call is an old one, for that client alone. */
  private queue(call: Call, joiner?: Connection): void {
    const { engine } = this;
    const { onTraffic } = engine.options;
    const { item, key, reliable, slot } = call;
    const outgoing = { id: this.nextId++, item, reliable, slot };
    const at = engine.scheduler.now / MICROS;
    const whyNot = audienceTest(engine, call.audience);
    const recipients: TrafficCall["recipients"] = [];
    for (const connection of joiner ? [joiner] : this.connections.values()) {
      const client = connection.id;
      const isOff = key !== null && call.action !== "play" && !this.lasting.isOn(key, connection.player);
      const why = whyNot(connection) ?? (isOff ? "it is not on" : undefined);
      const replaced = why ? undefined : connection.queue(outgoing, call.update);
      if (!onTraffic) continue;
      if (replaced) onTraffic({ kind: "fate", id: replaced.id, at, client, fate: "replaced" });
      recipients.push(why ? { client, fate: "skipped", why } : { client, fate: "sent" });
    }
    this.sendSoon();
    const late = joiner !== undefined;
    onTraffic?.({ kind: "call", id: outgoing.id, at, ...call.subject(), reliable, key, late, bytes: item, recipients });
  }

  private sendSoon(): void {
    const { scheduler, options } = this.engine;
    const period = Math.round((options.sendEvery ?? 0) * MICROS);
    this.alarm.set(period > 0 ? Math.ceil(scheduler.now / period) * period : scheduler.now);
  }

  private sendAll(): void {
    if (this.rosterChanged) this.stopOrphans();
    this.alarm.set(Infinity);
    for (const connection of this.connections.values()) connection.flush();
  }

  private watchRoster(): void {
    if (this.watchesRoster) return;
    this.watchesRoster = true;
    onChange(this.engine, [rosterChannel(this.engine.tables.variables)], () => {
      this.rosterChanged = true;
      this.sendSoon();
    });
  }

  /** A lasting effect ends with the entity that it belongs to. */
  private stopOrphans(): void {
    this.rosterChanged = false;
    this.lasting.tidy();
    for (const { owner, key, audience, subject } of this.lasting.all()) {
      if (!owner || owner.entity.exists) continue;
      const stop = { action: "stop", item: unpackBytes(owner.stop), key, audience, reliable: true } as const;
      this.route({ ...stop, subject: () => ({ ...subject, action: "stop" }) });
    }
  }

  private placeOf(position: number): Pick<CallSubject, "graph" | "node" | "path"> {
    if (position === NONE) return {};
    const { tables, nodes } = this.engine;
    const { index } = nodes[position]!;
    const { graph } = tables.scopes[tables.nodeScopes[index]!]!;
    return { graph, node: tables.nodeIds[index], path: nodePath(tables, index) };
  }
}
