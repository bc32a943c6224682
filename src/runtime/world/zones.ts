import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { Instance } from "../engine/instance.ts";
import type { Service, ServiceType } from "../engine/options.ts";
import { NONE, POSITION, type ZoneRow } from "../engine/program.ts";
import { Restorer } from "../engine/restore.ts";
import type { Task } from "../engine/scheduler.ts";
import { EMPTY_SIGNAL, signalFor } from "../engine/signal.ts";
import { TaskQueue } from "../engine/task-queue.ts";
import type { Check } from "../engine/watch-group.ts";
import { WATCHERS, type Watchers } from "../engine/watchers.ts";
import { type EntityFollower, JUMPED, MOVED } from "../engine/world.ts";
import { type Entity, SEEN } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { halfSizeOf } from "./body.ts";
import { type Boxed, BoxGrid } from "./box-grid.ts";
import { spansAlong, type Volume, volumeOf } from "./volumes.ts";

/** A Zone node that is listening. Its memory is the Set of those inside. */
class Sensor implements Boxed {
  foundBy = 0;
  isOn = true;
  readonly min: Vec3;
  readonly max: Vec3;
  readonly tag: string;

  constructor(
    readonly node: ActiveNode,
    readonly instance: Instance,
    readonly volume: Volume,
  ) {
    this.min = volume.min;
    this.max = volume.max;
    this.tag = node.fields.for as string;
  }

  counts(entity: Entity): boolean {
    return this.isOn && entity.exists && entity.announced && (this.tag === "" || entity.tags.includes(this.tag));
  }
}

/** An entity may have come into a sensor or gone out of it. `part` is how far along its way it passed through. */
interface Crossing {
  readonly sensor: Sensor;
  readonly entity: Entity;
  readonly part?: number;
}

function inOrder(a: Crossing, b: Crossing): number {
  return (
    (a.part ?? 0) - (b.part ?? 0) || a.sensor.node.index - b.sensor.node.index || a.entity.serial - b.entity.serial
  );
}

/** When an entity on a timed move next crosses an edge. */
interface NextCrossing {
  heapIndex: number;
  readonly entity: Entity;
}

/** Finds out who enters and leaves zones. An entity is looked at only when it moves, and only against the zones near it. */
export class Zones implements Service, EntityFollower {
  private readonly watchers: Watchers;
  private readonly grid: BoxGrid<Sensor>;
  private readonly sensors = new Map<ActiveNode, Sensor>();
  /** Only for the entities that are inside something. */
  private readonly inside = new Map<Entity, Sensor[]>();
  /** To be looked at in the next check: entities, and everything with a tag. */
  private readonly changed = new Set<Entity>();
  private readonly changedTags = new Set<string>();
  private readonly exits: Crossing[] = [];
  private readonly passes: Crossing[] = [];
  /** The next to fire is last. */
  private readonly enters: Crossing[] = [];
  private readonly box = new Float64Array(6);
  private readonly upcoming = new TaskQueue<NextCrossing>();
  private readonly upcomingOf = new Map<Entity, NextCrossing>();

  /** Exits come before all else in a pass. Enters come in their nodes' turns. */
  private readonly exitCheck: Check = { heapIndex: NONE, node: NONE, check: () => this.fireExits() };
  private readonly enterCheck = { heapIndex: NONE, node: NONE, check: () => this.fireEnters() };
  private readonly alarm: Task = {
    heapIndex: NONE,
    due: NONE,
    instant: false,
    priority: Number.MAX_VALUE,
    place: NONE,
    runNow: () => this.crossEdges(),
  };

  constructor(private readonly engine: Engine) {
    this.watchers = engine.service(WATCHERS);
    this.grid = gridFor(engine.tables.zones);
    engine.world.followers.push(this);
    engine.listen(POSITION, { notify: (entity) => engine.world.isShowingMoves || this.note(entity!) }, true);
  }

  /** From a Zone node's `start`, which may come again after an edit. */
  switchOn(node: ActiveNode, instance = node.instance): void {
    this.switchOff(node);
    const sensor = new Sensor(node, instance, volumeOf(this.engine.tables.zones[node.linked as number]!));
    this.sensors.set(node, sensor);
    this.grid.add(sensor);
    this.changedTags.add(sensor.tag);
    for (const entity of occupantsOf(node, instance)) {
      this.record(sensor, entity, true);
      this.changed.add(entity);
    }
    this.watchers.schedule(this.exitCheck);
  }

  /** Those inside stay in the node's memory, for it to fire their exits. */
  switchOff(node: ActiveNode): void {
    const sensor = this.sensors.get(node);
    if (!sensor) return;
    sensor.isOn = false;
    this.sensors.delete(node);
    this.grid.remove(sensor);
    for (const entity of occupantsOf(node, sensor.instance)) this.record(sensor, entity, false);
  }

  /** From a Zone node's step, as it changes its memory. */
  noteCrossed(node: ActiveNode, entity: Entity, isIn: boolean): void {
    const sensor = this.sensors.get(node);
    if (sensor) this.record(sensor, entity, isIn);
  }

  afterRestore({ unopened }: Restorer): void {
    for (const node of this.engine.nodes)
      if (node.type.services?.includes(ZONES) && !unopened.has(node) && node.listening) this.switchOn(node);
  }

  entityChanged(entity: Entity): void {
    const left = this.inside.get(entity)?.filter((sensor) => !sensor.counts(entity)) ?? [];
    for (const sensor of left.sort((a, b) => a.node.index - b.node.index)) this.push(sensor, entity, false);
    this.note(entity);
  }

  beforeMoveIsSeen(entity: Entity): void {
    if (!(entity.unseen & MOVED)) return;
    if (entity.motion) this.note(entity);
    else this.lookAt(entity, 0, (entity.unseen & JUMPED) === 0);
  }

  private note(entity: Entity): false {
    this.changed.add(entity);
    this.watchers.schedule(this.exitCheck);
    return false;
  }

  /** Notes the crossings of an entity that is standing at `place[at]`. If it `travelled`, it came from where it was seen. */
  private lookAt(entity: Entity, at: number, travelled: boolean): void {
    const { place } = entity;
    const { box, grid } = this;
    const half = halfSizeOf(this.engine, entity);
    const from = travelled ? SEEN : at;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(place[at + axis]!, place[from + axis]!) - half[axis]!;
      box[3 + axis] = Math.max(place[at + axis]!, place[from + axis]!) + half[axis]!;
    }
    const count = grid.find(box);
    const inside = this.inside.get(entity);
    for (let i = 0; inside && i < inside.length; i++) {
      const sensor = inside[i]!;
      if (!sensor.counts(entity) || !sensor.volume.overlaps(place[at]!, place[at + 1]!, place[at + 2]!, half))
        this.add(this.exits, { sensor, entity });
    }
    for (let i = 0; i < count; i++) {
      const sensor = grid.found[i]!;
      if (inside?.includes(sensor) || !sensor.counts(entity)) continue;
      if (sensor.volume.overlaps(place[at]!, place[at + 1]!, place[at + 2]!, half))
        this.add(this.enters, { sensor, entity });
      else if (travelled) this.notePass(sensor, entity, half);
    }
  }

  private notePass(sensor: Sensor, entity: Entity, half: Vec3): void {
    const { place } = entity;
    const [span] = spansAlong(sensor.volume, place.slice(SEEN) as unknown as Vec3, place as unknown as Vec3, half);
    if (span) this.add(this.passes, { sensor, entity, part: span[0] });
  }

  /** The same for one on a timed move, whose next crossing is then booked. */
  private lookAlong(entity: Entity): void {
    const { box, engine } = this;
    const { now } = engine.scheduler;
    const { from, to } = entity.motion!.data;
    const half = halfSizeOf(engine, entity);
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(from[axis]!, to[axis]!) - half[axis]!;
      box[3 + axis] = Math.max(from[axis]!, to[axis]!) + half[axis]!;
    }
    const inside = this.inside.get(entity) ?? [];
    let next = Infinity;
    for (const sensor of new Set([...inside, ...this.near(box)])) {
      const isIn = this.isIn(sensor, entity);
      if (isIn !== inside.includes(sensor)) this.add(isIn ? this.enters : this.exits, { sensor, entity });
      for (const time of sensor.counts(entity) ? this.timesInside(sensor, entity).flat() : [])
        if (time > now) next = Math.min(next, time);
    }
    if (next === Infinity) return;
    const upcoming = { heapIndex: NONE, entity };
    this.upcomingOf.set(entity, upcoming);
    this.upcoming.add(upcoming, next, 0, entity.serial);
  }

  private near(box: Float64Array): Sensor[] {
    const count = this.grid.find(box);
    return this.grid.found.slice(0, count);
  }

  /** From when until when an entity on a timed move is inside. Even the thinnest zone holds it for a microsecond. */
  private timesInside({ volume }: Sensor, entity: Entity): [enter: number, exit: number][] {
    const { data, began, due } = entity.motion!;
    const timeOf = (part: number): number => began + Math.ceil(part * (due - began) - 1e-6);
    return spansAlong(volume, data.from, data.to, halfSizeOf(this.engine, entity)).map(([enter, exit]) => [
      timeOf(enter),
      exit === 1 ? Infinity : Math.max(timeOf(exit), enter === 0 ? began : timeOf(enter) + 1),
    ]);
  }

  private isIn(sensor: Sensor, entity: Entity): boolean {
    const { engine } = this;
    const { now } = engine.scheduler;
    const { place } = entity;
    if (!sensor.counts(entity)) return false;
    if (entity.motion) return this.timesInside(sensor, entity).some(([enter, exit]) => enter <= now && now < exit);
    return sensor.volume.overlaps(place[SEEN]!, place[SEEN + 1]!, place[SEEN + 2]!, halfSizeOf(engine, entity));
  }

  private add(list: Crossing[], crossing: Crossing): void {
    list.push(crossing);
    this.watchers.schedule(this.exitCheck);
  }

  private crossEdges(): void {
    const { upcoming, engine } = this;
    while (upcoming.tasks.length > 0 && upcoming.firstTime <= engine.scheduler.now) {
      this.note(upcoming.tasks[0]!.entity);
      upcoming.remove(upcoming.tasks[0]!);
    }
    engine.runItem(undefined, EMPTY_SIGNAL);
  }

  private lookAtChanged(): void {
    const { engine, changed, upcoming, upcomingOf } = this;
    const { world, scheduler } = engine;
    for (const tag of this.changedTags)
      for (const entity of tag === "" ? world.entities.values() : world.members(tag)) changed.add(entity);
    this.changedTags.clear();
    for (const entity of changed) {
      const booked = upcomingOf.get(entity);
      if (booked && upcomingOf.delete(entity) && booked.heapIndex !== NONE) upcoming.remove(booked);
      if (entity.motion) this.lookAlong(entity);
      else this.lookAt(entity, SEEN, false);
    }
    changed.clear();
    if (upcoming.tasks.length > 0) scheduler.bookAt(this.alarm, upcoming.firstTime);
    else scheduler.cancel(this.alarm);
  }

  private fireExits(): void {
    this.lookAtChanged();
    for (const crossing of this.exits.splice(0).sort(inOrder)) this.fireIfSo(crossing, false);
    for (const { sensor, entity } of this.passes.splice(0).sort(inOrder)) {
      if (!sensor.counts(entity) || this.inside.get(entity)?.includes(sensor)) continue;
      this.fire(sensor, entity, true);
      this.fireIfSo({ sensor, entity }, false);
    }
    this.enters.sort((a, b) => inOrder(b, a));
    this.scheduleEnters();
  }

  private scheduleEnters(): void {
    const { enterCheck, enters } = this;
    if (enters.length === 0 || enterCheck.heapIndex !== NONE) return;
    enterCheck.node = enters[enters.length - 1]!.sensor.node.index;
    this.watchers.schedule(enterCheck);
  }

  private fireEnters(): void {
    const { enters, enterCheck } = this;
    while (enters[enters.length - 1]?.sensor.node.index === enterCheck.node) this.fireIfSo(enters.pop()!, true);
    this.scheduleEnters();
  }

  /** An earlier chain may have changed things since the crossing was noted. */
  private fireIfSo({ sensor, entity }: Crossing, isIn: boolean): void {
    if (this.engine.dropped) this.note(entity);
    else if (sensor.isOn && this.isIn(sensor, entity) === isIn) this.fire(sensor, entity, isIn);
  }

  private fire(sensor: Sensor, entity: Entity, isIn: boolean): void {
    this.push(sensor, entity, isIn);
    this.watchers.runChain();
  }

  private push({ node }: Sensor, entity: Entity, isIn: boolean): void {
    node.pushStep("crossed", signalFor(entity), null, null, isIn);
  }

  private record(sensor: Sensor, entity: Entity, isIn: boolean): void {
    const others = this.inside.get(entity)?.filter((other) => other !== sensor) ?? [];
    if (isIn) others.push(sensor);
    if (others.length > 0) this.inside.set(entity, others);
    else this.inside.delete(entity);
  }
}

function occupantsOf(node: ActiveNode, instance: Instance): Iterable<Entity> {
  return (node.slotAt(null, instance)?.memory as Set<Entity> | undefined) ?? [];
}

/** Cells about as wide as a middling zone, across the two axes that the zones are most spread along. */
function gridFor(zones: readonly ZoneRow[]): BoxGrid<Sensor> {
  const volumes = zones.map(volumeOf);
  const spread = (axis: 1 | 2): number =>
    volumes.reduce((most, { min }) => Math.max(most, min[axis]), -Infinity) -
    volumes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity);
  const across = spread(2) > spread(1) && Number.isFinite(spread(2)) ? 2 : 1;
  const widths = volumes
    .map(({ min, max }) => Math.max(max[0] - min[0], max[across] - min[across]))
    .sort((a, b) => a - b);
  return new BoxGrid(2 * (widths[widths.length >> 1] || 32), across);
}

export const ZONES: ServiceType<Zones> = { name: "zones", create: (engine) => new Zones(engine) };
