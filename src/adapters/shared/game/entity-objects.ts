import type { Runtime } from "../../../runtime/engine/runtime.ts";
import type { Entity } from "../../../runtime/values/entity.ts";
import { PLAYER } from "../../../runtime/world/body.ts";
import { directionOf } from "../flat/level-art.ts";
import type { FlatEngine, FlatObject } from "./images.ts";

/** Makes the game's own object for each entity with a tag. */
export type ObjectMakers<Made extends FlatObject = FlatObject> = Readonly<Record<string, (id: string) => Made>>;

const DEGREE = Math.PI / 180;
/** In pixels. Whatever goes further in one tick has jumped, and not walked. */
const LONGEST_STEP = 32;

/** An entity and its object. */
export interface Pair {
  readonly object: FlatObject;
  /** Tells the entity from another that has had its id. */
  readonly serial: number;
  /** The object is an image that shows the level's art. */
  readonly isDrawn: boolean;
  /** Where both were when they last agreed. */
  x: number;
  y: number;
  yaw: number;
  /** The object's own value then, which an engine may have rounded or wrapped. */
  rotation: number;
  isMoving: boolean;
  direction: string;
}

/** Keeps a game's objects and a runtime's entities in step, both ways. If both have moved, the entity wins. */
export class EntityObjects {
  readonly pairs = new Map<string, Pair>();

  constructor(
    private readonly runtime: Runtime,
    private readonly engine: FlatEngine,
    private readonly makers: ObjectMakers,
    private readonly canDraw: (entity: Entity) => boolean,
  ) {}

  /** An entity's object, which is made now if it is new. */
  objectOf(id: string): FlatObject | undefined {
    const entity = this.runtime.engine.world.entities.get(id);
    if (this.pairs.get(id)?.serial !== entity?.serial) this.drop(id);
    return entity && (this.pairs.get(id) ?? this.make(entity))?.object;
  }

  /** Makes an object the entity's, and puts it where that is. */
  attach(entity: Entity, object: FlatObject, isDrawn = false): Pair {
    if (this.pairs.get(entity.id)?.object !== object) this.drop(entity.id);
    const unplaced = { x: NaN, y: NaN, yaw: NaN, rotation: object.rotation };
    const pair = { object, serial: entity.serial, isDrawn, ...unplaced, isMoving: false, direction: "down" };
    this.pairs.set(entity.id, pair);
    this.follow(entity, pair);
    return pair;
  }

  /** Tells the runtime what the game has done to its objects. */
  push(): void {
    const { runtime } = this;
    for (const [id, pair] of this.pairs) {
      const { world } = runtime.engine;
      const { object, serial } = pair;
      const entity = world.entities.get(id);
      if (entity?.serial !== serial) continue;
      if (this.engine.isDestroyed(object)) {
        this.pairs.delete(id);
        runtime.remove(id);
        continue;
      }
      const [[x, y, z], [pitch, yaw, roll]] = [world.positionOf(entity), world.anglesOf(entity)];
      if (x === pair.x && y === pair.y && (object.x !== x || object.y !== y)) runtime.move(id, [object.x, object.y, z]);
      if (yaw === pair.yaw && object.rotation !== pair.rotation)
        runtime.set("angles", [pitch, object.rotation / DEGREE, roll], id);
    }
  }

  /** Makes, moves and destroys objects to match the entities. */
  pull(): void {
    this.dropStale();
    for (const entity of this.runtime.engine.world.entities.values()) {
      const pair = this.pairs.get(entity.id);
      if (pair) this.follow(entity, pair);
      else this.make(entity);
    }
  }

  /** Destroys the objects whose entities have gone. */
  dropStale(): void {
    const { entities } = this.runtime.engine.world;
    for (const [id, { serial }] of this.pairs) if (entities.get(id)?.serial !== serial) this.drop(id);
  }

  dispose(): void {
    for (const id of this.pairs.keys()) this.drop(id);
  }

  private make(entity: Entity): Pair | undefined {
    const tag = entity.tags.find((each) => Object.hasOwn(this.makers, each));
    if (tag !== undefined) return this.attach(entity, this.makers[tag]!(entity.id));
    return this.canDraw(entity) ? this.attach(entity, this.engine.createImage(), true) : undefined;
  }

  private follow(entity: Entity, pair: Pair): void {
    const { world } = this.runtime.engine;
    const { object } = pair;
    const [[x, y], [, yaw]] = [world.positionOf(entity), world.anglesOf(entity)];
    const step = Math.hypot(x - pair.x, y - pair.y);
    pair.isMoving = step > 0 && step <= LONGEST_STEP;
    if (yaw !== pair.yaw && !Number.isNaN(pair.yaw)) pair.direction = directionOf(yaw * DEGREE);
    if (pair.isMoving) pair.direction = directionOf(Math.atan2(y - pair.y, x - pair.x));
    // A player's yaw is the way that they face, which their picture shows without being turned.
    if (yaw !== pair.yaw && !entity.tags.includes(PLAYER)) object.rotation = yaw * DEGREE;
    if (step !== 0 && (object.x !== x || object.y !== y)) {
      Object.assign(object, { x, y });
      this.engine.moved?.(object);
    }
    Object.assign(pair, { x, y, yaw, rotation: object.rotation });
  }

  private drop(id: string): void {
    const object = this.pairs.get(id)?.object;
    this.pairs.delete(id);
    if (object && !this.engine.isDestroyed(object)) object.destroy();
  }
}
