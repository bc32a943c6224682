import type { NodeContext } from "../../definition/context.ts";
import { defineNode } from "../../definition/node.ts";
import { handleImmediately, RaisedEvent } from "../../runtime/engine/events.ts";
import { type HeldArguments, heldArguments, holdArguments, misfitOf } from "../../runtime/engine/held-arguments.ts";
import { ENTITY_REMOVED } from "../../runtime/engine/program.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import type { Value } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS, DURATION, event, priority } from "../shared/fields.ts";

type Sender = Pick<NodeContext, "engine" | "linked">;

type Linked = [event: number, hasTarget: boolean];

function eventType({ engine, linked }: Sender): RaisedEvent["type"] {
  return engine.events[(linked as Linked)[0]]!;
}

/** A `target` that is computed, and comes to none, must not turn into an event for every copy. */
function eventFrom(node: NodeContext, args: readonly Value[], target: Entity | null): RaisedEvent {
  return new RaisedEvent(eventType(node), args, node.who, target, (node.linked as Linked)[1]);
}

interface DelayedEvent extends HeldArguments {
  target: Entity | null;
}

export const send = defineNode({
  type: "send",
  title: "Send Event",
  icon: "send",
  kind: "state",
  help: "Raises an event, with this signal's `who` and a copy of the arguments. It is handled after this chain has finished.",
  keywords: ["raise", "emit", "fire", "broadcast", "dispatch", "call"],
  fields: {
    event,
    delay: { ...DURATION, default: 0, advanced: true, help: "Above 0, the event is raised this much later." },
    priority,
    immediate: {
      type: "bool",
      mode: "literal",
      default: false,
      advanced: true,
      help: "With no delay, the event is handled before `out`.",
    },
    target: {
      type: "entity",
      default: null,
      advanced: true,
      help: "The event goes to this entity, then to its parent, and so on up.",
    },
  },
  rows: ARGUMENT_ROWS,
  shape: (node) => ({ arguments: node.declarations.events.get(node.name("event"))?.args }),
  check(node) {
    if (node.declarations.events.get(node.name("event"))!.index > ENTITY_REMOVED) return undefined;
    return {
      code: "built-in-event",
      field: "event",
      message: `Only the engine raises "${node.name("event")}".`,
      fix: "Use Spawn or Remove.",
    };
  },
  summary: (node) =>
    `send ${node.show("event")}${node.has("target") ? ` to ${node.show("target")}` : ""}${node.literal("delay") === 0 ? "" : ` in ${node.show("delay")}`}`,
  explain: {
    raises: (node) => ({ event: node.name("event"), atOnce: node.literal("delay") === 0 && !node.has("target") }),
    holding({ view }, { due }, output) {
      // The event is dropped if its target has been removed.
      const droppedBy = view.has("target") ? undefined : [];
      return output === null ? { text: `is waiting to raise ${view.name("event")}`, due, droppedBy } : undefined;
    },
  },
  holdsSignals: (node) => node.literal("delay") !== 0,
  link: (node): Linked => [node.declarations.events.get(node.name("event"))!.index, node.literal("target") !== null],
  on: {
    in(node, { delay, target, rows }) {
      const type = eventType(node);
      if (delay !== 0)
        node.wait(delay, "deliver", { ...holdArguments(type.signature, rows), target } satisfies DelayedEvent);
      else if (node.fields.immediate) handleImmediately(node.engine, eventFrom(node, rows, target));
      else node.engine.queue(eventFrom(node, rows, target));
      node.fire("out");
    },
  },
  steps: {
    deliver(node, held: DelayedEvent) {
      const type = eventType(node);
      const args = heldArguments(node.engine, type.signature, held);
      handleImmediately(node.engine, eventFrom(node, args, held.target));
    },
  },
  restored: ({ slot: { node }, data }) => misfitOf(node, eventType(node).signature, data as DelayedEvent),
});
