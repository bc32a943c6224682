import { ActiveEffects, type Shown } from "../effects/active-effects.ts";
import type { Call } from "../effects/call.ts";
import { type EventArguments, PLAYBACK_LIMITS } from "../effects/event-table.ts";
import type { Playback, Revision } from "../effects/playback.ts";
import { type EffectRecord, RESERVED_FIELDS } from "../effects/records.ts";
import { type Engine, logIfWrong } from "../engine/engine.ts";
import type { EngineOptions, HostArgs, Output } from "../engine/options.ts";
import type { SideProgram } from "../engine/program.ts";
import { Runtime } from "../engine/runtime.ts";
import type { Snapshot } from "../engine/snapshot-format.ts";
import type { MessageReceiver } from "../messages/receiver.ts";
import { MICROS, toMicros } from "../values/time.ts";
import type { HostValue, Json } from "../values/types.ts";
import type { WorldOptions } from "../world/game-world.ts";
import { type Cue, CueQueue, type DelayedCue, type EffectCue, type SavedCue } from "./cues.ts";

export type Hook = (args: EventArguments) => void;

/** What a client's graphs are run with. */
export type GraphOptions = Omit<WorldOptions, "snapshot">;

/** How a client reaches the game around it. */
export interface ClientHost {
  /** Asks the server to raise an open event. A single-player game links it only if something can ask. */
  raise?(event: string, args: Readonly<HostArgs>): void;
  /** Brings the client's entities up to date before the game uses them. */
  refresh?(): void;
  /** Called before and after each input to its graphs. */
  readonly onInput?: () => void;
  /** The id of its player, where that is not its own. */
  playerId?(): string | undefined;
}

/** What only a client with graphs, or one that the game's code drives, has to link. */
export interface ClientFeatures {
  createPlayback(engine: Engine): Playback;
  /** Performs a cue that is no effect or message. */
  perform(cuePlayer: CuePlayer, cue: Cue): void;
}

/** What a client needs of the playback of its own graphs. */
export interface OwnPlayback {
  /** Call once the queue has been restored. */
  applyRevisions(): void;
  endings(): Cue[];
  /** The cues that put its lasting messages on a screen. */
  heldMessages(): Cue[];
}

export interface SideWithFeatures extends SideProgram {
  features?: ClientFeatures;
}

/** The options of the engine that runs a client's graphs. */
export interface ClientSideOptions extends EngineOptions {
  cuePlayer?: CuePlayer;
  createPlayback?: (engine: Engine) => Playback;
}

/** Plain JSON. */
export interface SavedCuePlayer {
  id: string;
  /** The game time at which the runtime's own clock began, in microseconds. */
  epoch: number;
  runtime: Snapshot;
  cues: SavedCue[];
  hasView: boolean;
  showing: readonly Shown[];
  nextSerial: number;
  messages: Json;
  /** The cues that end its own graphs' lasting effects, should an edit leave those graphs with no playback. */
  endings?: Cue[];
}

/** The part of a client that every game with an effect needs: its clock, its queue of cues, and what they have shown. */
export class CuePlayer {
  /** Runs the client graphs. Its `now` counts from when the client began. */
  runtime!: Runtime;
  cues!: CueQueue;
  showing = new ActiveEffects();
  receiver: MessageReceiver | undefined;
  features: ClientFeatures | undefined;
  /** It has been shown the game's entities. */
  hasView = false;
  /** The hooks from code, by folded name. */
  hooks = new Map<string, Hook>();
  /** Set by the playback of its own graphs, if they have any. */
  own: OwnPlayback | undefined;

  constructor(
    public id: string,
    public epoch: number,
    private readonly options: GraphOptions,
    readonly host: ClientHost,
  ) {}

  get engine(): Engine {
    return this.runtime.engine;
  }

  get micros(): number {
    return this.epoch + this.engine.scheduler.now;
  }

  get now(): number {
    return this.micros / MICROS;
  }

  /** When it next has something to do, in microseconds. */
  get nextDue(): number {
    return this.runtime.unopened ? this.micros : this.epoch + this.engine.scheduler.nextDue;
  }

  /** Starts its graphs, afresh or from a saved state. It can be called again, with other graphs. */
  start(side: SideWithFeatures, saved?: SavedCuePlayer): void {
    const { onOutput = logIfWrong } = this.options;
    if (saved) {
      ({ id: this.id, epoch: this.epoch, hasView: this.hasView } = saved);
      this.showing = new ActiveEffects(saved.showing, saved.nextSerial);
    }
    this.features ??= side.features;
    this.own = undefined as OwnPlayback | undefined;
    const options: ClientSideOptions = {
      ...this.options,
      snapshot: saved?.runtime,
      cuePlayer: this,
      createPlayback: (engine) => this.features!.createPlayback(engine),
      onOutput: (output) =>
        onOutput(output.client === undefined ? { ...output, at: this.now, client: this.id } : output),
    };
    this.runtime = new Runtime({ server: side, client: side }, side, options);
    this.runtime.onInput = this.host.onInput;
    this.cues = new CueQueue(this.engine, (cue) => this.perform(cue));
    this.cues.load(saved?.cues ?? []);
    if (saved?.messages) this.receiver?.load(saved.messages);
    if (this.own) this.own.applyRevisions();
    else for (const cue of saved?.endings ?? []) this.receive({ cue, seconds: 0 });
  }

  /** Runs what is due by a game time, in microseconds, as a tick or a part of one. Its first tick is always whole. */
  runUntil(micros: number, isWhole: boolean): void {
    this.runtime.advance((micros - this.micros) / MICROS, isWhole || this.runtime.unopened !== null);
  }

  /** Puts its clock forward to a game time, in microseconds, unless something is due before that. */
  skipTo(micros: number): void {
    if (micros > this.micros && micros <= this.nextDue) this.engine.scheduler.now = micros - this.epoch;
  }

  /** Queues a cue that arrives at this game time, in microseconds. */
  receive({ cue, seconds }: DelayedCue, micros = this.micros): void {
    const arrival = micros - this.epoch;
    if (this.admit(cue, arrival)) this.cues.at(cue, arrival, toMicros(seconds));
  }

  /** The cue for a message that does not travel. Throws if it could not be sent. */
  messageCue(engine: Engine, call: Call): DelayedCue {
    return { cue: { type: "message", decoded: this.receiver!.asReceived(engine, call) }, seconds: 0 };
  }

  /** Whether there is room for a cue. A lasting effect that it replaces, and that is waiting out a delay, is dropped. */
  admit(cue: Cue, arrival: number): boolean {
    const { cues } = this;
    if (cue.type === "effect" && cue.key !== null && cue.action !== "retune")
      for (const old of cues.delayedUnder(cue.key)) if (old.due > arrival) cues.cancel(old);
    const { size } = cues.waiting;
    if (size >= PLAYBACK_LIMITS.queued) this.warn(`Dropped an event: ${size} are queued already.`);
    return size < PLAYBACK_LIMITS.queued;
  }

  /** Brings the lasting effects and messages that an edit has changed into line with what `playback` has on. */
  revise(playback: Playback<DelayedCue>, revisions: readonly Revision[]): void {
    const { lasting } = playback;
    const { now } = this.engine.scheduler;
    for (const { before, key } of revisions) {
      const [delayed] = this.cues.delayedUnder(before.key!);
      const isOn = before.type === "message" || this.showing.lasting.has(before.key!);
      if (!isOn && !delayed) continue;
      const seconds = delayed ? (delayed.due - now) / MICROS : 0;
      if (lasting.callsFor(before.key!, this.id).length === 0) this.receive({ cue: this.endingOf(before), seconds: 0 });
      for (const call of lasting.callsFor(key, this.id)) {
        const { cue } = playback.pack(call);
        // So that `lasting()` is right at once. The first tick outputs the change.
        if (cue.type === "effect" && !delayed && key === before.key) this.showing.take(this.recordOf(cue), cue.isOwn);
        this.receive({ cue, seconds });
      }
    }
  }

  /** The cue that ends a lasting call at once. */
  endingOf(call: Call): Cue {
    const decoded = call.type === "message" && this.receiver?.ending(call);
    return decoded ? { type: "message", decoded } : stopCue(call.name, call.key, call.fields.entity);
  }

  perform(cue: Cue): void {
    if (cue.type === "effect") this.show(cue);
    else if (cue.type === "message") this.receiver?.apply(cue.decoded);
    else if (this.features) this.features.perform(this, cue);
    else if (cue.type === "event") this.warnUnhooked(cue.name);
  }

  /** Outputs a record, with `at` and `client` added. */
  output(kind: string, record: Readonly<Record<string, unknown>>): void {
    this.engine.output({ at: this.now, kind, client: this.id, ...record });
  }

  warn(message: string): void {
    this.output("warning", { message });
  }

  warnUnhooked(event: string): void {
    this.warn(`The event "${event}" was played, but nothing hooks it.`);
  }

  save(): SavedCuePlayer {
    const { id, epoch, hasView, showing } = this;
    return {
      id,
      epoch,
      runtime: this.runtime.snapshot(),
      cues: this.cues.save(),
      hasView,
      showing: showing.effects,
      nextSerial: showing.nextSerial,
      messages: this.receiver?.save() ?? null,
      endings: this.own?.endings() ?? [],
    };
  }

  private show(cue: EffectCue): void {
    const { showing } = this;
    const { key } = cue;
    if (key !== null && !showing.lasting.has(key)) {
      if (cue.action !== "play") return;
      if (showing.lasting.size >= PLAYBACK_LIMITS.lasting)
        return this.warn(`Skipped "${key}": ${PLAYBACK_LIMITS.lasting} lasting effects are on already.`);
    }
    const record = this.recordOf(cue);
    showing.take(record, cue.isOwn);
    this.engine.output(record);
  }

  private recordOf({ name, action, key, fields }: EffectCue): EffectRecord {
    const record: Output = { at: this.now, kind: "effect", client: this.id, name, action, key };
    record.entity = fields.entity ?? null;
    for (const field in fields) if (!RESERVED_FIELDS.has(field)) record[field] = fields[field];
    return record as EffectRecord;
  }
}

export function stopCue(name: string, key: string | null, entity: HostValue = null): EffectCue {
  return { type: "effect", name, action: "stop", key, fields: { entity } };
}

/** The client whose graphs an engine runs. Undefined on the server. */
export function cuePlayerOf({ options }: Engine): CuePlayer | undefined {
  return (options as ClientSideOptions).cuePlayer;
}
