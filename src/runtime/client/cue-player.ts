import { ActiveEffects, type Shown } from "../effects/active-effects.ts";
import { type EventArguments, foldName } from "../effects/event-table.ts";
import { PLAYBACK_LIMITS } from "../effects/limits.ts";
import { type EffectRecord, RESERVED_FIELDS } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import { Interrupt, messageOf } from "../engine/fault.ts";
import type { Output } from "../engine/options.ts";
import { ANGLES, POSITION } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import type { Cue } from "./cues.ts";
import { entityNamed, showEntities } from "./entity-view.ts";
import type { Receiver, ReceiverHost } from "./receiver.ts";

export type Hook = (args: EventArguments) => void;

const NOT_SHOWN = /* @__PURE__ */ new Set(RESERVED_FIELDS);

type EffectCue = Extract<Cue, { type: "effect" }>;

/** Does what a client's cues say, when their time has come. */
export class CuePlayer {
  showing = new ActiveEffects();
  receiver: Receiver | undefined;
  /** The client has been shown the game's entities. */
  hasView = false;
  readonly codeHooks = new Map<string, Hook>();
  private nodeHooks = new Map<string, Engine["nodes"][number]>();

  constructor(private readonly client: ReceiverHost & { readonly id: string; warn(message: string): void }) {}

  /** The first hook of each name counts. A node that is off is its own state. */
  findHooks({ nodes }: Engine): void {
    const hooks = nodes.filter(({ type, row, position }) => type.steps?.played && row.state !== position);
    this.nodeHooks = new Map(hooks.reverse().map((node) => [foldName(node.fields.event as string), node]));
  }

  isHooked(name: string): boolean {
    return this.nodeHooks.has(foldName(name)) || this.codeHooks.has(foldName(name));
  }

  entity(id: string): Entity {
    return entityNamed(this.client.engine, id, this.hasView);
  }

  perform(cue: Cue): void {
    if (cue.type === "effect") this.show(cue);
    else if (cue.type === "event") this.fire(cue.name, cue.args);
    else if (cue.type === "message") this.receiver?.apply(cue.decoded);
    else if (cue.type === "entities") {
      this.hasView = true;
      const gone = showEntities(this.client.engine, cue.entities, cue.removed);
      if (gone.size > 0) this.stopLasting(({ effect }) => gone.has(effect.entity!));
    } else {
      this.stopLasting(({ isOwn }) => !isOwn || cue.graphsChanged);
      this.receiver?.reset();
    }
  }

  private show({ name, action, key, fields, isOwn }: EffectCue): void {
    const { client, showing } = this;
    if (key !== null && !showing.lasting.has(key)) {
      if (action !== "play") return;
      if (showing.lasting.size >= PLAYBACK_LIMITS.lasting)
        return client.warn(`Skipped "${key}": ${PLAYBACK_LIMITS.lasting} lasting effects are on already.`);
    }
    const record: Output = { at: client.now, kind: "effect", client: client.id, name, action, key };
    record.entity = fields.entity ?? null;
    for (const field in fields) if (!NOT_SHOWN.has(field)) record[field] = fields[field];
    showing.take(record as EffectRecord, isOwn);
    client.engine.output(record);
  }

  private stopLasting(ends: (shown: Shown) => boolean): void {
    for (const [key, shown] of this.showing.lasting) {
      const { name, entity } = shown.effect;
      if (ends(shown)) this.show({ type: "effect", name, action: "stop", key, fields: { entity } });
    }
  }

  private fire(name: string, args: EventArguments): void {
    const { engine } = this.client;
    const node = this.nodeHooks.get(foldName(name));
    const hook = this.codeHooks.get(foldName(name));
    if (node) {
      if (!this.hasView && typeof args.invoker === "string") {
        engine.world.write(this.entity(args.invoker), POSITION, args.origin);
        engine.world.write(this.entity(args.invoker), ANGLES, args.angles);
      }
      if (node.listening) node.offer("played", args);
    } else if (!hook) this.client.warn(`The event "${name}" was played, but nothing hooks it.`);
    else {
      try {
        hook(args);
      } catch (thrown) {
        if (thrown instanceof Interrupt) throw thrown;
        this.client.output("fault", { message: `The hook for "${name}" threw: ${messageOf(thrown)}` });
      }
    }
  }
}
