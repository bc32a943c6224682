import type { Entity } from "../values/entity.ts";
import type { Value } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import type { Engine } from "./engine.ts";
import { fail } from "./fault.ts";
import { ACTIVE, Instance } from "./instance.ts";
import { RUN_LIMITS } from "./limits.ts";
import {
  createEntry,
  ENTITY_ADDED,
  ENTITY_REMOVED,
  type Entry,
  type LayerShape,
  NONE,
  PARENT,
  type Reader,
  type Signature,
} from "./program.ts";
import { EMPTY_SIGNAL, Signal, signalFor } from "./signal.ts";

/** What event handling asks of a behaviour. */
export interface HearingBehaviour {
  /** Adds the copies that hear, at one link of the chain, its handlers from this index on. Returns the index of the last. */
  choose(event: RaisedEvent, index: number, link: Entity | null): number;
}

export interface Handler {
  readonly node: number;
  behaviour: HearingBehaviour | undefined;
  readonly priority: number;
  readonly tag: string;
  readonly state: number;
  readonly condition: Reader | undefined;
  readonly entry: Entry | undefined;
  readonly layerShape: LayerShape | null;
}

/** A handler that is no node's, and hears every such event. */
export function handlerFromCode(entry: Entry): Handler {
  return {
    node: NONE,
    behaviour: undefined,
    priority: 0,
    tag: "",
    state: NONE,
    condition: undefined,
    entry,
    layerShape: null,
  };
}

/** A declared event, and who handles it. */
export class EventType {
  /** By priority, then in the order added. Replaced rather than changed, so that an event under way is not upset. */
  handlers: readonly Handler[] = [];
  /** Every handler hears every such event, whatever its target and whichever states are active. */
  isHeardByAll = true;
  /** The nodes that hear it after the handlers, through their `heard` step. */
  waiters: ActiveNode[] = [];

  constructor(
    readonly index: number,
    readonly signature: Signature,
  ) {}

  addHandlers(added: readonly Handler[]): void {
    const last = this.handlers[this.handlers.length - 1];
    const handlers = this.handlers.concat(added);
    const isInOrder = added.length === 1 && last !== undefined && last.priority >= added[0]!.priority;
    this.handlers = isInOrder ? handlers : handlers.sort((a, b) => b.priority - a.priority);
    this.isHeardByAll &&= added.every(({ tag, state }) => tag === "" && state === NONE);
  }
}

/** One occurrence of an event, and how far its handling has come. */
export class RaisedEvent {
  consumed = false;
  /** The scheduler's next place when handling began: runs from before then may hear it. */
  place = 0;
  /** Who hears it, fixed when its handling begins. Beside each is its copy, or else the entity that fits its tag. */
  handlers: readonly Handler[];
  hearers: (Instance | Entity | null)[] | null = null;
  nextHandler = 0;
  /** The engine's count of state changes when its handling began, and when that of the present handler did. */
  changesAtStart = 0;
  changesAtHandler = 0;
  /** The state that the present handler is in. */
  handlerState = NONE;
  /** How many immediate events it is inside. */
  depth = 0;

  constructor(
    readonly type: EventType,
    readonly args: readonly Value[],
    readonly who: Entity | null,
    /** Where it starts to climb the chain of responsibility. */
    readonly target: Entity | null,
    /** It is meant for its target, even if that is none, and so is not for every copy of a behaviour. */
    readonly isAimed = target !== null,
  ) {
    this.handlers = type.handlers;
  }

  addHearer(engine: Engine, handler: Handler, instance: Instance, self: Entity | null): void {
    const { node, state, behaviour } = handler;
    if (engine.isOpen(state, instance))
      this.hearers![(this.handlers as Handler[]).push(handler) - 1] = behaviour ? instance : self;
    else if (engine.trace) {
      engine.switchTo(instance);
      engine.trace("stop", node, "state", signalFor(this.who), state);
    }
  }

  /** Says that another handler has its turn. */
  beginHandler(engine: Engine, state: number): void {
    engine.handling = this;
    this.changesAtHandler = engine.stateChanges;
    this.handlerState = state;
  }
}

/** Begins handling the event that is given as its data. */
export const HANDLE = /* @__PURE__ */ createEntry((engine, _entry, _signal, event: RaisedEvent) => {
  const { type, who, target } = event;
  if (engine.behaviours?.holdsEvent(event)) return;
  engine.steps++;
  engine.trace?.("event", NONE, type.signature.name, EMPTY_SIGNAL, event);
  if (target && !target.exists) return;
  event.handlers = type.handlers;
  if (!type.isHeardByAll) chooseHandlers(engine, event);
  event.place = engine.scheduler.nextPlace;
  event.changesAtStart = engine.stateChanges;
  if (type.index > ENTITY_REMOVED) return runNextHandler(engine, event);
  engine.push(NEXT_HANDLER, EMPTY_SIGNAL, event);
  if (type.index === ENTITY_ADDED) who!.announced = true;
  engine.behaviours?.hear(event);
  announce(engine, who!);
});

/** Runs the next of the handlers that the event given as its data has chosen. */
export const NEXT_HANDLER = /* @__PURE__ */ createEntry((engine, _entry, _signal, event: RaisedEvent) =>
  runNextHandler(engine, event),
);

const RETURN = /* @__PURE__ */ createEntry((engine, _entry, _signal, outer: RaisedEvent | null) => {
  engine.handling = outer;
});

function chooseHandlers(engine: Engine, event: RaisedEvent): void {
  const { type, who } = event;
  const { handlers } = type;
  event.handlers = [];
  event.hearers = [];
  for (let link = event.target; ;) {
    // For the built-in events a tag is a filter on `who`, not a link in a chain.
    const self = type.index <= ENTITY_REMOVED ? who : link;
    for (let i = 0; i < handlers.length; i++) {
      const handler = handlers[i]!;
      if (handler.behaviour) i = handler.behaviour.choose(event, i, link);
      else if (handler.tag === "" ? !link : self?.tags.includes(handler.tag))
        event.addHearer(engine, handler, engine.root, self);
    }
    if (!link) return;
    const parent = link.values[PARENT] as Entity | null;
    link = parent?.exists ? parent : null;
  }
}

function runNextHandler(engine: Engine, event: RaisedEvent): void {
  const { handlers, args } = event;
  const { waiters } = event.type;
  const index = event.nextHandler++;
  if (event.consumed) return;
  if (index === handlers.length) {
    event.beginHandler(engine, NONE);
    const base = engine.depth;
    for (const waiter of waiters)
      if (waiter.runCount > 0)
        for (const each of waiter.template.instances(event, waiter)) waiter.offer("heard", event, each);
    return engine.reverseFrom(base);
  }
  const { behaviour, tag, state, condition, entry, layerShape } = handlers[index]!;
  const values = tag === "" || behaviour ? args : [...args, event.hearers![index] as Entity | null];
  const signal = new Signal(event.who, layerShape, values, null);
  if (index + 1 < handlers.length || waiters.length > 0) engine.push(NEXT_HANDLER, EMPTY_SIGNAL, event);
  if (behaviour) {
    const copy = event.hearers![index] as Instance;
    // A copy that has stopped has nothing active, not even the state that stands for all of it.
    if (!(copy.states[0]! & ACTIVE)) return;
    engine.switchTo(copy);
  }
  event.beginHandler(engine, state);
  if (condition && !condition.code(engine, condition, signal))
    return engine.trace?.("stop", condition.node, "filter", signal);
  if (!entry) return;
  engine.suspects?.add(entry.node);
  entry.code(engine, entry, signal, undefined as never);
}

/** From a node's step: handles the event in its turn on the stack, then goes back to the event outside it. */
export function handleImmediately(engine: Engine, event: RaisedEvent): void {
  event.depth = (engine.handling?.depth ?? 0) + 1;
  if (event.depth > RUN_LIMITS.immediateDepth)
    fail(`Immediate events went more than ${RUN_LIMITS.immediateDepth} deep.`);
  engine.push(HANDLE, EMPTY_SIGNAL, event);
  engine.push(RETURN, EMPTY_SIGNAL, engine.handling);
}

/** Tells those that follow entities to look at the one that is given as its data. */
export const ANNOUNCE = /* @__PURE__ */ createEntry((engine, _entry, _signal, entity: Entity) =>
  announce(engine, entity),
);

function announce(engine: Engine, entity: Entity): void {
  const base = engine.depth;
  engine.world.announce(entity);
  engine.reverseFrom(base);
}
