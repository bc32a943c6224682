/** Which copies of a behaviour the debugger looks at. */
import type { FlowNode } from "../../compiler/check/flow.ts";
import type { Engine } from "../../runtime/engine/engine.ts";
import type { Instance } from "../../runtime/engine/instance.ts";
import { Behaviour } from "../../runtime/game/behaviour.ts";
import type { Entity } from "../../runtime/values/entity.ts";

/** The entity whose copies are being looked at. Its tags say which behaviours that concerns, even once it has gone. */
export interface Picked {
  readonly id: string;
  readonly tags: readonly string[];
}

export function pickOf({ id, tags }: Entity): Picked {
  return { id, tags: [...tags] };
}

/** Undefined for a node that runs once for the whole game. */
export function behaviourOf(engine: Engine, { index }: Pick<FlowNode, "index">): Behaviour | undefined {
  const template = engine.templateOf(index);
  return template instanceof Behaviour ? template : undefined;
}

/** Whether a pick narrows a behaviour to one entity. Picking a guard says nothing about the doors. */
export function narrows(picked: Picked | null, behaviour: Behaviour | undefined): picked is Picked {
  const tag = behaviour?.row.tag;
  return picked !== null && behaviour !== undefined && (tag === undefined || picked.tags.includes(tag));
}

/** Of the uses of a node in a subgraph, those in the picked entity's behaviours, if there are any. */
export function usesFor(engine: Engine, uses: readonly FlowNode[], picked: Picked | null): readonly FlowNode[] {
  const narrowed = uses.filter((node) => narrows(picked, behaviourOf(engine, node)));
  return narrowed.length > 0 ? narrowed : uses;
}

/** The picked entity's copy, or of a stand-in, its latest. With none, the instance in which nothing has happened. */
export function pickedCopy(engine: Engine, behaviour: Behaviour, { id }: Picked): Instance {
  return behaviour.copyOn(engine.world.entities.get(id) ?? null) ?? behaviour.blank;
}

/** Whether a pick leaves out what happens in a copy. */
export function isLeftOut(picked: Picked | null, { template, self }: Instance): boolean {
  return template instanceof Behaviour && narrows(picked, template) && self?.id !== picked.id;
}

/** It stands for the copies of a behaviour that are not looked at, or that have yet to start. */
export function isBlank(copy: Instance): boolean {
  return copy.template instanceof Behaviour && copy === copy.template.blank;
}

/** Reads from outside a chain, with a behaviour's nodes showing this copy. */
export function inCopy<Result>(engine: Engine, copy: Instance, read: () => Result): Result {
  const running = engine.copy;
  engine.copy = copy;
  try {
    return read();
  } finally {
    engine.copy = running;
  }
}
