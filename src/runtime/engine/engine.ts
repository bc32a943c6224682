import { Entity } from "../values/entity.ts";
import { MICROS } from "../values/time.ts";
import { isNumeric, same, type Value, type ValueType, zeroOf } from "../values/types.ts";
import { abandon, ActiveNode } from "./active-node.ts";
import type { Data } from "./data.ts";
import { EventType, HANDLE, type Handler, type RaisedEvent } from "./events.ts";
import { Fault, Interrupt, messageOf } from "./fault.ts";
import { ACTIVE, Instance, Template } from "./instance.ts";
import { RUN_LIMITS } from "./limits.ts";
import type {
  BehaviourHooks,
  EngineOptions,
  LevelHooks,
  Output,
  Service,
  ServiceType,
  TraceListener,
} from "./options.ts";
import {
  createEntry,
  type Entry,
  type LayerShape,
  nodePath,
  nodeUid,
  NONE,
  type Program,
  type Reader,
  readoutChannel,
  type SideProgram,
  type Tables,
} from "./program.ts";
import { advanceStream, seedStream, streamValue } from "./random.ts";
import { Scheduler } from "./scheduler.ts";
import { EMPTY_SIGNAL, type Signal } from "./signal.ts";
import { Watchers } from "./watchers.ts";
import { World } from "./world.ts";

/** From this step on, the nodes that run are noted, in case the item turns out to be a runaway. */
const SUSPECT_FROM = RUN_LIMITS.stepsPerItem - 10_000;
const SUSPECTS_NAMED = 12;

const SWITCH = /* @__PURE__ */ createEntry((engine, _entry, _signal, copy: Instance) => {
  engine.copy = copy;
});

/** Wants to know when something that it reads may have changed. */
export interface ChangeListener {
  /** `entity` is the one that changed, if the change was to one. True says that it need not hear of any others just now. */
  notify(entity: Entity | null): boolean | void;
}

/** One side's running state, and the loop that runs an item on an explicit stack. */
export class Engine {
  readonly tables: Tables;
  readonly entries: readonly Entry[];
  readonly layerShapes: readonly LayerShape[];
  /** The variables that have one value, by index: numbers in the first, all others in the second. */
  readonly numbers: Float64Array;
  readonly values: Value[];
  /** 1 for each that has been written. The others follow the file, even in a saved game. */
  readonly written: Uint8Array;
  readonly scheduler = new Scheduler();
  readonly root = new Template().blank;
  /** The copy of a behaviour whose chain ran last. Only that behaviour's nodes go by it. */
  copy = this.root;
  readonly nodes: readonly ActiveNode[];
  readonly world: World;
  readonly events: readonly EventType[];
  readonly services = new Map<ServiceType, Service>();
  /** Each is set by that service, in a program that has it. */
  watchers: Watchers | undefined = undefined;
  data: Data | undefined = undefined;
  behaviours: BehaviourHooks | undefined = undefined;
  levels: LevelHooks | undefined = undefined;
  actionCalls: object | undefined = undefined;
  /** For a service that takes input of its own from the game. */
  runtime!: { batch(inputs: () => void): void };
  readonly trace: TraceListener | undefined;
  readonly polls: boolean;
  seed: number | string;

  /** Steps taken by this item and all that it has caused. */
  steps = 0;
  listVisits = 0;
  runCount = 0;
  /** This item met a limit. */
  dropped = false;
  suspects: Set<number> | null = null;
  /** Set when an expression reads something that changes without telling anyone. */
  readContinuous = false;
  /** A condition is being checked, so entities are where conditions last saw them. */
  isChecking = false;
  /** The game is answering a question, and so may not change anything. */
  isAsking = false;
  /** The `setup` steps of a game that is opening are running. */
  isSettingUp = false;
  /** Counts each entering and leaving of a state. */
  stateChanges = 0;
  /** Above 0, the chain that is running cannot enter or leave states. */
  stateLocks = 0;
  /** Each time that the stack is empty, the last of these is taken and called. It may push more. */
  readonly afterChain: (() => void)[] = [];
  /** What the action that is running was given. It can read those entities even if they have been removed. */
  lent: readonly Value[] = [];
  /** The event whose handlers are running. */
  handling: RaisedEvent | null = null;
  /** The first thing that `onOutput` or `onTrace` threw, held until the state is whole again. */
  hostError: { thrown: unknown } | null = null;

  depth = 0;
  private readonly stackEntries: Entry[] = [];
  private readonly stackSignals: Signal[] = [];
  private readonly stackData: unknown[] = [];
  /** Pairs of an entry and its data. */
  private queued: unknown[] = [];
  /** By channel. Most have one listener, which is kept apart so that a write reaches it without going through a Set. */
  private readonly firstListeners: (ChangeListener | undefined)[];
  private readonly otherListeners: (Set<ChangeListener> | undefined)[];

  constructor(
    readonly whole: Program,
    readonly program: SideProgram,
    readonly options: EngineOptions,
  ) {
    const { tables, entries, readers, nodeTypes } = program;
    this.tables = tables;
    this.entries = entries;
    this.layerShapes = tables.layerShapes;
    const { onTrace } = options;
    this.trace =
      tables.traced && onTrace
        ? (kind, node, name, signal, detail) => {
            try {
              onTrace(kind, node, name, signal, detail);
            } catch (thrown) {
              this.holdHostError(thrown);
            }
          }
        : undefined;
    this.polls = options.poll ?? false;
    this.seed = options.seed ?? 0;
    this.numbers = Float64Array.from(tables.variables, ({ value }) => (typeof value === "number" ? value : 0));
    this.values = tables.variables.map(({ value }) => value);
    this.written = new Uint8Array(tables.variables.length);
    const length = readoutChannel(tables.variables, tables.activeNodes.length);
    this.firstListeners = Array.from({ length }, () => undefined);
    this.otherListeners = Array.from({ length }, () => undefined);
    this.nodes = tables.activeNodes.map((row, i) => new ActiveNode(this, nodeTypes.get(row.type)!, row, i));
    this.root.template.nodes = this.nodes;
    this.root.slots = this.nodes.map(() => undefined);
    this.world = new World(this);
    this.events = tables.events.map((signature, i) => new EventType(i, signature));
    const handlers = tables.events.map((): Handler[] => []);
    for (const { node, event, priority, tag, state, condition, entry, layerShape } of tables.callbacks) {
      handlers[event]!.push({
        node,
        behaviour: undefined,
        priority,
        tag,
        state,
        condition: readers[condition],
        entry: entries[entry],
        layerShape: tables.layerShapes[layerShape]!,
      });
    }
    for (const type of this.events) type.addHandlers(handlers[type.index]!);
    for (const node of this.nodes) if (node.type.steps?.heard) this.events[node.linked as number]!.waiters.push(node);
    for (const service of program.services ?? []) this.service(service);
    for (const node of this.nodes) for (const service of node.type.services ?? []) this.service(service);
  }

  service<Instance extends Service>(type: ServiceType<Instance>): Instance {
    return (this.services.get(type) ?? this.services.set(type, type.create(this)).get(type)) as Instance;
  }

  templateOf(node: number): Template {
    return this.behaviours?.templateOf(node) ?? this.root.template;
  }

  /** For a node in a behaviour, the copy that is running. */
  instanceOf(node: number): Instance {
    const template = this.templateOf(node);
    return template === this.copy.template ? this.copy : template.blank;
  }

  /** From the start of a step: runs what it pushes in a copy, and then goes back to the copy that was running. */
  switchTo(copy: Instance): void {
    if (copy === this.copy || copy === this.root) return;
    if (this.depth > 0) this.push(SWITCH, EMPTY_SIGNAL, this.copy);
    this.copy = copy;
  }

  /** Whether it does something at every tick, however short, so that it matters where the ticks end. */
  get worksEveryTick(): boolean {
    const { watchers } = this;
    const hasChecks = watchers !== undefined && (watchers.hasWork || watchers.timedGroups.length > 0);
    return hasChecks || this.scheduler.hasDeferred || this.world.hasUnseenMoves;
  }

  /** Whether `drain` has anything to do. */
  get hasChain(): boolean {
    return this.depth + this.afterChain.length > 0;
  }

  /** Whether the members of a state are listening. NONE, for a node in no state, always is. */
  isOpen(state: number, instance: Instance): boolean {
    if (state === NONE) return true;
    const { stateIndex } = this.nodes[state]!;
    return stateIndex !== NONE && (instance.states[stateIndex]! & ACTIVE) !== 0;
  }

  /** The next number of a node's own dice, which are seeded by its identity, so that no edit elsewhere changes them. */
  roll(node: number): number {
    const instance = this.instanceOf(node);
    const dice = (instance.dice ??= new Map<number, number>());
    const state = advanceStream(
      dice.get(node) ??
        seedStream(this.seed, nodeUid(this.tables, node) + (instance.serial ? `#${instance.serial}` : "")),
    );
    dice.set(node, state);
    return streamValue(state);
  }

  /** Starts or stops telling a listener of changes to what a channel stands for. */
  listen(channel: number, listener: ChangeListener, isOn: boolean): void {
    const { firstListeners, otherListeners } = this;
    if (isOn && firstListeners[channel] === listener) return;
    if (firstListeners[channel] === (isOn ? undefined : listener))
      firstListeners[channel] = isOn ? listener : undefined;
    else if (isOn) (otherListeners[channel] ??= new Set()).add(listener);
    else otherListeners[channel]?.delete(listener);
  }

  /** Call after changing what `channel` stands for, with the entity if the change was to one. */
  changed(channel: number, entity: Entity | null): void {
    this.firstListeners[channel]?.notify(entity);
    const listeners = this.otherListeners[channel];
    if (listeners) for (const listener of listeners) listener.notify(entity);
  }

  /** The same, for the first `count` entities of a list. */
  changedAll(channel: number, entities: readonly Entity[], count: number): void {
    tellAll(this.firstListeners[channel], entities, count);
    const listeners = this.otherListeners[channel];
    if (listeners) for (const listener of listeners) tellAll(listener, entities, count);
  }

  zeroOf(type: ValueType): Value {
    return this.data?.first(type) ?? zeroOf(type);
  }

  read(variable: number): Value {
    return isNumeric(this.tables.variables[variable]!.type)
      ? this.numbers[variable]!
      : (this.values[variable] as Value);
  }

  write(variable: number, value: Value): void {
    this.written[variable] = 1;
    if (typeof value === "number") {
      if (this.numbers[variable] === value) return;
      this.numbers[variable] = value;
    } else {
      if (same(this.values[variable], value)) return;
      this.values[variable] = value;
    }
    this.changed(variable, null);
  }

  push(entry: Entry, signal: Signal, data: unknown): void {
    const top = this.depth++;
    this.stackEntries[top] = entry;
    this.stackSignals[top] = signal;
    this.stackData[top] = data;
  }

  /** Makes what has been pushed since `base` run in the order it was pushed. */
  reverseFrom(base: number): void {
    for (let low = base, high = this.depth - 1; low < high; low++, high--) {
      swap(this.stackEntries, low, high);
      swap(this.stackSignals, low, high);
      swap(this.stackData, low, high);
    }
  }

  /** Whether `data` is still at this place on the stack. */
  holds(data: unknown, at: number): boolean {
    return at < this.depth && this.stackData[at] === data;
  }

  /** Gives up the rest of this item, and all that it has queued. */
  dropItem(): void {
    for (; this.depth > 0; this.depth--) abandon(this.stackEntries[this.depth - 1]!, this.stackData[this.depth - 1]);
    this.dropped = true;
    this.stateLocks = 0;
  }

  /** Starts the limits afresh, for an item that no other item caused. */
  resetBudget(): void {
    this.steps = 0;
    this.listVisits = 0;
  }

  /** Makes a later item of an event, or of any entry with its data. */
  queue(data: unknown, entry = HANDLE): void {
    this.queued.push(entry, data);
  }

  /** Runs an item: the entry, what is on the stack, then the watchers and queued events that follow from it. */
  runItem(entry: Entry | undefined, signal: Signal, data?: unknown): void {
    this.trace?.("item", NONE, "", signal);
    if (entry) this.step(entry, signal, data);
    this.finishChain();
    for (let i = 0; i < this.queued.length && !this.dropped; i += 2) {
      this.trace?.("item", NONE, "", EMPTY_SIGNAL);
      this.step(this.queued[i] as Entry, EMPTY_SIGNAL, this.queued[i + 1]);
      this.finishChain();
    }
    if (this.queued.length > 0) this.queued = [];
    this.suspects = null;
    this.dropped = false;
  }

  drain(): void {
    for (;;) {
      while (this.depth > 0) {
        const top = --this.depth;
        this.step(this.stackEntries[top]!, this.stackSignals[top]!, this.stackData[top]);
      }
      this.handling = null;
      if (this.afterChain.length === 0) return;
      this.afterChain.pop()!();
    }
  }

  /** Re-checks the conditions that read something which changes unannounced, as the end of a tick does. */
  recheckTimed(): void {
    this.watchers?.markTimed();
    this.settle();
  }

  /** As an item of its own, re-checks what is stale, and does what the game asked for while no item was running. */
  settle(): void {
    this.resetBudget();
    if (this.watchers?.hasWork || this.hasChain || this.queued.length > 0) this.runItem(undefined, EMPTY_SIGNAL);
  }

  /** Reads a re-checked condition. One that faults gives undefined, and is reported once until it recovers. */
  check(owner: { faulting: boolean }, reader: Reader, signal: Signal): Value | undefined {
    this.readContinuous = false;
    this.isChecking = true;
    try {
      const value = reader.code(this, reader, signal);
      owner.faulting = this.isChecking = false;
      return value;
    } catch (thrown) {
      this.isChecking = false;
      if (!owner.faulting || thrown instanceof Interrupt) this.report(thrown, reader.node);
      owner.faulting = true;
      return undefined;
    }
  }

  report(thrown: unknown, running: number): void {
    if (thrown instanceof Interrupt) throw thrown;
    this.fault(thrown instanceof Fault && thrown.node !== NONE ? thrown.node : running, messageOf(thrown));
  }

  fault(node: number, message: string): void {
    const { tables } = this;
    const scope = tables.scopes[tables.nodeScopes[node] ?? NONE];
    const place = scope && { graph: scope.graph, node: tables.nodeIds[node] };
    const use = scope && scope.path !== scope.graph && { path: nodePath(tables, node) };
    const { self } = this.instanceOf(node);
    this.output({
      at: this.scheduler.now / MICROS,
      kind: "fault",
      ...place,
      ...use,
      ...(self && { self: self.id }),
      message,
    });
  }

  output(output: Output): void {
    try {
      (this.options.onOutput ?? logIfWrong)(output);
    } catch (thrown) {
      this.holdHostError(thrown);
    }
  }

  private holdHostError(thrown: unknown): void {
    if (thrown instanceof Interrupt) throw thrown;
    this.hostError ??= { thrown };
  }

  private finishChain(): void {
    this.drain();
    this.watchers?.settle();
  }

  private step(entry: Entry, signal: Signal, data: unknown): void {
    try {
      entry.code(this, entry, signal, data as never);
    } catch (thrown) {
      this.report(thrown, entry.node);
      this.steps++;
    }
    if (this.steps > SUSPECT_FROM) this.watchForRunaway(entry.node);
  }

  private watchForRunaway(node: number): void {
    const suspects = (this.suspects ??= new Set()).add(node);
    if (this.steps <= RUN_LIMITS.stepsPerItem) return;
    for (const loop of this.tables.loops)
      if (loop.some((member) => suspects.has(member))) for (const member of loop) suspects.add(member);
    // The state round a whole behaviour has no id, for no file holds it.
    const nodes = [...suspects].filter((suspect) => this.tables.nodeIds[suspect]).sort((a, b) => a - b);
    const names = nodes.slice(0, SUSPECTS_NAMED).map((suspect) => this.tables.nodeIds[suspect]);
    if (nodes.length > SUSPECTS_NAMED) names.push("…");
    this.dropItem();
    this.fault(
      nodes[0] ?? NONE,
      `Stopped after ${RUN_LIMITS.stepsPerItem} steps with no wait. Going round: ${names.join(", ")}.`,
    );
    this.watchers?.silence(suspects);
  }
}

/** So that a game which takes no outputs still hears of its faults. Not every host has a console. */
export function logIfWrong(output: Output): void {
  if (output.kind === "fault" || output.kind === "warning") globalThis.console?.error?.("Cuewire:", output);
}

function tellAll(listener: ChangeListener | undefined, entities: readonly Entity[], count: number): void {
  for (let i = 0; listener && i < count; i++) if (listener.notify(entities[i]!)) return;
}

function swap(items: unknown[], a: number, b: number): void {
  const held = items[a];
  items[a] = items[b];
  items[b] = held;
}
