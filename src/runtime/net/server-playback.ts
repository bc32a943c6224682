import { onChange } from "../client/alarm.ts";
import type { ReceiverFactory } from "../client/receiver.ts";
import { audienceTest } from "../effects/audience.ts";
import { effectKey, type EventScript, eventTable, graphsHash } from "../effects/event-table.ts";
import { type Crowd, isIn, type Kept, LastingCalls } from "../effects/lasting.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import type { Audience, Payload, Playback, Route, Transport } from "../effects/playback.ts";
import type { EffectAction } from "../effects/records.ts";
import type { CallSubject } from "../effects/traffic.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { nodePath, NONE, rosterChannel } from "../engine/program.ts";
import type { Json } from "../values/types.ts";
import { packBytes, unpackBytes } from "./bytes.ts";
import { Connection, type ConnectOptions, type SavedConnection } from "./connection.ts";
import { type Call, Dispatcher } from "./dispatcher.ts";
import type { RuntimeOptions } from "./options.ts";
import { encodeCall, encodeHello, encodeItem, PAYLOAD } from "./packet.ts";
import { reindex } from "./reindex.ts";

export interface SavedServerPlayback {
  nextId: number;
  /** The hash of the client graphs, then that of each index. */
  hashes: number[];
  lasting: Kept[];
  opening: Kept[];
  opened: boolean;
  connections: [id: string, state: SavedConnection][];
}

function resend({ item, key, subject }: Kept): Call {
  return { item: unpackBytes(item), key, reliable: true, subject: () => subject };
}

/** The server's side of playback: it decides who gets each call, now and on joining. */
export class ServerPlayback implements Playback {
  readonly table: EventScript[];
  readonly connections: Map<string, Connection>;
  private readonly dispatcher: Dispatcher;
  private readonly lasting = new LastingCalls();
  /** What was played before the first input, which those who join at time 0 would otherwise miss. */
  private opening: Kept[] = [];
  private opened = false;
  /** The restored connections, which may resume. Empty if the event table has changed. */
  private parked = new Map<string, SavedConnection>();
  private rosterChanged = false;
  private watchesRoster = false;

  constructor(protected readonly engine: Engine) {
    this.table = [...eventTable(engine.whole)];
    this.dispatcher = new Dispatcher(engine, () => this.rosterChanged && this.dropOrphans());
    this.connections = this.dispatcher.connections;
  }

  connect(id: string, transport: Transport, options: ConnectOptions = {}): void {
    const { engine, dispatcher } = this;
    if (this.rosterChanged) this.dropOrphans();
    const connection = new Connection(engine, id, transport, options);
    this.connections.set(id, connection);
    const parked = options.resume && this.parked.get(id);
    this.parked.delete(id);
    if (parked) {
      connection.load(parked);
      return parked.unsent.length > 0 ? dispatcher.sendSoon() : undefined;
    }
    const events = this.table.map(({ name, effect, hash }) => ({ name: effect ? "" : name, hash }));
    const allowsDownload = (engine.options as RuntimeOptions).allowDownload ?? true;
    connection.send([encodeHello({ id, allowsDownload, graphsHash: graphsHash(engine.whole), events })], true);
    for (const kept of [...(engine.scheduler.now === 0 ? this.opening : []), ...this.lasting.all()])
      if (isIn(kept.crowd, id)) dispatcher.queue(resend(kept), () => undefined, connection);
  }

  disconnect(id: string): void {
    this.connections.delete(id);
    this.forgetLeavers();
  }

  script(linked: Json | undefined): EventScript {
    return this.table[(linked as number) - 1]!;
  }

  play(node: number, linked: Json | undefined, action: EffectAction, values: HostArgs, route: Route): void {
    const index = linked as number;
    const script = this.script(index);
    const { name, effect } = script;
    const { audience, reliable, update } = route;
    const key = effectKey(script, values);
    const item = encodeCall(index, script, action, values);
    const slot = effect || reliable || !values.invoker ? undefined : `${index} ${values.invoker as string}`;
    const subject = (): CallSubject => {
      const fields = { ...script.fields, ...values };
      return { type: effect ? "effect" : "event", name, action, ...this.placeOf(node), fields };
    };
    const entity =
      key !== null && action === "play" ? this.engine.world.entities.get(values.entity as string) : undefined;
    const owner = entity && {
      entity,
      stop: packBytes(encodeCall(index, script, "stop", { key: values.key ?? script.fields.key!, entity: entity.id })),
    };
    this.route({ item, reliable, key, slot, update, subject }, audience, owner);
  }

  sendPayload(node: number, { bytes, name, fields, key, action = "play", audience, reliable }: Payload): void {
    const subject = (): CallSubject => ({ type: "message", name, action, ...this.placeOf(node), fields });
    this.route({ item: encodeItem(PAYLOAD, bytes), reliable, key: key ?? null, subject }, audience);
  }

  forgetLasting(keyPrefix: string, audience: Audience): boolean {
    const found = this.lasting
      .all()
      .filter(({ key, subject }) => subject.type === "message" && key!.startsWith(keyPrefix));
    for (const { key } of found) this.lasting.end(key!, this.crowdOf(audience));
    return found.length > 0;
  }

  recipients(audience: Audience): string[] {
    const whyNot = audienceTest(this.engine, audience);
    return [...this.connections.values()].filter((connection) => !whyNot(connection)).map(({ id }) => id);
  }

  /** Its clients are elsewhere, and bring their own. */
  useReceiver(_create: ReceiverFactory): void {}

  flush(): void {
    this.opened = true;
    if (this.opening.length > 0 && this.engine.scheduler.now > 0) this.opening = [];
    this.dispatcher.sendIfDue();
  }

  save(): SavedServerPlayback {
    const { dispatcher, opening, opened } = this;
    const connections = Array.from(this.connections, ([id, each]): SavedServerPlayback["connections"][0] => [
      id,
      each.save(),
    ]);
    return {
      nextId: dispatcher.nextId,
      hashes: this.hashes(),
      lasting: this.lasting.all(),
      opening,
      opened,
      connections,
    };
  }

  load({ nextId, hashes, lasting, opening, opened, connections }: SavedServerPlayback): void {
    const { tables } = this.engine;
    const current = this.hashes();
    this.dispatcher.nextId = nextId;
    this.opened = opened;
    this.opening = reindex(opening, hashes, current, tables);
    const fitting = reindex(lasting, hashes, current, tables);
    for (const kept of fitting) this.lasting.keep(kept);
    if (fitting.length > 0) this.watchRoster();
    if (fitting.length === lasting.length && current.every((hash, i) => hash === hashes[i]))
      this.parked = new Map(connections);
  }

  /** The clients, present and to come, that an audience names. Earshot plays no part. */
  protected crowdOf({ only, except = [] }: Audience): Crowd {
    const named = only?.filter((entity) => !except.includes(entity!)) ?? except;
    return { allBut: !only, ids: named.filter((entity) => entity?.exists).map((entity) => entity!.id) };
  }

  private hashes(): number[] {
    return [graphsHash(this.engine.whole), ...this.table.map(({ hash }) => hash)];
  }

  private route(call: Call, audience: Audience, owner?: Kept["owner"]): void {
    const { key } = call;
    const isOpening = !this.opened && this.engine.scheduler.now === 0 && this.opening.length < PLAYBACK_LIMITS.opening;
    if (key !== null || isOpening) {
      const kept = { subject: call.subject(), key, item: packBytes(call.item), crowd: this.crowdOf(audience), owner };
      if (key !== null) return this.routeLasting(kept);
      this.opening.push(kept);
    }
    this.dispatcher.queue(call, audienceTest(this.engine, audience));
  }

  private routeLasting(kept: Kept): void {
    const { lasting } = this;
    const { crowd, subject } = kept;
    const key = kept.key!;
    if (subject.action !== "stop") lasting.keep(kept);
    this.dispatcher.queue(resend(kept), ({ id }) => {
      if (!isIn(crowd, id)) return crowd.allBut ? "left out" : "not addressed";
      return subject.action === "play" || lasting.isOn(key, id) ? undefined : "it is not on";
    });
    if (subject.action === "stop") lasting.end(key, crowd);
    this.watchRoster();
  }

  private watchRoster(): void {
    if (this.watchesRoster) return;
    this.watchesRoster = true;
    onChange(this.engine, [rosterChannel(this.engine.tables.variables)], () => {
      this.rosterChanged = true;
      this.dispatcher.sendSoon();
    });
  }

  /** A lasting effect ends with the entity that it belongs to. */
  private dropOrphans(): void {
    this.rosterChanged = false;
    this.forgetLeavers();
    for (const { owner, key, crowd, subject } of this.lasting.all()) {
      if (owner?.entity.exists === false)
        this.routeLasting({ subject: { ...subject, action: "stop" }, key, item: owner.stop, crowd });
    }
  }

  private forgetLeavers(): void {
    this.lasting.forgetAllBut((id) => this.connections.has(id) || this.engine.world.entities.has(id));
  }

  private placeOf(position: number): Pick<CallSubject, "graph" | "node" | "path"> {
    if (position === NONE) return {};
    const { tables, nodes } = this.engine;
    const { index } = nodes[position]!;
    const { graph } = tables.scopes[tables.nodeScopes[index]!]!;
    return { graph, node: tables.nodeIds[index], path: nodePath(tables, index) };
  }
}
