import type { ActiveNode } from "../engine/active-node.ts";
import type { Engine } from "../engine/engine.ts";
import type { Service, ServiceType } from "../engine/options.ts";
import { NONE, POSITION, type ZoneRow } from "../engine/program.ts";
import { Slot } from "../engine/run.ts";
import type { Task } from "../engine/scheduler.ts";
import { EMPTY_SIGNAL, signalFor } from "../engine/signal.ts";
import { TaskQueue } from "../engine/task-queue.ts";
import type { Check } from "../engine/watch-group.ts";
import { WATCHERS, type Watchers } from "../engine/watchers.ts";
import { type EntityFollower, JUMPED, MOVED } from "../engine/world.ts";
import { AT, type Entity, NOTHING, SEEN } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { BodyIndex, type Wanted } from "./body-index.ts";
import { halfSizeOf } from "./body.ts";
import { BoxGrid } from "./box-grid.ts";
import { boxAlong, boxBetween, Sensor } from "./sensor.ts";
import { volumeOf } from "./volumes.ts";

/** An entity may have come into a sensor or gone out of it. `part` is how far along its way it passed through. */
interface Crossing {
  readonly sensor: Sensor;
  readonly entity: Entity;
  readonly part?: number;
}

function sensorsRound(entity: Entity): readonly Sensor[] {
  return entity.sensors as readonly Sensor[];
}

function sensorsOn(entity: Entity): readonly Sensor[] {
  return entity.bodySensors as readonly Sensor[];
}

function bySensor({ slot: a }: Sensor, { slot: b }: Sensor): number {
  return a.node.index - b.node.index || a.instance.serial - b.instance.serial;
}

function inOrder(a: Crossing, b: Crossing): number {
  return (a.part ?? 0) - (b.part ?? 0) || bySensor(a.sensor, b.sensor) || a.entity.serial - b.entity.serial;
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
  private readonly bodies: BodyIndex;
  private readonly sensors = new Map<Slot, Sensor>();
  /** How many of them count each tag. */
  private readonly sensorCounts = new Map<string, number>();
  /** The sensors of bodies that must be fitted again. */
  private readonly unfitted = new Set<Sensor>();
  /** Those that the game has just moved. */
  private readonly swept: Wanted = new Map();
  /** To be looked at in the next check: these entities, and those near these sensors. */
  private readonly changed = new Set<Entity>();
  private readonly fitted: Wanted = new Map();
  private readonly exits: Crossing[] = [];
  private readonly passes: Crossing[] = [];
  /** The next to fire is last. */
  private readonly enters: Crossing[] = [];
  private readonly box = [0.5, 0, 0, 0, 0, 0];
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
    this.bodies = new BodyIndex(engine, this.grid);
    engine.world.followers.push(this);
    engine.listen(POSITION, { notify: (entity) => engine.world.isShowingMoves || this.noteMoved(entity!) }, true);
  }

  /** From a Zone node's `start`, which may come again after an edit. */
  switchOn(node: ActiveNode, instance = node.instance): void {
    const slot = node.slotFor(null, instance);
    slot.memory ??= new Set();
    this.switchOff(slot);
    const sensor = new Sensor(slot);
    this.sensors.set(slot, sensor);
    if (sensor.owner) sensor.owner.bodySensors = [...sensorsOn(sensor.owner), sensor];
    this.grid.add(sensor);
    this.countSensor(sensor, 1);
    this.bodies.want(sensor, this.fitted);
    for (const entity of sensor.occupants) {
      this.record(sensor, entity, true);
      this.changed.add(entity);
    }
    this.watchers.schedule(this.exitCheck);
  }

  /** Those inside stay in the node's memory, for it to fire their exits. */
  switchOff(slot: Slot): void {
    const sensor = this.sensors.get(slot);
    if (!sensor) return;
    sensor.isOn = false;
    this.sensors.delete(slot);
    this.countSensor(sensor, -1);
    this.unfitted.delete(sensor);
    if (sensor.owner) sensor.owner.bodySensors = sensorsOn(sensor.owner).filter((other) => other !== sensor);
    this.grid.remove(sensor);
    for (const entity of sensor.occupants) this.record(sensor, entity, false);
  }

  /** From a Zone node's step, as it changes its memory. */
  noteCrossed(slot: Slot, entity: Entity, isIn: boolean): void {
    const sensor = this.sensors.get(slot);
    if (sensor) this.record(sensor, entity, isIn);
  }

  afterRestore(): void {
    const { engine } = this;
    for (const node of engine.nodes.filter(({ type }) => type.services?.includes(ZONES))) {
      for (const instance of node.template.instances()) {
        const isOn = engine.isOpen(node.row.state, instance) && !engine.levels?.isAway(node, instance);
        if (isOn && !instance.unopened?.has(node)) this.switchOn(node, instance);
      }
    }
  }

  entityChanged(entity: Entity): void {
    const left = sensorsRound(entity).filter((sensor) => !sensor.counts(entity));
    for (const sensor of left.sort(bySensor)) this.push(sensor, entity, false);
    this.noteMoved(entity);
  }

  beforeMovesAreSeen(entities: readonly Entity[], count: number): void {
    for (let i = 0; this.engine.behaviours && i < count; i++)
      if (entities[i]!.copy && entities[i]!.unseen & MOVED) this.sweep(entities[i]!);
    const countsAll = this.sensorCounts.has("");
    for (let i = 0; i < count; i++) {
      const entity = entities[i]!;
      if (entity.unseen & MOVED && (countsAll || this.isCounted(entity))) this.lookAt(entity);
    }
    if (this.swept.size > 0) this.lookNearSwept();
    this.bodies.noteAllChanged(entities, count);
  }

  private countSensor({ tag }: Sensor, change: number): void {
    const count = (this.sensorCounts.get(tag) ?? 0) + change;
    if (count > 0) this.sensorCounts.set(tag, count);
    else this.sensorCounts.delete(tag);
  }

  private isCounted({ tags }: Entity): boolean {
    for (let i = 0; i < tags.length; i++) if (this.sensorCounts.has(tags[i]!)) return true;
    return false;
  }

  private lookNearSwept(): void {
    const near = new Set<Entity>();
    this.bodies.gather(this.swept, near);
    for (const entity of near) if (!(entity.unseen & MOVED)) this.lookAt(entity);
  }

  /** Stretches the sensors of an entity that the game has moved along the way that it came. */
  private sweep(owner: Entity): void {
    if (owner.motion) return this.noteOwnerMoved(owner);
    const sensors = sensorsOn(owner);
    if (sensors.length === 0) return;
    boxBetween(owner, halfSizeOf(this.engine, owner), owner.unseen & JUMPED ? AT : SEEN, AT, this.box);
    for (let i = 0; i < sensors.length; i++) {
      this.grid.move(sensors[i]!, this.box);
      this.bodies.want(sensors[i]!, this.swept);
    }
  }

  private noteMoved(entity: Entity): false {
    this.bodies.noteChanged(entity);
    if (entity.copy) this.noteOwnerMoved(entity);
    return this.note(entity);
  }

  private noteOwnerMoved(entity: Entity): void {
    for (const sensor of sensorsOn(entity)) {
      this.unfitted.add(sensor);
      this.watchers.schedule(this.exitCheck);
    }
  }

  private note(entity: Entity): false {
    this.changed.add(entity);
    this.watchers.schedule(this.exitCheck);
    return false;
  }

  /** Notes the crossings of an entity, when the game has just moved it or some sensors. */
  private lookAt(entity: Entity): void {
    const { box, grid, engine } = this;
    const { place } = entity;
    if (entity.motion) {
      this.note(entity);
      if (entity.unseen & MOVED) return;
      engine.world.placeOf(entity);
    }
    const half = halfSizeOf(engine, entity);
    boxBetween(entity, half, entity.unseen & JUMPED ? AT : SEEN, AT, box);
    const count = grid.find(box);
    const inside = sensorsRound(entity);
    for (let i = 0; i < inside.length; i++) {
      const sensor = inside[i]!;
      if (sensor.owner?.motion) this.note(entity);
      else if (!sensor.counts(entity) || !sensor.overlaps(place, AT, half)) this.add(this.exits, { sensor, entity });
    }
    for (let i = 0; i < count; i++) {
      const sensor = grid.found[i]!;
      if (inside.includes(sensor) || !sensor.counts(entity)) continue;
      if (sensor.owner?.motion) this.note(entity);
      else if (sensor.overlaps(place, AT, half)) this.add(this.enters, { sensor, entity });
      else if (((entity.unseen | (sensor.owner?.unseen ?? 0)) & (MOVED | JUMPED)) === MOVED)
        this.notePass(sensor, entity, half);
    }
  }

  private notePass(sensor: Sensor, entity: Entity, half: Vec3): void {
    const part = sensor.partPassed(entity, half);
    if (part !== undefined) this.add(this.passes, { sensor, entity, part });
  }

  /** The same for any other change. If it or a zone near it is on a timed move, its next crossing is then booked. */
  private lookAlong(entity: Entity): void {
    const { box, engine, grid } = this;
    const { now } = engine.scheduler;
    boxAlong(engine, entity, box);
    const count = grid.find(box);
    const inside = sensorsRound(entity);
    let next = Infinity;
    for (const sensor of count + inside.length > 0 ? new Set([...inside, ...grid.found.slice(0, count)]) : []) {
      const isIn = sensor.holds(entity);
      if (isIn !== inside.includes(sensor)) this.add(isIn ? this.enters : this.exits, { sensor, entity });
      for (const time of sensor.counts(entity) && sensor.isMovingPast(entity) ? sensor.timesInside(entity).flat() : [])
        if (time > now) next = Math.min(next, time);
    }
    if (next === Infinity) return;
    const upcoming = { heapIndex: NONE, entity };
    this.upcomingOf.set(entity, upcoming);
    this.upcoming.add(upcoming, next, 0, entity.serial);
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
    const { scheduler } = engine;
    for (const sensor of this.unfitted) {
      this.grid.remove(sensor);
      sensor.fit();
      this.grid.add(sensor);
      this.bodies.want(sensor, this.fitted);
    }
    this.unfitted.clear();
    if (this.fitted.size > 0) this.bodies.gather(this.fitted, changed);
    for (const entity of changed) {
      const booked = upcomingOf.get(entity);
      if (booked && upcomingOf.delete(entity) && booked.heapIndex !== NONE) upcoming.remove(booked);
      this.lookAlong(entity);
    }
    changed.clear();
    if (upcoming.tasks.length > 0) scheduler.bookAt(this.alarm, upcoming.firstTime);
    else scheduler.cancel(this.alarm);
  }

  private fireExits(): void {
    this.lookAtChanged();
    for (const crossing of this.exits.splice(0).sort(inOrder)) this.fireIfSo(crossing, false);
    for (const { sensor, entity } of this.passes.splice(0).sort(inOrder)) {
      if (!sensor.counts(entity) || sensorsRound(entity).includes(sensor)) continue;
      this.fire(sensor, entity, true);
      this.fireIfSo({ sensor, entity }, false);
    }
    this.enters.sort((a, b) => inOrder(b, a));
    this.scheduleEnters();
  }

  private scheduleEnters(): void {
    const { enterCheck, enters } = this;
    if (enters.length === 0 || enterCheck.heapIndex !== NONE) return;
    enterCheck.node = enters[enters.length - 1]!.sensor.slot.node.index;
    this.watchers.schedule(enterCheck);
  }

  private fireEnters(): void {
    const { enters, enterCheck } = this;
    while (enters[enters.length - 1]?.sensor.slot.node.index === enterCheck.node) this.fireIfSo(enters.pop()!, true);
    this.scheduleEnters();
  }

  /** An earlier chain may have changed things since the crossing was noted. */
  private fireIfSo({ sensor, entity }: Crossing, isIn: boolean): void {
    if (this.engine.dropped) this.note(entity);
    else if (sensor.isOn && sensor.holds(entity) === isIn) this.fire(sensor, entity, isIn);
  }

  private fire(sensor: Sensor, entity: Entity, isIn: boolean): void {
    this.push(sensor, entity, isIn);
    this.watchers.runChain();
  }

  private push({ slot }: Sensor, entity: Entity, isIn: boolean): void {
    slot.node.pushStep("crossed", signalFor(entity), null, null, isIn, slot.instance);
  }

  private record(sensor: Sensor, entity: Entity, isIn: boolean): void {
    const others = sensorsRound(entity).filter((other) => other !== sensor);
    if (isIn) others.push(sensor);
    entity.sensors = others.length > 0 ? others : NOTHING;
  }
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
