import { ActiveEffects } from "../effects/active-effects.ts";
import { checkArguments, playEvent } from "../effects/event-call.ts";
import { type EventArguments, eventScript, eventTable, foldName, indexOfEvent } from "../effects/event-table.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import type { PlayedEffect } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import { Interrupt } from "../engine/fault.ts";
import type { HostArgs, Output } from "../engine/options.ts";
import { NONE, type Program, type Tables } from "../engine/program.ts";
import { Runtime } from "../engine/runtime.ts";
import { durationMicros } from "../engine/scheduler.ts";
import type { Snapshot } from "../engine/snapshot.ts";
import type { Screen } from "../messages/screen/screen.ts";
import { asBytes, type Received, refuse } from "../net/bytes.ts";
import { Downlink, type DownlinkHost, rejection } from "../net/downlink.ts";
import { encodeRequest, type Request } from "../net/uplink.ts";
import type { Entity } from "../values/entity.ts";
import { MICROS, toMicros } from "../values/time.ts";
import type { Json } from "../values/types.ts";
import type { ClientOptions, ClientSnapshot, SideOptions } from "./client-options.ts";
import { ClientPlayback } from "./client-playback.ts";
import { CuePlayer, type Hook } from "./cue-player.ts";
import { type Cue, CueQueue, type Delayed, type SavedCue } from "./cues.ts";
import { type EntityState, entityStates } from "./entity-view.ts";
import type { ReceiverFactory, ReceiverHost } from "./receiver.ts";

/** One player's side of a game: it takes the server's bytes, runs the client graphs, and outputs effects. */
export class Client implements ReceiverHost, DownlinkHost {
  id: string;
  /** Runs the client graphs. Its `now` counts from when the client began. Replaced when newer graphs are fetched. */
  runtime!: Runtime;
  readonly cuePlayer = new CuePlayer(this);
  readonly canFetch: DownlinkHost["canFetch"];
  private readonly epoch: number;
  private readonly downlink: Downlink;
  private cues!: CueQueue;
  private graphs: object | null;
  private hasTicked: boolean;

  constructor(
    readonly program: Pick<Program, "client">,
    private readonly options: ClientOptions,
  ) {
    const { snapshot, compile, transport, receiver } = options;
    this.id = snapshot?.id ?? options.id ?? "local";
    this.epoch = snapshot?.epoch ?? toMicros(options.now ?? 0);
    this.canFetch = { scripts: transport !== undefined, graphs: compile !== undefined };
    this.downlink = new Downlink(this, snapshot?.downlink);
    this.graphs = snapshot?.graphs ?? null;
    this.hasTicked = snapshot?.runtime.opened ?? false;
    this.start(this.graphs && compile ? compile(this.graphs) : program, snapshot?.runtime, snapshot?.cues ?? []);
    if (receiver) this.useReceiver(receiver);
    if (!snapshot) return;
    this.cuePlayer.hasView = snapshot.hasView;
    this.cuePlayer.showing = new ActiveEffects(snapshot.showing, snapshot.nextSerial);
    if (snapshot.messages !== null) this.cuePlayer.receiver?.load(snapshot.messages);
  }

  get engine(): Engine {
    return this.runtime.engine;
  }

  get tables(): Tables {
    return this.engine.tables;
  }

  get micros(): number {
    return this.epoch + this.engine.scheduler.now;
  }

  /** Game time in seconds, as its outputs give it. */
  get now(): number {
    return this.micros / MICROS;
  }

  /** When it next has something to do, in microseconds. */
  get nextDue(): number {
    return this.hasTicked ? this.epoch + this.engine.scheduler.nextDue : this.micros;
  }

  /** The effects that may still be seen or heard. */
  get showing(): ActiveEffects {
    return this.cuePlayer.showing;
  }

  /** What UserMessages have put on its screen. */
  get screen(): Screen {
    return this.cuePlayer.receiver!.screen;
  }

  /** The lasting effects that are on. */
  lasting(): PlayedEffect[] {
    return Array.from(this.showing.lasting.values(), ({ effect }) => effect);
  }

  /** Advances time. What has been received comes out here. */
  tick(seconds: number): void {
    this.runtime.tick(seconds);
    this.hasTicked = true;
  }

  /** Takes a packet from the server. A bad one is rejected whole, with a warning, and the reason is returned. */
  receive(bytes: Received, arrivalMicros = this.micros): string | undefined {
    try {
      const cues = this.downlink.read(asBytes(bytes));
      const arrival = arrivalMicros - this.epoch;
      for (const { cue, seconds } of cues)
        if (this.admit(cue, arrival)) this.cues.at(cue, arrival + durationMicros(seconds));
      return undefined;
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      this.warn(rejection(thrown));
      return rejection(thrown);
    }
  }

  /** Asks the server to raise an event that is marked `open`, as this player. */
  raise(event: string, args: Readonly<HostArgs> = {}): void {
    this.request(["raise", event, args]);
  }

  /** Raises a client-side event as the local player, such as the press of a button that is to be predicted. */
  emit(event: string, args?: Readonly<HostArgs>): void {
    this.options.refresh?.(this);
    const player = this.localPlayer();
    this.runtime.emit(event, args, { who: player?.exists ? player.id : null });
  }

  /** Shows it the game's entities from the next tick on. Those that are not listed are removed, unless the list is partial. */
  see(entities: readonly EntityState[], fromMicros = this.micros, removed?: readonly string[]): void {
    this.cues.at({ type: "entities", entities, removed }, fromMicros - this.epoch);
  }

  entities(): EntityState[] {
    this.options.refresh?.(this);
    return entityStates(this.engine);
  }

  localPlayer(): Entity | null {
    const id = this.options.player ? this.options.player() : this.id;
    return id === undefined ? null : this.cuePlayer.entity(id);
  }

  /** Hooks an event from code, and returns a function that unhooks it. A name can have one hook. */
  hook(name: string, hook: Hook): () => void {
    const { codeHooks } = this.cuePlayer;
    if (this.cuePlayer.isHooked(name)) throw new Error(`The event "${name}" is hooked already.`);
    codeHooks.set(foldName(name), hook);
    return () => {
      if (codeHooks.get(foldName(name)) === hook) codeHooks.delete(foldName(name));
    };
  }

  /** Queues an event on this client alone, with the local player as its invoker. */
  playEvent(flags: number, name: string, args: Partial<EventArguments> = {}): void {
    this.options.refresh?.(this);
    const table = eventTable(this.engine.whole);
    const script = table[indexOfEvent(table, name) - 1] ?? eventScript(name);
    const values = checkArguments(script, args);
    const call = { node: NONE, linked: script as unknown as Json, flags, invoker: this.localPlayer(), values };
    playEvent(this.engine, new ClientPlayback(this.engine, this), call);
  }

  /** Drops the queued events with this name and invoker. Returns how many there were. */
  cancelEvents(name: string, invoker: string | null): number {
    const folded = foldName(name);
    return this.cues.cancel(
      (cue) => cue.type === "event" && cue.args.invoker === invoker && foldName(cue.name) === folded,
    );
  }

  snapshot(): ClientSnapshot {
    const { id, epoch, graphs, showing } = this;
    return {
      id,
      epoch,
      runtime: this.runtime.snapshot(),
      downlink: this.downlink.save(),
      graphs,
      cues: this.cues.save(),
      hasView: this.cuePlayer.hasView,
      showing: showing.effects,
      nextSerial: showing.nextSerial,
      messages: this.cuePlayer.receiver?.save() ?? null,
    };
  }

  /** @internal A call from its own graphs. An effect with no delay shows on the spot. */
  playLocally({ cue, seconds }: Delayed): void {
    const micros = durationMicros(seconds);
    if (!this.admit(cue, this.engine.scheduler.now)) return;
    if (cue.type === "effect" && micros === 0) this.cuePlayer.perform(cue);
    else this.cues.after(cue, micros);
  }

  /** @internal */
  useReceiver(create: ReceiverFactory): void {
    this.cuePlayer.receiver ??= create(this);
  }

  /** @internal */
  decodePayload(bytes: Uint8Array): Json {
    return (this.cuePlayer.receiver ?? refuse("this client reads no messages")).decode(bytes);
  }

  /** @internal */
  output(kind: string, record: Readonly<Record<string, unknown>>): void {
    this.engine.output({ at: this.now, kind, client: this.id, ...record });
  }

  /** @internal */
  warn(message: string): void {
    this.output("warning", { message });
  }

  /** @internal */
  greeted(id: string): void {
    this.id = id;
  }

  /** @internal */
  request(request: Request): void {
    const { transport } = this.options;
    if (!transport) throw new Error("This client has no transport to the server.");
    transport.send(encodeRequest(request), true);
  }

  /** @internal */
  install(graphs: object): void {
    this.start(this.options.compile!(graphs), this.runtime.snapshot(), this.cues.save());
    this.graphs = graphs;
  }

  private start({ client }: Pick<Program, "client">, snapshot: Snapshot | undefined, cues: SavedCue[]): void {
    const { seed, actions, queries, world, onOutput, onTrace, poll } = this.options;
    const stamp = (output: Output): void =>
      onOutput?.(output.client === undefined ? { ...output, at: this.now, client: this.id } : output);
    const options = { seed, actions, queries, world, onTrace, poll, snapshot, client: this, onOutput: stamp };
    this.runtime = new Runtime({ server: client, client }, client, options);
    this.cues = new CueQueue(this.engine, (cue) => this.cuePlayer.perform(cue));
    this.cues.load(cues);
    this.cuePlayer.findHooks(this.engine);
  }

  /** Whether there is room for a cue. What it makes pointless, and is still waiting out a delay, is dropped. */
  private admit(cue: Cue, arrival: number): boolean {
    const { cues } = this;
    const key = cue.type === "effect" && cue.action !== "retune" ? cue.key : null;
    if (key !== null || cue.type === "reset")
      cues.cancel(
        (old, due) =>
          due > arrival && old.type === "effect" && old.key !== null && (key === null ? !old.isOwn : key === old.key),
      );
    if (cues.size >= PLAYBACK_LIMITS.queued) this.warn(`Dropped an event: ${cues.size} are queued already.`);
    return cues.size < PLAYBACK_LIMITS.queued;
  }
}

/** The client whose graphs an engine runs. Undefined on the server. */
export function clientOf({ options }: Engine): Client | undefined {
  return (options as SideOptions).client;
}

export function localPlayer(engine: Engine): Entity | null {
  return clientOf(engine)!.localPlayer();
}

export function isLocal(engine: Engine, entity: Entity | null): boolean {
  return entity !== null && entity === localPlayer(engine);
}
