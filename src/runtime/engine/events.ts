import type { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { fail } from "./fault.ts";
import { RUN_LIMITS } from "./limits.ts";
import {
  createEntry,
  ENTITY_ADDED,
  ENTITY_REMOVED,
  type Entry,
  PARENT,
  type Reader,
  type Signature,
  type LayerShape,
} from "./program.ts";
import { EMPTY_SIGNAL, Signal } from "./signal.ts";

export interface Handler {
  readonly priority: number;
  readonly tag: string;
  readonly state: number;
  readonly condition: Reader | undefined;
  readonly entry: Entry | undefined;
  readonly layerShape: LayerShape | null;
}

/** A declared event, and who handles it. */
export class EventType {
  /** By priority, then in the order added. Replaced rather than changed, so that an event under way is not upset. */
  handlers: readonly Handler[] = [];
  /** The nodes that hear it after the handlers, through their `heard` step. */
  readonly waiters: ActiveNode[] = [];

  constructor(
    readonly index: number,
    readonly signature: Signature,
  ) {}

  addHandlers(added: readonly Handler[]): void {
    const last = this.handlers[this.handlers.length - 1];
    const handlers = this.handlers.concat(added);
    const isInOrder = added.length === 1 && last !== undefined && last.priority >= added[0]!.priority;
    this.handlers = isInOrder ? handlers : handlers.sort((a, b) => b.priority - a.priority);
  }
}

/** One occurrence of an event, and how far its handling has come. */
export class RaisedEvent {
  consumed = false;
  /** The scheduler's next place when handling began: runs from before then may hear it. */
  place = 0;
  handlers: readonly Handler[];
  nextHandler = 0;
  /** How many immediate events it is inside. */
  depth = 0;

  constructor(
    readonly type: EventType,
    readonly args: readonly Value[],
    readonly who: Entity | null,
    /** Where it is in the chain of responsibility. Null once only the handlers with no `for` are left. */
    public self: Entity | null,
  ) {
    this.handlers = type.handlers;
  }
}

/** Begins handling the event that is given as its data. */
export const HANDLE = /* @__PURE__ */ createEntry((engine, _entry, _signal, event: RaisedEvent) => {
  engine.steps++;
  engine.trace?.("event", -1, event.type.signature.name, EMPTY_SIGNAL, event);
  if (event.self && !event.self.exists) return;
  event.handlers = event.type.handlers;
  event.place = engine.scheduler.nextPlace;
  if (event.type.index > ENTITY_REMOVED) return runNextHandler(engine, event);
  engine.push(CONTINUE, EMPTY_SIGNAL, event);
  if (event.type.index === ENTITY_ADDED) event.who!.announced = true;
  const base = engine.depth;
  engine.world.announce(event.who!);
  engine.reverseFrom(base);
});

const CONTINUE = /* @__PURE__ */ createEntry((engine, _entry, _signal, event: RaisedEvent) =>
  runNextHandler(engine, event),
);

const RETURN = /* @__PURE__ */ createEntry((engine, _entry, _signal, outer: RaisedEvent | null) => {
  engine.handling = outer;
});

const HEAR = /* @__PURE__ */ createEntry((engine, _entry, _signal, event: RaisedEvent) => {
  engine.handling = event;
  const { waiters } = event.type;
  for (let i = waiters.length - 1; i >= 0; i--) if (waiters[i]!.runCount > 0) waiters[i]!.offer("heard", event);
});

function runNextHandler(engine: Engine, event: RaisedEvent): void {
  const { handlers, who, type } = event;
  // For the built-in events `for` is a filter on `who`, not a link in a chain.
  const builtIn = type.index <= ENTITY_REMOVED;
  while (!event.consumed) {
    if (event.nextHandler === handlers.length) {
      if (!event.self) return type.waiters.length > 0 ? engine.push(HEAR, EMPTY_SIGNAL, event) : undefined;
      const parent = event.self.values[PARENT] as Entity | null;
      event.self = parent?.exists ? parent : null;
      event.nextHandler = 0;
      continue;
    }
    const { tag, state, condition, entry, layerShape } = handlers[event.nextHandler++]!;
    const self = builtIn ? who : event.self;
    if (tag === "" ? event.self : !self?.tags.includes(tag)) continue;
    if (!engine.isOpen(state)) {
      if (layerShape) engine.trace?.("stop", layerShape.node, "state", EMPTY_SIGNAL, state);
      continue;
    }
    const signal = new Signal(who, layerShape, tag === "" ? event.args : [...event.args, self], null);
    if (event.nextHandler < handlers.length || event.self || type.waiters.length > 0)
      engine.push(CONTINUE, EMPTY_SIGNAL, event);
    engine.handling = event;
    if (condition && !condition.code(engine, condition, signal))
      return engine.trace?.("stop", condition.node, "filter", signal);
    if (entry) engine.suspects?.add(entry.node);
    return entry?.code(engine, entry, signal, undefined as never);
  }
}

/** From a node's step: handles the event in its turn on the stack, then goes back to the event outside it. */
export function handleImmediately(engine: Engine, event: RaisedEvent): void {
  event.depth = (engine.handling?.depth ?? 0) + 1;
  if (event.depth > RUN_LIMITS.immediateDepth)
    fail(`Immediate events went more than ${RUN_LIMITS.immediateDepth} deep.`);
  engine.push(HANDLE, EMPTY_SIGNAL, event);
  engine.push(RETURN, EMPTY_SIGNAL, engine.handling);
}
