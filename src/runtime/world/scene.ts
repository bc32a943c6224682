import type { Engine } from "../engine/engine.ts";
import { sharedList, type Tables } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { DUCKING, HULLS, isDucking, PLAYER } from "./body.ts";
import { onRosterChange } from "./changes.ts";
import type { Hull, Trace, TraceOptions, WorldOptions } from "./game-world.ts";
import { enters, overlaps, type Solid, sooner, traceTo } from "./geometry.ts";
import { FLAT_DEPTH, halfIn, type Space, spaceOf, Z_UP } from "./space.ts";
import { WallIndex } from "./wall-index.ts";

const DEFAULT_MATERIAL = "concrete";
/** How far from a wall's corner sound goes round it. */
const CLEARANCE = 4;

/** The box of a prop, or of every entity of a kind. It is centred on the entity's position. */
interface Body {
  size?: Vec3;
  solid?: boolean;
  material?: string;
}

/** The parts of a file's scene that a running game reads. */
export interface Scene {
  floor?: string;
  ground?: number;
  view?: "top" | "side";
  walls?: readonly { min: Vec3; max: Vec3; material?: string }[];
  spawns?: readonly { position: Vec3; angles?: Vec3 }[];
  props?: readonly (Body & { id: string })[];
  kinds?: readonly (Body & { tag: string })[];
}

/** The scene is in the client side's tables, which both sides have. A level's adds to the game's. */
export function sceneOf(clientTables: Tables, level?: string | null): Scene {
  const [game = {}] = sharedList<Scene>(clientTables, "scene");
  const [, own] = sharedList<[string, Scene]>(clientTables, "levelScenes").find(([name]) => name === level) ?? [];
  if (!own) return game;
  const [walls, props, kinds] = (["walls", "props", "kinds"] as const).map((key) => [
    ...(game[key] ?? []),
    ...(own[key] ?? []),
  ]);
  return { ...game, ...own, walls, props, kinds } as Scene;
}

/** Whether anything but the ground can be in the way of a sound. Players never are. */
export function hasObstacles({ walls = [], props = [], kinds = [] }: Scene): boolean {
  const bodies: Body[] = [...props, ...kinds.filter(({ tag }) => tag !== PLAYER)];
  return walls.length > 0 || bodies.some(({ size, solid = true }) => size && solid);
}

/** What gives an entity its size and look: its own prop if that has a size, else the first kind among its tags. */
export function bodyOf<Prop extends Body & { id: string }, Kind extends Body & { tag: string }>(
  { props, kinds }: { props?: readonly Prop[]; kinds?: readonly Kind[] },
  { id, tags }: { id: string; tags: readonly string[] },
): Prop | Kind | undefined {
  const prop = props?.find((each) => each.id === id);
  return prop?.size ? prop : (kinds?.find(({ tag }) => tags.includes(tag)) ?? prop);
}

/** Half the box of a standing player who has no size of their own. */
export function playerHalfIn({ kinds }: Pick<Scene, "kinds">, space = Z_UP): Vec3 {
  const size = kinds?.find(({ tag }) => tag === PLAYER)?.size;
  return size ? [size[0] / 2, size[1] / 2, space.isFlat ? FLAT_DEPTH : size[2] / 2] : halfIn(space, HULLS.standing);
}

/** The box of a solid prop or a player. It is moved to its entity's place before each use. */
interface EntitySolid extends Solid {
  readonly min: [number, number, number];
  readonly max: [number, number, number];
  readonly owner: Entity;
  readonly half: Vec3;
}

/** The file's walls and ground, with the props and players where one side believes them to be. */
export class SceneWorld {
  readonly scene: Scene;
  readonly space: Space;
  /** The boxes that a trace can sweep, as half their sizes. */
  readonly hulls: Readonly<Record<Hull, Vec3>>;
  private readonly walls: WallIndex;
  /** A 2D scene has none. */
  private readonly ground: Solid | undefined;
  private readonly sizedProps: ReadonlyMap<string, Body>;
  /** Undefined once an entity has been added, removed or tagged, until they are next needed. */
  private entitySolids: { props: EntitySolid[]; players: EntitySolid[] } | undefined;
  /** Used again for each corner that a sound may go round. */
  private readonly corner: [number, number, number] = [0, 0, 0];

  constructor(
    private readonly engine: Engine,
    readonly level: string | null | undefined,
  ) {
    this.scene = sceneOf(engine.whole.client.tables, level);
    const { floor = DEFAULT_MATERIAL, ground = 0, walls = [], props = [] } = this.scene;
    const space = (this.space = spaceOf(engine));
    const hulls = Object.entries(HULLS).map(([hull, half]) => [hull, halfIn(space, half)]);
    this.hulls = Object.fromEntries(hulls) as Record<Hull, Vec3>;
    this.walls = indexOf(walls);
    const max: [number, number, number] = [Infinity, Infinity, Infinity];
    max[space.up] = ground;
    if (!space.isFlat) this.ground = { min: [-Infinity, -Infinity, -Infinity], max, material: floor, entity: null };
    this.sizedProps = new Map(props.filter(({ size }) => size).map((prop) => [prop.id, prop]));
  }

  rosterChanged(): void {
    this.entitySolids = undefined;
  }

  /** Everything that can be hit, but for one entity. The boxes of entities are good until the next question. */
  solids(ignore?: string | null): Solid[] {
    const entities = [...this.placed("props"), ...this.placed("players")].filter(({ entity }) => entity !== ignore);
    return [...this.walls.walls, ...(this.ground ? [this.ground] : []), ...entities];
  }

  trace(start: Vec3, end: Vec3, { hull = "point", ignore }: TraceOptions = {}): Trace {
    const half = this.hulls[hull];
    let first = this.walls.firstHit(start, end, half);
    if (this.ground) first = sooner(first, this.ground, start, end, half);
    for (const prop of this.placed("props")) if (prop.entity !== ignore) first = sooner(first, prop, start, end, half);
    for (const player of this.placed("players"))
      if (player.entity !== ignore) first = sooner(first, player, start, end, half);
    return traceTo(first, start, end, half);
  }

  /** Players hide nothing, and nor does a prop that either end is inside. */
  lineOfSight(from: Vec3, to: Vec3): boolean {
    return this.isClear(from, to, this.placed("props"), from, to);
  }

  /** Two hops of sight, as in Half-Life: sound goes round one corner, but not through a wall. */
  inEarshot(source: Vec3, ear: Vec3): boolean {
    const props = this.placed("props");
    if (this.isClear(source, ear, props, source, ear)) return true;
    for (const wall of this.walls.nearbyOrder) if (this.goesRound(wall, props, source, ear)) return true;
    for (const prop of props)
      if (!this.holdsEither(prop, source, ear) && this.goesRound(prop, props, source, ear)) return true;
    return false;
  }

  /** Half the size of an entity's box. Zero if it has none, but a player then has Half-Life's. Ducking halves a player's height. */
  halfSize(entity: Entity, ducking = isDucking(entity)): Vec3 {
    const { hulls, space } = this;
    const { id, tags } = entity;
    const isPlayer = tags.includes(PLAYER);
    const size =
      entity.size ?? this.bodyOf(isPlayer ? { id, tags: tags.filter((tag) => tag !== DUCKING) } : entity)?.size;
    const half = size?.map((length) => length / 2) ?? [...(isPlayer ? hulls.standing : HULLS.point)];
    if (isPlayer && space.isFlat && !size) half[2] = 0;
    else if (isPlayer && ducking && !space.isFlat) half[space.up]! /= 2;
    return half as unknown as Vec3;
  }

  /** Whether a point just off one of a solid's four corners, at the ear's height, sees both ends. */
  private goesRound({ min, max }: Solid, props: readonly Solid[], source: Vec3, ear: Vec3): boolean {
    const { corner } = this;
    const { up, units } = this.space;
    const across = 3 - up;
    const clearance = CLEARANCE / units;
    corner[up] = ear[up];
    for (let i = 0; i < 4; i++) {
      corner[0] = i & 1 ? max[0] + clearance : min[0] - clearance;
      corner[across] = i & 2 ? max[across]! + clearance : min[across]! - clearance;
      if (this.isClear(source, corner, props, source, ear) && this.isClear(ear, corner, props, source, ear))
        return true;
    }
    return false;
  }

  /** Props that hold `one` or `other` do not count. */
  private isClear(from: Vec3, to: Vec3, props: readonly Solid[], one: Vec3, other: Vec3): boolean {
    const { point } = this.hulls;
    if (this.walls.blocks(from, to, point) || (this.ground && enters(this.ground, from, to, point))) return false;
    for (const prop of props) if (enters(prop, from, to, point) && !this.holdsEither(prop, one, other)) return false;
    return true;
  }

  private holdsEither(solid: Solid, one: Vec3, other: Vec3): boolean {
    return overlaps(solid, one, this.hulls.point) || overlaps(solid, other, this.hulls.point);
  }

  private bodyOf(entity: Pick<Entity, "id" | "tags">): Body | undefined {
    return this.sizedProps.get(entity.id) ?? bodyOf({ kinds: this.scene.kinds }, entity);
  }

  private placed(which: "props" | "players"): readonly EntitySolid[] {
    const solids = (this.entitySolids ??= this.findEntitySolids())[which];
    for (const { min, max, owner, half } of solids) {
      const position = this.engine.world.positionOf(owner);
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = position[axis]! - half[axis]!;
        max[axis] = position[axis]! + half[axis]!;
      }
    }
    return solids;
  }

  private findEntitySolids(): { props: EntitySolid[]; players: EntitySolid[] } {
    const { world } = this.engine;
    const solidOf = (owner: Entity, material: string): EntitySolid => {
      return { min: [0, 0, 0], max: [0, 0, 0], material, entity: owner.id, owner, half: this.halfSize(owner) };
    };
    const entities = new Set(Array.from(this.sizedProps.keys(), (id) => world.entities.get(id)));
    for (const { tag } of this.scene.kinds ?? []) for (const entity of world.tagged(tag)) entities.add(entity);
    const props = [...entities].flatMap((entity) => {
      if (!entity || entity.tags.includes(PLAYER)) return [];
      const { size, solid = true, material = DEFAULT_MATERIAL } = this.bodyOf(entity)!;
      return size && solid ? [solidOf(entity, material)] : [];
    });
    return { props, players: world.tagged(PLAYER).map((player) => solidOf(player, "flesh")) };
  }
}

const indices = /* @__PURE__ */ new WeakMap<object, WallIndex>();

/** Every runtime and client of a program shares one index. */
function indexOf(walls: NonNullable<Scene["walls"]>): WallIndex {
  if (!indices.has(walls)) {
    const solids = walls.map(({ min, max, material = DEFAULT_MATERIAL }) => ({ min, max, material, entity: null }));
    indices.set(walls, new WallIndex(solids));
  }
  return indices.get(walls)!;
}

const worlds = /* @__PURE__ */ new WeakMap<Engine, SceneWorld>();

export function sceneWorld(engine: Engine): SceneWorld {
  let world = worlds.get(engine);
  const level = engine.levels?.name ?? (engine.options as WorldOptions).serverLevel?.();
  if (!world) onRosterChange(engine, () => worlds.get(engine)!.rosterChanged());
  if (!world || world.level !== level) worlds.set(engine, (world = new SceneWorld(engine, level)));
  return world;
}
