import type { Engine } from "../engine/engine.ts";
import type { Entity } from "../values/entity.ts";
import { type Boxed, BoxGrid, touch } from "./box-grid.ts";
import { onRosterChange } from "./changes.ts";
import { boxAlong, type Sensor } from "./sensor.ts";

/** Building the grid costs about as much as going through all the entities this many times. */
const SCANS_BEFORE_INDEXING = 32;
/** With a sensor for this many entities, searching for each costs more than taking them all. */
const ENTITIES_PER_SEARCH = 8;

/** Sensors by the tag that they count. Null stands for so many that every entity with the tag is wanted. */
export type Wanted = Map<string, Sensor[] | null>;

interface Body extends Boxed {
  readonly entity: Entity;
}

/**
 * Finds the entities near sensors that have just appeared or moved. It keeps a grid of their bodies only while that pays:
 * after many searches, and until much of the crowd has moved with no search between.
 */
export class BodyIndex {
  private grid: BoxGrid<Body> | undefined;
  private readonly bodies = new Map<Entity, Body>();
  private readonly stale = new Set<Entity>();
  private scanned = 0;
  private readonly box = [0.5, 0, 0, 0, 0, 0];

  constructor(
    private readonly engine: Engine,
    private readonly cells: Pick<BoxGrid<Body>, "cellSize" | "across">,
  ) {
    onRosterChange(engine, (entity) => this.noteChanged(entity));
  }

  /** Call when an entity's place or timed move has changed. */
  noteChanged(entity: Entity): void {
    if (this.grid && this.stale.add(entity).size * 2 > this.bodies.size) this.forget();
  }

  /** The same for the first `count` of a list. */
  noteAllChanged(entities: readonly Entity[], count: number): void {
    if (count * 2 > this.engine.world.entities.size) this.forget();
    for (let i = 0; this.grid && i < count; i++) this.noteChanged(entities[i]!);
  }

  /** Adds a sensor to those that `gather` will be given. */
  want(sensor: Sensor, wanted: Wanted): void {
    const { tag } = sensor;
    const sensors = wanted.get(tag);
    if (sensors === null) return;
    if (((sensors?.length ?? 0) + 1) * ENTITIES_PER_SEARCH >= this.countOf(tag)) wanted.set(tag, null);
    else if (sensors) sensors.push(sensor);
    else wanted.set(tag, [sensor]);
  }

  /** Empties `wanted`. Adds to `found` each entity that one of its sensors counts, and holds or touches, and perhaps others. */
  gather(wanted: Wanted, found: Set<Entity>): void {
    const most = SCANS_BEFORE_INDEXING * this.countOf("");
    for (const [tag, sensors] of wanted) {
      for (const { occupants } of sensors ?? []) for (const entity of occupants) found.add(entity);
      if (!sensors) for (const entity of this.withTag(tag)) found.add(entity);
      else if (!this.grid && (this.scanned += sensors.length * this.countOf(tag)) < most)
        this.scan(sensors, tag, found);
      else for (const sensor of sensors) this.search(sensor, found);
    }
    wanted.clear();
  }

  private countOf(tag: string): number {
    const { world } = this.engine;
    return tag === "" ? world.entities.size : world.count(tag);
  }

  private withTag(tag: string): Iterable<Entity> {
    const { world } = this.engine;
    return tag === "" ? world.entities.values() : world.members(tag);
  }

  private scan(sensors: readonly Sensor[], tag: string, found: Set<Entity>): void {
    const { box, engine } = this;
    for (const entity of this.withTag(tag)) {
      boxAlong(engine, entity, box);
      for (const sensor of sensors) if (touch(box, sensor.box)) found.add(entity);
    }
  }

  private search(sensor: Sensor, found: Set<Entity>): void {
    const grid = this.updatedGrid();
    for (let i = grid.find(sensor.box); i-- > 0;) {
      const { entity } = grid.found[i]!;
      if (sensor.counts(entity)) found.add(entity);
    }
  }

  private updatedGrid(): BoxGrid<Body> {
    const { bodies, engine, stale } = this;
    const changed = this.grid ? stale : engine.world.entities.values();
    const grid = (this.grid ??= new BoxGrid(this.cells.cellSize, this.cells.across));
    for (const entity of changed) {
      const old = bodies.get(entity);
      if (old && bodies.delete(entity)) grid.remove(old);
      if (!entity.exists) continue;
      const body = { entity, foundBy: 0, box: this.box.slice() };
      boxAlong(engine, entity, body.box);
      bodies.set(entity, body);
      grid.add(body);
    }
    if (stale.size > 0) stale.clear();
    return grid;
  }

  private forget(): void {
    this.scanned = 0;
    if (!this.grid) return;
    this.grid = undefined;
    this.bodies.clear();
    this.stale.clear();
  }
}
