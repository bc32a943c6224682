import { type Call, scriptCall, sentValues } from "../effects/call.ts";
import { type Destination, Dispatcher, type SavedDispatcher, SendQueue } from "../effects/dispatcher.ts";
import type { Engine } from "../engine/engine.ts";
import type { Output, TraceListener } from "../engine/options.ts";
import type { Entity } from "../values/entity.ts";
import { PLAYER } from "../world/body.ts";
import type { WorldOptions } from "../world/game-world.ts";
import { CuePlayer, type SavedCuePlayer } from "./cue-player.ts";
import { cueFor, type DelayedCue } from "./cues.ts";
import { Lockstep } from "./lockstep.ts";

export const LOCAL = "local";

export interface LocalOptions extends WorldOptions {
  /** Gives the `onTrace` of a client that runs in this process. */
  onClientTrace?: (client: string) => TraceListener;
}

/** The snapshot of a dedicated server has neither of its own keys. */
interface SavedLocalPlayback extends SavedDispatcher {
  client?: SavedCuePlayer;
  requests?: string[];
}

/** A single-player game: the server hands cues straight to its one client, which outputs through the server. */
export class LocalPlayback extends Dispatcher<DelayedCue, Destination<DelayedCue>> {
  readonly cuePlayer: CuePlayer;
  readonly lockstep: Lockstep;
  /** The events that the client has raised, and the server has yet to hear. */
  readonly requests: string[] = [];
  /** Set by the service that handles them, if the game links it. */
  wakeForRequests: (() => void) | undefined;

  constructor(engine: Engine) {
    super(engine);
    const { seed = 0, snapshot, onClientTrace }: LocalOptions = engine.options;
    const firstPlayer = (): Entity | null => engine.world.tagged(PLAYER)[0] ?? null;
    const serverLevel = (): string | null | undefined => engine.levels?.name;
    // A snapshot has yet to set the clock, and may be from before the graph had any effects.
    const micros = snapshot?.now ?? 0;
    const onOutput = (output: Output): void => {
      // The server warns of what its client has dropped, along with the rest.
      if (output.kind !== "warning" || !cuePlayer.runtime.dropped.includes(output.message as string))
        engine.output(output);
    };
    const cuePlayer: CuePlayer = (this.cuePlayer = new CuePlayer(
      LOCAL,
      micros,
      { ...engine.options, seed: `${seed}/${LOCAL}`, onOutput, onTrace: onClientTrace?.(LOCAL), serverLevel },
      {
        refresh: () => this.lockstep.copyPlaces(cuePlayer),
        onInput: () => this.lockstep.noteInput(cuePlayer),
        playerId: () => firstPlayer()?.id,
      },
    ));
    const queue = new SendQueue<DelayedCue>();
    this.destinations.set(LOCAL, {
      id: LOCAL,
      queue,
      get player() {
        return firstPlayer();
      },
      deliver: () => {
        for (const { id, packed } of queue.take()) {
          cuePlayer.receive(packed, engine.scheduler.now);
          this.observer?.delivered(id, LOCAL);
          this.lockstep.wake();
        }
      },
    });
    cuePlayer.start(engine.whole.client);
    this.lockstep = new Lockstep(engine, new Map([[LOCAL, cuePlayer]]));
    this.lockstep.wake(micros);
  }

  /** Its values are those that a remote client would get. */
  pack(call: Call): DelayedCue {
    const { node, script, action, fields } = call;
    return script
      ? cueFor(scriptCall(node, script, action, sentValues(script, fields)))
      : this.cuePlayer.messageCue(this.engine, call);
  }

  override flush(): void {
    super.flush();
    this.lockstep.settle();
  }

  override save(): SavedLocalPlayback {
    return { ...super.save(), client: this.cuePlayer.save(), requests: this.requests };
  }

  load(saved: SavedLocalPlayback, dropped: Set<string>): void {
    const { cuePlayer } = this;
    const { client, requests = [] } = saved;
    const revisions = this.restore(saved, dropped);
    if (!client) {
      this.catchUp(this.destinations.get(LOCAL)!);
      return this.deliver();
    }
    cuePlayer.start(this.engine.whole.client, client);
    for (const notice of cuePlayer.runtime.dropped) dropped.add(notice);
    this.requests.push(...requests);
    this.wakeForRequests?.();
    cuePlayer.revise(this, revisions);
    this.lockstep.resume();
  }
}
