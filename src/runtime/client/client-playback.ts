import type { Audience, Recipient } from "../effects/audience.ts";
import type { Call } from "../effects/call.ts";
import { effectKey } from "../effects/event-table.ts";
import type { ClientSet } from "../effects/lasting.ts";
import { Playback, type Revision, type Route, type SavedCall } from "../effects/playback.ts";
import type { Engine } from "../engine/engine.ts";
import type { HostArgs } from "../engine/options.ts";
import { durationMicros } from "../engine/scheduler.ts";
import { onRosterChange } from "../world/changes.ts";
import { type CuePlayer, cuePlayerOf, type OwnPlayback } from "./cue-player.ts";
import { type Cue, cueFor, type DelayedCue } from "./cues.ts";
import { localPlayer } from "./entity-view.ts";

const THIS_CLIENT: ClientSet = { allBut: true, ids: [] };

/** Calls from a client's own graphs. They reach that client alone, if its player is in the audience. */
export class ClientPlayback extends Playback<DelayedCue> implements OwnPlayback {
  readonly cuePlayer: CuePlayer;
  private revisions: Revision[] = [];

  constructor(engine: Engine) {
    super(engine);
    this.cuePlayer = cuePlayerOf(engine)!;
    this.cuePlayer.own = this;
    const { lasting } = this;
    onRosterChange(engine, (entity) => {
      for (const key of entity.exists ? [] : lasting.keysOwnedBy([entity.id])) {
        const call = lasting.callsFor(key, this.cuePlayer.id)[0]!;
        if (call.owner !== entity) continue;
        // The client stops an entity's effects itself, whoever played them.
        if (call.script) lasting.end(key, THIS_CLIENT);
        else this.send(this.stopFor(call), { audience: {}, reliable: true });
      }
    });
  }

  pack(call: Call): DelayedCue {
    return call.script ? cueFor(call, true) : this.cuePlayer.messageCue(this.engine, call);
  }

  /** An effect with no delay shows on the spot. */
  send(call: Call, { audience }: Route, { cue, seconds } = this.pack(call)): void {
    const { cuePlayer } = this;
    if (this.recipients(audience).length === 0) return;
    const micros = durationMicros(seconds);
    if (call.key !== null) this.lasting.apply(call, THIS_CLIENT);
    if (!cuePlayer.admit(cue, this.engine.scheduler.now)) return;
    if (cue.type === "effect" && micros === 0) cuePlayer.perform(cue);
    else cuePlayer.cues.after(cue, micros);
  }

  /** Earshot and prediction play no part. */
  override recipients({ only, except }: Audience): Recipient[] {
    return only || except ? super.recipients({ only, except }) : [...this.clients()];
  }

  save(): SavedCall[] {
    return this.saveLasting();
  }

  load(saved: SavedCall[] = this.savedInFormat1(), dropped: Set<string>): void {
    this.revisions = this.loadLasting(saved, dropped);
  }

  applyRevisions(): void {
    this.cuePlayer.revise(this, this.revisions.splice(0));
  }

  endings(): Cue[] {
    return this.playing().map((call) => this.cuePlayer.endingOf(call));
  }

  heldMessages(): Cue[] {
    return this.playing().flatMap((call) => (call.type === "message" ? this.pack(call).cue : []));
  }

  protected clients(): Recipient[] {
    const { engine } = this;
    return [
      {
        id: this.cuePlayer.id,
        get player() {
          return localPlayer(engine);
        },
      },
    ];
  }

  private playing(): Call[] {
    const { lasting, cuePlayer } = this;
    return lasting.keys().map((key) => lasting.callsFor(key, cuePlayer.id)[0]!);
  }

  /** Format 1 held only the records, so each is given to the node that has its key, or else to one that computes it. */
  private savedInFormat1(): SavedCall[] {
    const nodes = [...this.liveNodes()].filter(([, { type }]) => "revise" in type);
    return [...this.cuePlayer.showing.lasting].flatMap(([key, { effect, isOwn }]) => {
      if (!isOwn) return [];
      const { at: _at, kind: type, client: _client, name, action, entity, ...own } = effect;
      const alike = nodes.filter(([, each]) => each.type.type === name);
      const [path = key, node] =
        alike.find(([, each]) => effectKey(this.scriptOf(each), { entity }) === key) ??
        alike.find(([, each]) => this.scriptOf(each).sent.some(([field]) => field === "key")) ??
        [];
      const ofEntity = entity !== null && { entity, key: key.slice(0, -entity.length - 1) };
      const fields = { ...(node && this.scriptOf(node).fields), ...own, key, ...ofEntity } as HostArgs;
      const owner = this.engine.world.entities.get(entity!);
      return [{ type, name, action, key, fields, path, owner, clients: THIS_CLIENT }];
    });
  }
}
