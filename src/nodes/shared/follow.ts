import type { NodeContext } from "../../definition/context.ts";
import type { FieldSpecs } from "../../definition/node.ts";
import { signalFor } from "../../runtime/engine/signal.ts";
import type { Entity } from "../../runtime/values/entity.ts";

/**
 * Watches the field `if` for one entity, as `who`, for as long as it exists and has the tag. An empty tag suits all.
 * Changes go to the step `changed`. Returns whether the entity is being watched.
 */
export function follow<Fields extends FieldSpecs, Memory>(
  node: NodeContext<Fields, Memory>,
  entity: Entity,
  tag: string,
): boolean {
  const wanted = entity.exists && entity.announced && (tag === "" || entity.tags.includes(tag));
  if (!wanted) node.forget(entity);
  else if (!node.slots.has(entity)) node.hold(null, entity, signalFor(entity)).watch("if", "changed", entity.serial);
  return wanted;
}

export function followAll<Fields extends FieldSpecs, Memory>(node: NodeContext<Fields, Memory>, tag: string): void {
  const { world } = node.engine;
  for (const entity of tag === "" ? world.entities.values() : world.tagged(tag)) follow(node, entity, tag);
}
