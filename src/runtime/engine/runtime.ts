import type { Entity } from "../values/entity.ts";
import { toHost } from "../values/host.ts";
import { MICROS } from "../values/time.ts";
import { type HostValue, isList, type Vec3 } from "../values/types.ts";
import { Engine } from "./engine.ts";
import { ANNOUNCE, HANDLE, RaisedEvent } from "./events.ts";
import { checkKeys, checkType, HostInput, unknownName, type Write } from "./host-input.ts";
import { Instance } from "./instance.ts";
import { RUN_LIMITS } from "./limits.ts";
import { open } from "./opening.ts";
import type { EngineOptions, HostArgs } from "./options.ts";
import { ANGLES, ENTITY_REMOVED, NONE, type Program, type SideProgram } from "./program.ts";
import { restoreSnapshot } from "./restore.ts";
import { EMPTY_SIGNAL } from "./signal.ts";
import type { Snapshot } from "./snapshot-format.ts";
import { takeSnapshot } from "./snapshot.ts";
import { JUMPED, MOVED, TURNED } from "./world.ts";

export interface EmitOptions {
  /** The id of the entity that the event is about. */
  who?: string | null;
  /** The id of the entity at which the event starts to climb the chain of responsibility. */
  target?: string | null;
}

const EMIT_OPTIONS = ["who", "target"];

export interface EntityOptions {
  tags?: readonly string[];
  /** Per-entity variables, `position`, `angles` or `parent`. */
  values?: Readonly<HostArgs>;
  /** The size of its body: a box centred on its position. By default, that of its kind in the file. */
  size?: Vec3;
}

/**
 * A running program, and the one door for its input. A wrong call throws and changes nothing. An input made while
 * the graph is running, from an action say, takes effect at once, and the event that it raises is queued.
 */
export class Runtime {
  /** What the snapshot held that this program has no place for. */
  readonly dropped: readonly string[];
  /** Descriptions of the triggers registered from code, which a snapshot can name but not hold. */
  readonly codeTriggers = new Set<{ description: string }>();
  /** Set once an editor has followed this game. While it is paused, `tick` does nothing. `selected` is an entity's id. */
  declare debugging?: { readonly isPaused: boolean; readonly selected: string | null };
  readonly engine: Engine;
  readonly input: HostInput;
  /** @internal The instances that the first tick must open, or null once it has. */
  unopened: readonly Instance[] | null;
  /** @internal For a runtime that another one drives: called before and after each input. */
  declare onInput?: () => void;
  /** @internal Called when a hot reload has given it another engine. */
  declare onReload?: () => void;
  /** @internal The graph is running. */
  busy = false;
  private readonly whenIdleCalls: (() => void)[] = [];

  constructor(program: Program, side: SideProgram | undefined, options: EngineOptions) {
    if (!side?.tables)
      throw new TypeError("This is not a program. Pass what compile() returns, or a built module's default export.");
    const engine = (this.engine = new Engine(program, side, options));
    engine.runtime = this;
    this.input = new HostInput(engine);
    const { seed = 0, snapshot } = options;
    if (typeof seed !== "string") this.input.value("float", seed, "option", "seed");
    if (snapshot === undefined) {
      const { world, root } = engine;
      this.dropped = [];
      this.unopened = [root];
      root.unopened = new Set(root.template.nodes);
      for (const prop of world.createProps(world.gameProps)) world.insert(prop);
    } else ({ dropped: this.dropped, unopened: this.unopened } = restoreSnapshot(engine, snapshot));
  }

  /** Game time in seconds. */
  get now(): number {
    return this.engine.scheduler.now / MICROS;
  }

  /** Advances game time, running everything that falls due at its own due time. */
  tick(seconds: number): void {
    if (typeof seconds !== "number" || !(seconds >= 0 && seconds <= RUN_LIMITS.secondsPerTick)) {
      throw new RangeError(`A tick must be from 0 to ${RUN_LIMITS.secondsPerTick} seconds, not ${seconds}.`);
    }
    this.advance(seconds, true);
  }

  /** @internal A tick, or a part of one, which leaves out what is done once in each tick. */
  advance(seconds: number, isWhole: boolean): void {
    this.refuseIfBusy("tick");
    const { engine } = this;
    const { scheduler } = engine;
    this.busy = true;
    if (this.unopened) this.open();
    engine.world.showMoves();
    engine.settle();
    let end = scheduler.beginTick(seconds, isWhole);
    let steps = 0;
    for (let task = scheduler.takeDue(end); task; task = scheduler.takeDue(end)) {
      engine.resetBudget();
      task.runNow();
      if ((steps += engine.steps + (engine.listVisits >> 3) + 1) <= RUN_LIMITS.stepsPerTick) continue;
      engine.fault(
        NONE,
        `One tick took over ${RUN_LIMITS.stepsPerTick} steps, so it ended here, ${(end - scheduler.now) / MICROS} s short.`,
      );
      end = scheduler.now;
      break;
    }
    scheduler.endTick(end);
    if (isWhole) engine.recheckTimed();
    this.leave();
  }

  emit(event: string, args?: Readonly<HostArgs>, options?: EmitOptions): void {
    const { input } = this;
    const type = input.event(event);
    checkKeys(options, EMIT_OPTIONS, "option", "emit");
    if (type.index <= ENTITY_REMOVED) throw new Error(`"${event}" is raised by add and remove, and cannot be emitted.`);
    const raised = new RaisedEvent(
      type,
      input.args(type.signature, args),
      input.entityOrNone(options?.who),
      input.entityOrNone(options?.target),
    );
    this.raise(raised);
  }

  /** Raises an event whose values have already been checked. */
  raise(event: RaisedEvent): void {
    this.begin();
    this.finish(event);
  }

  /** Reads a variable, or with `of`, an entity's. */
  get(variable: string, of?: string): HostValue {
    const { engine, input } = this;
    const index = input.variable(variable, of !== undefined);
    if (of === undefined) return toHost(engine.read(index));
    return toHost(engine.world.read(input.readable(of), engine.tables.variables[index]!.slot));
  }

  /**
   * Writes a variable, or several as one item. With `of`, they are that entity's. A `position` is a jump. It and `angles`
   * can be read at once, and zones and conditions see them when the next tick begins.
   */
  set(variable: string, value: HostValue, of?: string): void;
  set(values: Readonly<HostArgs>, of?: string): void;
  set(what: string | Readonly<HostArgs>, valueOrOf?: HostValue, of?: string): void {
    if ((what === "position" || what === "angles") && typeof of === "string")
      return this.place(of, what === "angles" ? TURNED : MOVED | JUMPED, valueOrOf);
    const { input } = this;
    const isOne = typeof what === "string";
    const entity = input.entityOrNone(isOne ? of : (valueOrOf as string | undefined));
    let isItem = true;
    if (isOne) {
      const write = input.write(what, valueOrOf, entity);
      this.begin();
      this.write(write, entity);
    } else {
      const writes = input.writes(what, entity);
      this.begin();
      for (const write of writes) this.write(write, entity);
      isItem = writes.some(({ variable }) => variable > ANGLES);
    }
    if (isItem) this.finish();
  }

  /** As setting its position, but it went there in a straight line, and so through any zones on the way. */
  move(id: string, position: HostValue): void {
    this.place(id, MOVED, position);
  }

  /** Makes all the inputs that `inputs` gives one item. Their events are handled after it has returned. */
  batch(inputs: () => void): void {
    checkType(inputs, "function", "The argument of batch");
    this.begin();
    const isOutermost = !this.busy;
    this.busy = true;
    try {
      if ((inputs() as unknown) instanceof Promise)
        throw new TypeError("A batch cannot wait, so it must not be async.");
    } finally {
      if (isOutermost) {
        this.busy = false;
        this.engine.reverseFrom(0);
        this.finish();
      }
    }
  }

  /** The name of the level that is loaded. */
  get level(): string | null {
    return this.engine.levels?.name ?? null;
  }

  /** Leaves the level that is loaded, and enters this one, or with null, none. From an action, it does so once the item ends. */
  enterLevel(name: string | null): void {
    const { levels } = this.engine;
    if (!levels) throw unknownName("level", name, []);
    this.batch(() => levels.request(name));
  }

  /** Calls back as soon as the graph is not running, which is when a snapshot can be taken. */
  whenIdle(callback: () => void): void {
    checkType(callback, "function", "The argument of whenIdle");
    if (this.busy) this.whenIdleCalls.push(callback);
    else callback();
  }

  add(id: string, options: EntityOptions = {}): void {
    checkKeys(options, ["tags", "values", "size"], "option", "add");
    const { tags = [], values = {}, size } = options;
    const { input } = this;
    const { world } = this.engine;
    if (typeof id !== "string" || id === "") throw new TypeError("An entity's id must be text, and not empty.");
    if (world.entities.size >= RUN_LIMITS.entities)
      throw new RangeError(`There can be at most ${RUN_LIMITS.entities} entities.`);
    const entity = world.create(id, input.value("text[]", tags, "tag list of", id) as string[], NONE);
    const writes = input.writes(values, entity);
    if (size !== undefined) entity.size = input.value("vec3", size, "size of", id) as Vec3;
    if (entity.size?.some((length) => length < 0)) throw new RangeError(`The size of "${id}" cannot be negative.`);
    if (!world.entities.has(id)) this.begin();
    if (world.entities.has(id)) throw new Error(`There is already an entity "${id}".`);
    entity.serial = world.nextSerial++;
    for (const { variable, value } of writes) world.write(entity, variable, value);
    this.finish(world.add(entity));
  }

  remove(id: string): void {
    const entity = this.input.entity(id);
    this.begin();
    this.finish(entity.exists ? this.engine.world.remove(entity) : undefined);
  }

  /** Gives an entity a tag, or takes it away. */
  tag(id: string, tag: string, present = true): void {
    const entity = this.input.entity(id);
    this.input.value("text", tag, "tag for", id);
    this.input.value("bool", present, "third argument of", "tag");
    this.begin();
    const { engine } = this;
    // Inside an action or a batch, the nodes that follow entities look once the present step is over.
    if (engine.world.setTag(entity, tag, present)) engine.push(ANNOUNCE, EMPTY_SIGNAL, entity);
    this.finish();
  }

  /** The ids of the entities that exist, or of those with a tag, in the order they were added. */
  entities(tag?: string): string[] {
    const { world } = this.engine;
    if (tag === undefined) return [...world.entities.keys()];
    return world.members(this.input.value("text", tag, "argument of", "entities") as string).map(({ id }) => id);
  }

  /** An entity's tags. */
  tags(id: string): string[] {
    return [...this.input.readable(id).tags];
  }

  /** All running state as plain JSON, for `createRuntime(program, { snapshot })`. */
  snapshot(): Snapshot {
    this.refuseIfBusy("take a snapshot");
    return takeSnapshot(
      this.engine,
      this.unopened === null,
      Array.from(this.codeTriggers, ({ description }) => description),
    );
  }

  /** @internal Does what the first tick would do before anything else. */
  open(): void {
    const instances = this.unopened;
    if (!instances) return;
    this.unopened = null;
    for (const message of this.dropped) this.engine.output({ at: this.now, kind: "warning", message });
    open(this.engine, instances);
  }

  /** Games call this for every entity in every frame, so it makes no garbage. */
  private place(id: string, how: number, given: HostValue | undefined): void {
    const { world } = this.engine;
    const entity = world.findMoved(id) ?? this.input.entity(id);
    const isPlain =
      isList(given) &&
      (given.length === 3 ? Number.isFinite(given[2]) : given.length === 2 && how !== TURNED) &&
      Number.isFinite(given[0]) &&
      Number.isFinite(given[1]);
    if (!isPlain) this.input.write(how === TURNED ? "angles" : "position", given, entity);
    this.begin();
    if (entity.exists) world.place(entity, how, given as Vec3);
  }

  private write({ variable, value }: Write, entity: Entity | null): void {
    const { engine } = this;
    if (!entity) engine.write(variable, value);
    else if (variable > ANGLES) engine.world.write(entity, variable, value);
    else this.place(entity.id, variable === ANGLES ? TURNED : MOVED | JUMPED, value as Vec3);
  }

  private refuseIfBusy(what: string): void {
    if (this.busy)
      throw new Error(`Cannot ${what} while the graph is running. Do it after the current call has returned.`);
  }

  private begin(): void {
    if (this.engine.isAsking) throw new Error("A query can only read. Change things in an action.");
    this.onInput?.();
    if (this.unopened) this.tick(0);
  }

  private finish(event?: RaisedEvent): void {
    const { engine } = this;
    if (this.busy) return event && engine.queue(event);
    this.busy = true;
    engine.resetBudget();
    engine.runItem(event && HANDLE, EMPTY_SIGNAL, event);
    this.leave();
  }

  private leave(): void {
    const { engine } = this;
    this.busy = false;
    if (engine.services.size > 0) for (const service of engine.services.values()) service.flush?.();
    this.onInput?.();
    const { hostError } = engine;
    engine.hostError = null;
    while (this.whenIdleCalls.length > 0) this.whenIdleCalls.shift()!();
    if (hostError) throw hostError.thrown;
  }
}

/** Starts a program's server side, from the beginning or from `options.snapshot`. */
export function createRuntime(program: Program, options: EngineOptions = {}): Runtime {
  return new Runtime(program, program.server, options);
}
