/** What a client does beyond effects and messages: playback events, entities, and starting afresh. */
import type { Shown } from "../effects/active-effects.ts";
import { type EventArguments, foldName } from "../effects/event-table.ts";
import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import { Interrupt, messageOf } from "../engine/fault.ts";
import { ANGLES, POSITION } from "../engine/program.ts";
import { ClientPlayback } from "./client-playback.ts";
import { type ClientFeatures, type CuePlayer, stopCue } from "./cue-player.ts";
import type { Cue } from "./cues.ts";
import { lastingEffectsOf } from "./effects-by-entity.ts";
import { entityNamed, showEntities } from "./entity-view.ts";

const nodeHooks = /* @__PURE__ */ new WeakMap<Engine, Map<string, ActiveNode>>();

/** The first Hook Event node for an event. A node that is off is its own state. */
export function hookNode(engine: Engine, event: string): ActiveNode | undefined {
  if (!nodeHooks.has(engine)) {
    const hooks = engine.nodes.filter(({ type, row, position }) => type.steps?.played && row.state !== position);
    nodeHooks.set(engine, new Map(hooks.reverse().map((node) => [foldName(node.fields.event as string), node])));
  }
  return nodeHooks.get(engine)!.get(foldName(event));
}

function fireEvent(cuePlayer: CuePlayer, name: string, args: EventArguments): void {
  const { engine } = cuePlayer;
  const node = hookNode(engine, name);
  const hook = cuePlayer.hooks.get(foldName(name));
  if (node) {
    if (!cuePlayer.hasView && typeof args.invoker === "string") {
      engine.world.write(entityNamed(engine, args.invoker), POSITION, args.origin);
      engine.world.write(entityNamed(engine, args.invoker), ANGLES, args.angles);
    }
    if (node.listening) node.offer("played", args);
  } else if (!hook) cuePlayer.warnUnhooked(name);
  else {
    try {
      hook(args);
    } catch (thrown) {
      if (thrown instanceof Interrupt) throw thrown;
      cuePlayer.output("fault", { message: `The hook for "${name}" threw: ${messageOf(thrown)}` });
    }
  }
}

/** Drops the queued events with this name and invoker. Returns how many there were. */
export function cancelEvents({ cues }: CuePlayer, name: string, invoker: string | null): number {
  const { size } = cues.waiting;
  for (const task of cues.waiting) {
    const { cue } = task;
    if (cue.type === "event" && cue.args.invoker === invoker && foldName(cue.name) === foldName(name))
      cues.cancel(task);
  }
  return size - cues.waiting.size;
}

function stopAll(cuePlayer: CuePlayer, effects: readonly Shown[]): void {
  for (const { effect } of effects) cuePlayer.perform(stopCue(effect.name, effect.key, effect.entity));
}

function perform(cuePlayer: CuePlayer, cue: Cue): void {
  const { showing } = cuePlayer;
  if (cue.type === "event") fireEvent(cuePlayer, cue.name, cue.args);
  else if (cue.type === "entities") {
    cuePlayer.hasView = true;
    const gone = [...showEntities(cuePlayer.engine, cue.entities, cue.removed)];
    // Where a new entity has the id, the server may already have played something for it.
    const isOver = ({ isOwn, effect }: Shown): boolean => isOwn || !cuePlayer.engine.world.entities.has(effect.entity!);
    stopAll(cuePlayer, lastingEffectsOf(showing, gone).filter(isOver));
  } else {
    stopAll(
      cuePlayer,
      [...showing.lasting.values()].filter(({ isOwn }) => !isOwn),
    );
    cuePlayer.receiver?.reset();
    for (const held of cuePlayer.own?.heldMessages() ?? []) cuePlayer.perform(held);
  }
}

export const CLIENT_FEATURES: ClientFeatures = { createPlayback: (engine) => new ClientPlayback(engine), perform };
