import type { ActiveEffects } from "../effects/active-effects.ts";
import { checkArguments, playEvent } from "../effects/event-call.ts";
import { type EventArguments, eventScript, eventTable, foldName, indexOfEvent } from "../effects/event-table.ts";
import type { PlayedEffect } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { NONE } from "../engine/program.ts";
import type { Runtime } from "../engine/runtime.ts";
import { MessageReceiver } from "../messages/receiver.ts";
import type { Screen } from "../messages/screen/screen.ts";
import type { CuePlayer, Hook, SavedCuePlayer } from "./cue-player.ts";
import type { EntityState } from "./cues.ts";
import { entityStates, localPlayer } from "./entity-view.ts";
import { cancelEvents, CLIENT_FEATURES, hookNode } from "./features.ts";
import { PLAYBACK } from "./service.ts";

/** What a transport hands over. A WebSocket gives an ArrayBuffer. */
export type Received = Uint8Array | ArrayBuffer;

/** Plain JSON. */
export interface ClientSnapshot extends SavedCuePlayer {
  /** What a remote client knows of its server. */
  downlink?: object;
  /** The graphs that it fetched. */
  graphs?: object | null;
}

/** One player's side of a game, as the game's code sees it: it runs the client graphs, and outputs effects. */
export class Client {
  /** @internal */
  cuePlayer!: CuePlayer;
  private readonly hooks = new Map<string, Hook>();

  get id(): string {
    return this.cuePlayer.id;
  }

  /** Runs the client graphs. Its `now` counts from when the client began. Replaced when newer graphs are fetched. */
  get runtime(): Runtime {
    return this.cuePlayer.runtime;
  }

  get engine(): Engine {
    return this.cuePlayer.engine;
  }

  /** Game time in seconds, as its outputs give it. */
  get now(): number {
    return this.cuePlayer.now;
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
  }

  /** Takes a packet from the server. A bad one is rejected whole, with a warning, and the reason is returned. */
  receive(_bytes: Received): string | undefined {
    throw new Error("The client of a single-player game takes no packets.");
  }

  /** Asks the server to raise an event that is marked `open`, as this player. */
  raise(event: string, args: Readonly<HostArgs> = {}): void {
    this.cuePlayer.host.raise!(event, args);
  }

  /** Raises a client-side event as the local player, such as the press of a button that is to be predicted. */
  emit(event: string, args?: Readonly<HostArgs>): void {
    this.cuePlayer.host.refresh?.();
    const player = localPlayer(this.engine);
    this.runtime.emit(event, args, { who: player?.exists ? player.id : null });
  }

  /** Shows it the game's entities from the next tick on. Those that are not listed are removed. */
  see(entities: readonly EntityState[]): void {
    this.cuePlayer.receive({ cue: { type: "entities", entities }, seconds: 0 });
  }

  entities(): EntityState[] {
    this.cuePlayer.host.refresh?.();
    return entityStates(this.engine);
  }

  /** Hooks an event from code, and returns a function that unhooks it. A name can have one hook. */
  hook(name: string, hook: Hook): () => void {
    const { hooks } = this;
    if (hookNode(this.engine, name) || hooks.has(foldName(name)))
      throw new Error(`The event "${name}" is hooked already.`);
    hooks.set(foldName(name), hook);
    return () => {
      if (hooks.get(foldName(name)) === hook) hooks.delete(foldName(name));
    };
  }

  /** Queues an event on this client alone, with the local player as its invoker. */
  playEvent(flags: number, name: string, args: Partial<EventArguments> = {}): void {
    const { engine } = this;
    this.cuePlayer.host.refresh?.();
    const table = eventTable(engine.whole);
    const script = table[indexOfEvent(table, name) - 1] ?? eventScript(name);
    const values = checkArguments(script, args);
    playEvent(engine, engine.service(PLAYBACK), { node: NONE, script, flags, invoker: localPlayer(engine), values });
  }

  /** Drops the queued events with this name and invoker. Returns how many there were. */
  cancelEvents(name: string, invoker: string | null): number {
    return cancelEvents(this.cuePlayer, name, invoker);
  }

  snapshot(): ClientSnapshot {
    return this.cuePlayer.save();
  }

  /** @internal A hot reload attaches it again, so that the game's reference and hooks stay good. */
  attach(cuePlayer: CuePlayer): void {
    this.cuePlayer = cuePlayer;
    cuePlayer.hooks = this.hooks;
    cuePlayer.features = CLIENT_FEATURES;
    cuePlayer.receiver ??= new MessageReceiver(cuePlayer);
  }
}
