import type { LocalOptions } from "../client/local-playback.ts";
import { type Audience, audienceTest } from "../effects/audience.ts";
import type { Call } from "../effects/call.ts";
import { Dispatcher, type SavedDispatcher } from "../effects/dispatcher.ts";
import { type EventScript, graphsHash } from "../effects/event-table.ts";
import { type Format1Call, migrateCall } from "../effects/format-1.ts";
import { type ClientSet, isIn } from "../effects/lasting.ts";
import { describeCall, type Route, type SavedCall } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import { dropNotice } from "../engine/options.ts";
import { NONE } from "../engine/program.ts";
import { programCatalog } from "../messages/catalog.ts";
import { seal } from "../messages/envelope.ts";
import type { Entity } from "../values/entity.ts";
import { toMicros } from "../values/time.ts";
import type { Vec3 } from "../values/types.ts";
import { earshotTest } from "../world/game-world.ts";
import {
  Connection,
  type ConnectOptions,
  type EncodedCall,
  type SavedConnection,
  type Transport,
} from "./connection.ts";
import { encodeCall, encodeHello, encodeItem, NETWORK_LIMITS, PAYLOAD } from "./packet.ts";
import type { RaiseLimit } from "./rate-limit.ts";
import { type TrafficListener, trafficObserver } from "./traffic.ts";

/** The options of `createServer`: those of `createRuntime`, and those that are about packets. */
export interface RuntimeOptions extends LocalOptions {
  /** Hears of every playback call and message. */
  onTraffic?: TrafficListener;
  /** The least time between packets, in seconds. By default there is none. */
  sendEvery?: number;
  /** Whether clients may fetch the scripts that they lack. By default they may. */
  allowDownload?: boolean;
  /** How many packets one remote client may send. By default 250 a second, and 100 at once. */
  raiseLimit?: RaiseLimit;
  /** @internal Its network is simulated in game time: calls go as each instant ends, and no real clock is read. */
  simulated?: boolean;
}

/** What was played before the first input, which those who join at time 0 would otherwise miss. */
interface OpeningCall {
  readonly call: Call;
  readonly clients: ClientSet;
  readonly earshotOf?: Vec3;
}

type SavedOpeningCall = SavedCall & Pick<OpeningCall, "earshotOf">;

/** The snapshot of a single-player game has none of its own keys. */
interface SavedNetworkPlayback extends SavedDispatcher {
  /** The hash of the client graphs, then that of each index. */
  hashes?: number[];
  opening?: (SavedOpeningCall | Format1Call)[];
  opened?: boolean;
  connections?: [id: string, state: SavedConnection][];
}

export function encode({ tables }: Engine, table: readonly EventScript[], call: Call): EncodedCall {
  const { script, action, fields } = call;
  if (!script) return { item: encodeItem(PAYLOAD, seal(programCatalog(tables), call)) };
  const index = table.indexOf(script) + 1;
  return { item: encodeCall(index, script, action, fields), index, plays: action === "play" };
}

/** Playback for remote clients: it encodes each call once, and sends each client a tick's calls together. */
export class NetworkPlayback extends Dispatcher<EncodedCall, Connection> {
  private readonly options: RuntimeOptions;
  private opening: OpeningCall[] = [];
  private opened = false;
  /** The clients that joined at time 0 ahead of their entities, so that earshot could not yet be judged. */
  private readonly unplaced = new Set<string>();
  /** The restored connections, which may resume. Empty if an edit has changed what clients know. */
  private resumable = new Map<string, SavedConnection>();
  /** The queued calls are due to go. */
  private isDue = false;
  private isTicking = false;
  /** A tick has advanced time, so another can be expected. */
  private hasAdvanced = false;
  private willSendAfterTask = false;

  constructor(engine: Engine) {
    super(engine);
    const { onTraffic } = (this.options = engine.options as RuntimeOptions);
    this.observer = onTraffic && trafficObserver(engine, onTraffic, (_, packed) => (packed as EncodedCall).item);
  }

  connect(id: string, transport: Transport, { predicts = true, resume }: ConnectOptions = {}): void {
    const { engine, table } = this;
    this.stopEffectsOfRemoved();
    const connection = new Connection(engine, table, id, transport, predicts);
    this.destinations.set(id, connection);
    const saved = resume && this.resumable.get(id);
    this.resumable.delete(id);
    if (saved) {
      connection.load(saved);
      return saved.unsent.length > 0 ? this.sendSoon() : undefined;
    }
    const events = table.map(({ name, effect, hash }) => ({ name: effect ? "" : name, hash }));
    const allowsDownload = this.options.allowDownload ?? true;
    connection.send([encodeHello({ id, allowsDownload, graphsHash: graphsHash(engine.whole), events })], true);
    if (engine.levels?.name) this.tellLevel(connection);
    if (engine.scheduler.now === 0) {
      if (!connection.player) this.unplaced.add(id);
      this.sendOpening(connection, this.opening);
    }
    this.catchUp(connection);
  }

  /** What was waiting for the next tick goes first, such as the reason for a kick. */
  disconnect(id: string): void {
    if (this.isDue) this.destinations.get(id)?.deliver();
    this.destinations.delete(id);
    this.unplaced.delete(id);
    this.forgetIfGone(id);
  }

  levelEntered(): void {
    for (const connection of this.destinations.values()) this.tellLevel(connection);
  }

  pack(call: Call): EncodedCall {
    return encode(this.engine, this.table, call);
  }

  override send(call: Call, route: Route, packed = this.pack(call)): void {
    const { engine, opening } = this;
    if (call.key === null && !this.opened && engine.scheduler.now === 0 && opening.length < NETWORK_LIMITS.opening) {
      const earshotOf = earshotTest(engine) && route.audience.earshotOf;
      opening.push({ call, clients: this.clientSetOf(route.audience), earshotOf });
    }
    super.send(call, route, packed);
  }

  /** Earshot plays no part. */
  override clientSetOf({ only, except = [] }: Audience): ClientSet {
    const excluded = except.map(({ id }) => id);
    if (!only) return { allBut: true, ids: excluded };
    return {
      allBut: false,
      ids: only.flatMap((entity) => (entity?.exists && !excluded.includes(entity.id) ? [entity.id] : [])),
    };
  }

  /** Runs a tick, at whose end its calls go, with those of the inputs before it. */
  duringTick(seconds: number, tick: () => void): void {
    const { isTicking } = this;
    this.isTicking = true;
    try {
      tick();
      this.hasAdvanced ||= seconds > 0;
    } finally {
      this.isTicking = isTicking;
    }
  }

  override flush(): void {
    this.opened = true;
    if (this.opening.length > 0 && this.engine.scheduler.now > 0) this.opening = [];
    super.flush();
    if (this.isTicking || !this.hasAdvanced) this.sendDue();
  }

  override save(): SavedNetworkPlayback {
    return {
      ...super.save(),
      hashes: this.hashes(),
      opening: this.opening.map(({ call, clients, earshotOf }) => ({ ...this.saveCall(call, clients), earshotOf })),
      opened: this.opened,
      connections: Array.from(this.destinations, ([id, connection]) => [id, connection.save()]),
    };
  }

  load(saved: SavedNetworkPlayback, dropped: Set<string>): void {
    const { hashes, opening = [], opened = true, connections } = saved;
    const revisions = this.restore(saved, dropped);
    // With `sendEvery`, an entity may have gone since calls last went.
    for (const { owner } of saved.lasting.map(migrateCall)) if (owner?.exists === false) this.rosterChanged(owner);
    const nodes = this.liveNodes();
    this.opened = opened;
    this.opening = opening
      .map(migrateCall<SavedOpeningCall>)
      .flatMap(({ path, clients, earshotOf, ...rest }): OpeningCall[] => {
        const node = nodes.get(path);
        try {
          const script = rest.type === "message" ? undefined : this.scriptOf(node!);
          const call = { ...rest, node: node?.position ?? NONE, script };
          if (script && script.name !== call.name) throw new Error("another node has its place");
          this.pack(call);
          return [{ call, clients, earshotOf }];
        } catch {
          dropped.add(dropNotice(describeCall({ ...rest, path: path ?? "the game's code" }), "no node plays it now"));
          return [];
        }
      });
    if (revisions.length === 0 && this.hashes().every((hash, i) => hash === hashes?.[i]))
      this.resumable = new Map(connections);
  }

  protected override deliver(): void {
    this.isDue = true;
    if (this.options.simulated) this.sendDue();
  }

  /** What is queued between ticks goes with the next tick, or as the running task ends if that is sooner. */
  protected override sendSoon(): void {
    const period = toMicros(this.options.sendEvery ?? 0) || 1;
    super.sendSoon(Math.ceil(this.engine.scheduler.now / period) * period);
    if (this.isTicking || this.willSendAfterTask || this.options.simulated) return;
    this.willSendAfterTask = true;
    void Promise.resolve().then(() => {
      this.willSendAfterTask = false;
      super.flush();
      this.sendDue();
    });
  }

  protected override rosterChanged(entity: Entity): void {
    super.rosterChanged(entity);
    if (!entity.exists || !this.unplaced.delete(entity.id)) return;
    const byEarshot = this.opening.filter(({ earshotOf }) => earshotOf);
    this.sendOpening(this.destinations.get(entity.id)!, byEarshot);
  }

  protected override sendLasting(call: Call, packed: EncodedCall, clients: ClientSet): void {
    super.sendLasting({ ...call, excluded: clients.allBut ? clients.ids : [] }, packed, clients);
    for (const id of clients.ids) this.forgetIfGone(id);
  }

  protected override stopEffectsOfRemoved(): void {
    for (const id of this.removed) this.forgetIfGone(id);
    super.stopEffectsOfRemoved();
  }

  /** Its graphs trace against that level's walls. */
  private tellLevel(connection: Connection): void {
    if (graphsHash(this.engine.whole) !== 0) connection.notify({ level: this.engine.levels!.name });
  }

  private forgetIfGone(id: string): void {
    if (!this.destinations.has(id) && !this.engine.world.entities.has(id)) this.lasting.forget(id);
  }

  private sendDue(): void {
    if (!this.isDue) return;
    this.isDue = false;
    super.deliver();
  }

  private sendOpening(joiner: Connection, calls: readonly OpeningCall[]): void {
    for (const { call, clients, earshotOf } of calls)
      if (isIn(clients, joiner.id) && !audienceTest(this.engine, { earshotOf })(joiner)) this.resend(call, joiner);
  }

  private hashes(): number[] {
    return [graphsHash(this.engine.whole), ...this.table.map(({ hash }) => hash)];
  }
}
