import type { NodeContext } from "../../definition/context.ts";
import { defineNode } from "../../definition/node.ts";
import { signalFor } from "../../runtime/engine/signal.ts";
import type { Entity } from "../../runtime/values/entity.ts";

const ROSE = { label: "became true", help: "The condition has just become true." };
const FELL = { label: "became false", help: "The condition has just become false." };

/** Watches the condition for one entity, as `who`, for as long as it exists and has the tag. */
function follow(node: Pick<NodeContext, "forget" | "slotAt" | "hold">, entity: Entity, tag: string): void {
  if (!entity.exists || !entity.announced || !entity.tags.includes(tag)) node.forget(entity);
  else if (!node.slotAt(entity)) node.hold(null, entity, signalFor(entity)).watch("if", "changed", entity.serial);
}

export const watch = defineNode({
  type: "watch",
  title: "Watch",
  icon: "eye",
  kind: "source",
  help: "Fires at the moment a condition changes. It never sees a half-finished chain.",
  keywords: ["becomes", "change", "edge", "observe", "if", "threshold"],
  starter: { fields: { if: false } },
  fields: {
    if: { type: "bool", mode: "rechecked", help: "The condition." },
    each: {
      type: "text",
      mode: "literal",
      refers: "tag",
      default: "",
      label: "watch every",
      help: "Watches each entity with this tag separately, as `who`. That includes those that come later.",
    },
    quiet: {
      type: "bool",
      mode: "literal",
      default: false,
      advanced: true,
      help: "It does not fire for a condition that is true from the start.",
    },
  },
  outputs: { rose: ROSE, fell: FELL },
  shape: (node) =>
    node.name("each")
      ? { outputs: { rose: { ...ROSE, adds: { who: "entity" } }, fell: { ...FELL, adds: { who: "entity" } } } }
      : {},
  summary: (node) => `watch ${node.show("if")}${node.name("each") && ` for each ${node.name("each")}`}`,
  explain: {
    fired: (node, { output, who }) => `saw “${node.show("if")}” become ${output === "rose"}${who ? ` for ${who}` : ""}`,
    waiting: (node) =>
      node.fields.each && node.runCount === 0
        ? `has nothing tagged ${node.fields.each} to watch`
        : `finds ${node.condition("if")} now, and fires only when that changes`,
  },
  followsEntities: ({ each }) => each !== "",
  steps: {
    start(node) {
      const { each } = node.fields;
      if (each) for (const entity of node.engine.world.members(each)) follow(node, entity, each);
      else if (!node.firstRun) node.hold(null).watch("if", "changed");
    },
    entityChanged: (node, entity: Entity) => follow(node, entity, node.fields.each),
    bringBack(node) {
      for (const entity of [...node.slots.keys()]) if (entity) follow(node, entity as Entity, node.fields.each);
    },
    changed(node, isTrue: boolean) {
      const run = node.run!;
      const isFirstCheck = run.data === null;
      run.data = isTrue;
      if (!isFirstCheck || (isTrue && !node.fields.quiet)) node.fire(isTrue ? "rose" : "fell");
    },
  },
});
