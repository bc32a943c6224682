import { Entity } from "../values/entity.ts";
import { MICROS } from "../values/time.ts";
import { type HostValue, type Json, own, type Value } from "../values/types.ts";
import type { Engine } from "./engine.ts";
import { fail } from "./fault.ts";
import { type Instance, NO_SLOTS, type Template } from "./instance.ts";
import { RUN_LIMITS } from "./limits.ts";
import type { NodeLogic, NodeState } from "./node-logic.ts";
import { type ActiveNodeRow, createEntry, type Entry, NONE, type Reader, readoutChannel } from "./program.ts";
import { type Key, Run, Slot } from "./run.ts";
import { durationMicros } from "./scheduler.ts";
import { EMPTY_SIGNAL, extend, type Signal } from "./signal.ts";

interface Resumption {
  node: ActiveNode;
  step: string;
  key: Key;
  run: Run | null;
  data: unknown;
  instance: Instance;
}

type Handler = (node: ActiveNode, data: unknown, name: string) => void;

const RESUME = /* @__PURE__ */ createEntry((engine, _entry, signal, resumption: Resumption) => {
  const { node, step, key, run, data } = resumption;
  if (run && (run.ended || run.pause)) return;
  engine.steps++;
  engine.switchTo(resumption.instance);
  if (run) engine.trace?.("resume", node.index, step, signal, run);
  node.call(own(node.type.steps, step) as Handler | undefined, step, signal, key, run, data);
});

/** For what was on the stack when its item was dropped. A run that was to go on at once would only start it again. */
export function abandon(entry: Entry, data: unknown): void {
  const run = entry === RESUME ? (data as Resumption).run : null;
  if (run && run.due === run.slot.node.micros) run.end();
}

/** The step of a run made by `wait`, which ends before the node's own step is resumed. */
export const WAIT_OVER = "wait:";

/**
 * One node of a running program, and what its logic is given. `signal`, `key` and `run` describe the step in
 * progress: logic never calls downstream, so a node is never in two steps at once.
 */
export class ActiveNode {
  signal = EMPTY_SIGNAL;
  key: Key = null;
  run: Run | null = null;
  runCount = 0;
  /** What it runs in, and where its slots are in an instance of that. */
  template: Template;
  slotIndex: number;
  /** For a state: where its numbers are in an instance. */
  stateIndex = NONE;
  /** One of its runs has watched a field. */
  isWatching = false;
  priority: number;
  readonly index: number;
  readonly fields: Readonly<Record<string, HostValue>>;
  readonly rows: readonly Readonly<Record<string, HostValue>>[];
  readonly linked: Json | undefined;

  constructor(
    readonly engine: Engine,
    readonly type: NodeLogic,
    readonly row: ActiveNodeRow,
    /** Its index among the active nodes. */
    readonly position: number,
  ) {
    this.template = engine.root.template;
    this.slotIndex = position;
    this.index = row.node;
    this.fields = row.fields;
    this.rows = row.rows;
    this.linked = row.linked;
    this.priority = type.priority ?? Number(row.fields.priority ?? 0);
  }

  /** In a behaviour, the copy that is running. */
  get instance(): Instance {
    const { copy } = this.engine;
    return copy.template === this.template ? copy : this.template.blank;
  }

  get self(): Entity | null {
    return this.instance.self;
  }

  get who(): Entity | null {
    return this.signal.who;
  }

  get micros(): number {
    return this.engine.scheduler.now;
  }

  get now(): number {
    return this.micros / MICROS;
  }

  get listening(): boolean {
    return this.engine.isOpen(this.row.state, this.instance);
  }

  /** For a state: whether its members are listening. */
  get open(): boolean {
    return this.engine.isOpen(this.position, this.instance);
  }

  get slots(): ReadonlyMap<Key, Slot> {
    return this.slotsIn(this.instance);
  }

  slotsIn(instance: Instance): ReadonlyMap<Key, Slot> {
    const kept = instance.slots[this.slotIndex];
    return kept instanceof Map ? kept : new Map(kept && [[null, kept]]);
  }

  slotAt(key: Key, instance = this.instance): Slot | undefined {
    const kept = instance.slots[this.slotIndex];
    return kept instanceof Map ? kept.get(key) : key === null ? kept : undefined;
  }

  get memory(): unknown {
    return this.memoryAt(this.key);
  }

  memoryAt(key: Key): unknown {
    return (this.slotFor(key).memory ??= this.type.memory?.(this.fields as never));
  }

  get watched(): boolean {
    return this.row.watched;
  }

  get firstRun(): Run | null {
    return this.slotAt(this.key)?.first ?? null;
  }

  runs(): Run[] {
    return this.slotAt(this.key)?.runs() ?? [];
  }

  allRuns(instance = this.instance): Run[] {
    const kept = instance.slots[this.slotIndex];
    if (!(kept instanceof Map)) return kept?.runs() ?? [];
    return [...kept.values()].flatMap((slot) => slot.runs()).sort((a, b) => a.place - b.place);
  }

  /** Its runs in every copy. */
  runsEverywhere(): Run[] {
    return this.runCount > 0 ? [...this.template.instances()].flatMap((instance) => this.allRuns(instance)) : [];
  }

  slotFor(key: Key, instance = this.instance): Slot {
    let slot = this.slotAt(key, instance);
    if (slot) return slot;
    if (instance.slots === NO_SLOTS) instance.slots = this.template.nodes.map(() => undefined);
    const { slots } = instance;
    slot = new Slot(this, instance, key);
    slots[this.slotIndex] =
      key === null && !slots[this.slotIndex] ? slot : (this.slotsIn(instance) as Map<Key, Slot>).set(key, slot);
    return slot;
  }

  forget(key: Key = this.key): void {
    this.slotAt(key)?.forget();
  }

  fire(output: string, values?: Readonly<Record<string, Value>>, signal = this.signal): void {
    const { engine } = this;
    const index = this.port(output)[0];
    const entry = index === NONE ? undefined : engine.entries[index];
    if (entry) engine.push(entry, this.leaving(output, values, signal), undefined);
  }

  /** The signal as `output` would carry it. */
  leaving(output: string, values: Readonly<Record<string, Value>> | undefined, signal: Signal): Signal {
    const index = this.port(output)[1];
    if (index === NONE) return signal;
    const shape = this.engine.layerShapes[index]!;
    const added = shape.names.map((name, i) => own(values, name) ?? this.engine.zeroOf(shape.types[i]!));
    return extend(signal, shape, added, values?.who === undefined ? signal.who : (values.who as Entity | null));
  }

  next(step: string, data?: unknown): void {
    this.pushStep(step, this.signal, this.key, this.run?.ended ? null : this.run, data);
  }

  hold<Data>(data: Data, key = this.key, signal = this.signal): Run<Data> {
    const { engine } = this;
    if (engine.runCount >= RUN_LIMITS.pendingWaits) this.dropBusiestNode();
    const run = new Run(this.slotFor(key), signal, data, engine.scheduler.nextPlace++, engine.scheduler.now);
    engine.trace?.("hold", this.index, "", signal, run);
    return run;
  }

  wait(seconds: number, step: string, data?: unknown): void {
    const micros = durationMicros(seconds);
    if (this.listening) this.hold(data).wakeAfter(micros, WAIT_OVER + step);
  }

  canRead(field: string): boolean {
    return own(this.row.readers, field) !== undefined;
  }

  reader(field: string): Reader {
    return (
      this.engine.program.readers[this.row.readers[field] ?? NONE] ?? fail(`"${field}" can only be read on arrival.`)
    );
  }

  read(field: string, signal = this.signal): Value {
    const reader = this.reader(field);
    return reader.code(this.engine, reader, signal);
  }

  random(): number {
    return this.engine.roll(this.index);
  }

  output(kind: string, record: Readonly<Record<string, unknown>>): void {
    this.engine.output({ at: this.now, kind, ...record });
  }

  fail(message: string): never {
    return fail(message, this.index);
  }

  /** Generated code calls this when a signal arrives at an input. */
  enter(input: string, signal: Signal, key: Key, values: unknown): void {
    if (key instanceof Entity && !key.exists) return this.engine.trace?.("stop", this.index, "removed", signal, key);
    const handlers = this.type.on as Record<string, Handler>;
    this.call(own(handlers, input) ?? handlers.row, input, signal, key, null, values);
  }

  /** Generated code calls this to read a readout. It never changes the node. */
  readout(name: string, key: Key, values: unknown): Value {
    return this.type.readouts![name]!.read(this.stateAt(key, values) as never);
  }

  /** What readouts and `status` see of one key. */
  stateAt(key: Key, values: unknown = {}): NodeState<never, never> {
    const slot = this.slotAt(key);
    return {
      fields: this.fields as never,
      rows: this.rows,
      values: values as never,
      memory: slot?.memory ?? this.type.memory?.(this.fields as never),
      slot,
      open: this.open,
      micros: this.micros,
      continuous: () => void (this.engine.readContinuous = true),
    };
  }

  pushStep(step: string, signal: Signal, key: Key, run: Run | null, data: unknown, instance = this.instance): void {
    if (run && step.startsWith(WAIT_OVER)) {
      this.engine.switchTo(instance);
      this.engine.trace?.("resume", this.index, step, signal, run);
      run.end();
      return this.pushStep(step.slice(WAIT_OVER.length), signal, key, null, data);
    }
    this.engine.push(RESUME, signal, { node: this, step, key, run, data, instance } satisfies Resumption);
  }

  /** Pushes a step that the engine offers to every node, if this one has it. */
  offer(step: string, data?: unknown, instance = this.instance): void {
    if (this.type.steps?.[step]) this.pushStep(step, EMPTY_SIGNAL, null, null, data, instance);
  }

  /** Does what leaving its state does to it. Unless it says otherwise, its runs end. */
  stop(instance = this.instance): void {
    if (this.type.steps?.stop) this.offer("stop", undefined, instance);
    else if (!this.type.outlastsState && instance.slots[this.slotIndex])
      for (const run of this.allRuns(instance)) run.end();
  }

  /** Offers a step that makes sense only between the node's `start` and its `stop`. */
  offerIfStarted(step: string, data?: unknown, instance = this.instance): void {
    if (this.engine.isOpen(this.row.state, instance) && !instance.unopened?.has(this)) this.offer(step, data, instance);
  }

  call(handler: Handler | undefined, name: string, signal: Signal, key: Key, run: Run | null, data: unknown): void {
    const { engine } = this;
    const base = engine.depth;
    this.signal = signal;
    this.key = key;
    this.run = run;
    engine.suspects?.add(this.index);
    try {
      (handler ?? fail(`The node has no step "${name}".`))(this, data, name);
    } catch (thrown) {
      engine.report(thrown, this.index);
    }
    engine.reverseFrom(base);
    this.readoutsChanged(key);
  }

  readoutsChanged(key: Key, instance?: Instance): void {
    if (!this.row.watched) return;
    const { engine } = this;
    const about = (instance ?? this.instance).self ?? (key instanceof Entity ? key : null);
    engine.changed(readoutChannel(engine.tables.variables, this.position), about);
  }

  private port(output: string): [entry: number, layerShape: number] {
    return own(this.row.outputs, output) ?? fail(`The node has no output "${output}".`);
  }

  /** Refusing one wait would leave a multiplying graph at the limit for ever, so its waits are dropped. */
  private dropBusiestNode(): never {
    const busiest = this.engine.nodes.reduce((a, b) => (b.runCount > a.runCount ? b : a));
    const count = busiest.runCount;
    for (const run of busiest.runsEverywhere()) run.end();
    this.engine.dropItem();
    return busiest.fail(
      `More than ${RUN_LIMITS.pendingWaits} waits were pending, so this node's ${count} were dropped.`,
    );
  }
}
