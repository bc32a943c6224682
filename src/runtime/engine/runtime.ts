import type { Entity } from "../values/entity.ts";
import { toHost } from "../values/host.ts";
import { MICROS } from "../values/time.ts";
import type { HostValue } from "../values/types.ts";
import type { ActiveNode } from "./active-node.ts";
import { Engine } from "./engine.ts";
import { HANDLE, RaisedEvent } from "./events.ts";
import { checkKeys, HostInput, type Write } from "./host-input.ts";
import { RUN_LIMITS } from "./limits.ts";
import { bookOpening } from "./opening.ts";
import type { HostArgs, EngineOptions } from "./options.ts";
import { ENTITY_REMOVED, NONE, POSITION, type Program, type PropRow, type SideProgram } from "./program.ts";
import { restoreSnapshot } from "./restore.ts";
import { EMPTY_SIGNAL } from "./signal.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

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
  readonly engine: Engine;
  readonly input: HostInput;
  /** The nodes that have yet to be set up, or null once the first tick has done it. */
  private unopened: readonly ActiveNode[] | null;
  private busy = false;

  constructor(program: Program, side: SideProgram | undefined, options: EngineOptions) {
    if (!side?.tables)
      throw new TypeError("This is not a program. Pass what compile() returns, or a built module's default export.");
    const engine = (this.engine = new Engine(program, side, options));
    this.input = new HostInput(engine);
    if (options.snapshot === undefined) {
      this.dropped = [];
      this.unopened = engine.nodes;
      this.addProps(engine.tables.props);
      for (const [i, { state }] of engine.tables.conditionals.entries())
        if (state === NONE) engine.conditionals[i]!.arm();
    } else {
      const { dropped, unopened, newProps } = restoreSnapshot(engine, options.snapshot);
      this.dropped = dropped;
      this.unopened = unopened;
      this.addProps(newProps);
    }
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
    this.refuseIfBusy("tick");
    const { engine } = this;
    const { scheduler } = engine;
    this.busy = true;
    if (this.unopened) this.open(this.unopened);
    let end = scheduler.beginTick(seconds);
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
    engine.resetBudget();
    if (engine.watchers.hasWork) engine.runItem(undefined, EMPTY_SIGNAL);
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
    const entity = input.entity(of);
    return toHost(
      index === POSITION ? engine.world.positionOf(entity) : entity.values[engine.tables.variables[index]!.slot]!,
    );
  }

  /** Writes a variable, or several as one item. With `of`, they are that entity's. */
  set(variable: string, value: HostValue, of?: string): void;
  set(values: Readonly<HostArgs>, of?: string): void;
  set(what: string | Readonly<HostArgs>, valueOrOf?: HostValue, of?: string): void {
    const { input } = this;
    const isOne = typeof what === "string";
    const entity = input.entityOrNone(isOne ? of : (valueOrOf as string | undefined));
    if (isOne) {
      const write = input.write(what, valueOrOf, entity);
      this.begin();
      this.write(write, entity);
    } else {
      const writes = input.writes(what, entity);
      this.begin();
      for (const write of writes) this.write(write, entity);
    }
    this.finish();
  }

  add(id: string, options: EntityOptions = {}): void {
    checkKeys(options, ["tags", "values"], "option", "add");
    const { tags = [], values = {} } = options;
    const { world } = this.engine;
    if (typeof id !== "string" || id === "") throw new TypeError("An entity's id must be text, and not empty.");
    if (world.entities.size >= RUN_LIMITS.entities)
      throw new RangeError(`There can be at most ${RUN_LIMITS.entities} entities.`);
    const checkedTags = this.input.value("text[]", tags, "tag list of", id) as string[];
    const writes = this.input.writes(values, world.create(id, [], NONE));
    if (!world.entities.has(id)) this.begin();
    if (world.entities.has(id)) throw new Error(`There is already an entity "${id}".`);
    const entity = world.create(id, checkedTags);
    for (const write of writes) this.write(write, entity);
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
    this.begin();
    const { world, depth } = this.engine;
    if (world.setTag(entity, tag, present)) world.announce(entity);
    // Inside an action, the node that called it puts the stack in order.
    if (!this.busy) this.engine.reverseFrom(depth);
    this.finish();
  }

  /** The ids of the entities that exist, or of those with a tag, in the order they were added. */
  entities(tag?: string): string[] {
    const { world } = this.engine;
    return tag === undefined ? [...world.entities.keys()] : world.tagged(tag).map(({ id }) => id);
  }

  /** All running state as plain JSON, for `createRuntime(program, { snapshot })`. */
  snapshot(): Snapshot {
    this.refuseIfBusy("take a snapshot");
    return takeSnapshot(
      this.engine,
      this.unopened,
      Array.from(this.codeTriggers, ({ description }) => description),
    );
  }

  private addProps(props: readonly PropRow[]): void {
    const { world } = this.engine;
    for (const { id, tags } of props) world.insert(world.create(id, tags));
    for (const { id, values } of props) {
      const entity = this.input.entity(id);
      for (const write of this.input.writes(values, entity)) this.write(write, entity);
    }
  }

  private open(nodes: readonly ActiveNode[]): void {
    this.unopened = null;
    for (const message of this.dropped) this.engine.output({ at: this.now, kind: "warning", message });
    bookOpening(this.engine, nodes);
  }

  private write({ variable, value }: Write, entity: Entity | null): void {
    if (entity) this.engine.world.write(entity, variable, value);
    else this.engine.write(variable, value);
  }

  private refuseIfBusy(what: string): void {
    if (this.busy)
      throw new Error(`Cannot ${what} while the graph is running. Do it after the current call has returned.`);
  }

  private begin(): void {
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
    const { hostError } = engine;
    if (!hostError) return;
    engine.hostError = null;
    throw hostError.thrown;
  }
}

/** Starts a program's server side, from the beginning or from `options.snapshot`. */
export function createRuntime(program: Program, options: EngineOptions = {}): Runtime {
  return new Runtime(program, program.server, options);
}
