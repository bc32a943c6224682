import type { NodeContext } from "../../definition/context.ts";
import { defineNode } from "../../definition/node.ts";
import { handleImmediately, RaisedEvent } from "../../runtime/engine/events.ts";
import { ENTITY_REMOVED } from "../../runtime/engine/program.ts";
import type { Entity } from "../../runtime/values/entity.ts";
import { fromRunning } from "../../runtime/values/host.ts";
import type { Value } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS, DURATION, event, priority } from "../shared/fields.ts";

type Sender = Pick<NodeContext, "engine" | "linked">;

function eventType({ engine, linked }: Sender): RaisedEvent["type"] {
  return engine.events[linked as number]!;
}

/** The arguments go by identity, so that a saved game outlives a change to the event. */
interface DelayedEvent {
  args: Map<string, Value>;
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
  link: (node) => node.declarations.events.get(node.name("event"))!.index,
  on: {
    in(node, { delay, target, rows }) {
      const type = eventType(node);
      if (delay !== 0) {
        node.wait(delay, "deliver", {
          args: new Map((type.signature.uids ?? type.signature.names).map((name, i) => [name, rows[i] as Value])),
          target,
        } satisfies DelayedEvent);
      } else if (node.fields.immediate) handleImmediately(node.engine, new RaisedEvent(type, rows, node.who, target));
      else node.engine.queue(new RaisedEvent(type, rows, node.who, target));
      node.fire("out");
    },
  },
  steps: {
    deliver(node, { args, target }: DelayedEvent) {
      const type = eventType(node);
      const { names, uids = names, types } = type.signature;
      const argument = (name: string, i: number): Value => {
        const value = args.has(uids[i]!) ? fromRunning(types[i]!, args.get(uids[i]!)) : node.engine.zeroOf(types[i]!);
        return value === undefined ? node.fail(`The type of "${name}" has changed since this event was sent.`) : value;
      };
      handleImmediately(node.engine, new RaisedEvent(type, names.map(argument), node.who, target));
    },
  },
});
