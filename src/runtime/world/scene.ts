import type { Engine } from "../engine/engine.ts";
import { sharedList, type Tables } from "../engine/program.ts";
import type { Entity } from "../values/entity.ts";
import type { Vec3 } from "../values/types.ts";
import { HULLS, isDucking, PLAYER, playerHull } from "./body.ts";
import type { Trace, TraceOptions } from "./game-world.ts";
import { entry, overlaps, type Solid, sweep } from "./geometry.ts";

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
  walls?: readonly { min: Vec3; max: Vec3; material?: string }[];
  spawns?: readonly { position: Vec3; angles?: Vec3 }[];
  props?: readonly (Body & { id: string })[];
  kinds?: readonly (Body & { tag: string })[];
}

/** The scene is in the client side's tables, which both sides have. */
export function sceneOf(clientTables: Tables): Scene {
  return sharedList<Scene>(clientTables, "scene")[0] ?? {};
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

/** The file's walls and ground, with the props and players where one side believes them to be. */
export class SceneWorld {
  readonly scene: Scene;
  private readonly fixed: readonly Solid[];
  private readonly sizedProps: ReadonlyMap<string, Body>;

  constructor(private readonly engine: Engine) {
    const { floor = DEFAULT_MATERIAL, walls = [], props = [] } = (this.scene = sceneOf(engine.whole.client.tables));
    this.fixed = [
      ...walls.map(({ min, max, material = DEFAULT_MATERIAL }) => ({ min, max, material, entity: null })),
      { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, 0], material: floor, entity: null },
    ];
    this.sizedProps = new Map(props.filter(({ size }) => size).map((prop) => [prop.id, prop]));
  }

  /** Everything that can be hit, but for one entity. */
  solids(ignore?: string | null): Solid[] {
    const players = this.engine.world.tagged(PLAYER).map((player) => this.solidOf(player, "flesh"));
    return [...this.scenery(), ...players].filter(({ entity }) => entity === null || entity !== ignore);
  }

  trace(start: Vec3, end: Vec3, { hull = "point", ignore }: TraceOptions = {}): Trace {
    return sweep(this.solids(ignore), start, end, HULLS[hull]);
  }

  /** Players hide nothing, and nor does a prop that either end is inside. */
  lineOfSight(from: Vec3, to: Vec3): boolean {
    return isClear(this.screens(from, to), from, to);
  }

  /** Two hops of sight, as in Half-Life: sound goes round one corner, but not through a wall. */
  inEarshot(source: Vec3, ear: Vec3): boolean {
    const screens = this.screens(source, ear);
    if (isClear(screens, source, ear)) return true;
    const [nearSource, nearEar] = [nearestFirst(screens, source), nearestFirst(screens, ear)];
    return nearSource.some((screen) =>
      waysRound(screen, ear[2]).some((way) => isClear(nearSource, source, way) && isClear(nearEar, ear, way)),
    );
  }

  /** Half the size of an entity's box. Zero if it has none. */
  halfSize(entity: Entity): Vec3 {
    if (entity.tags.includes(PLAYER)) return playerHull(isDucking(entity));
    const [x, y, z] = this.bodyOf(entity)?.size ?? HULLS.point;
    return [x / 2, y / 2, z / 2];
  }

  private bodyOf(entity: Entity): Body | undefined {
    return this.sizedProps.get(entity.id) ?? bodyOf({ kinds: this.scene.kinds }, entity);
  }

  private scenery(): Solid[] {
    const { world } = this.engine;
    const entities = new Set(Array.from(this.sizedProps.keys(), (id) => world.entities.get(id)));
    for (const { tag } of this.scene.kinds ?? []) for (const entity of world.tagged(tag)) entities.add(entity);
    const solids = [...this.fixed];
    for (const entity of entities) {
      if (!entity || entity.tags.includes(PLAYER)) continue;
      const { size, solid = true, material = DEFAULT_MATERIAL } = this.bodyOf(entity)!;
      if (size && solid) solids.push(this.solidOf(entity, material));
    }
    return solids;
  }

  private screens(from: Vec3, to: Vec3): Solid[] {
    const holdsAnEnd = (solid: Solid): boolean =>
      overlaps(solid, from, HULLS.point) || overlaps(solid, to, HULLS.point);
    return this.scenery().filter((solid) => solid.entity === null || !holdsAnEnd(solid));
  }

  private solidOf(entity: Entity, material: string): Solid {
    const [x, y, z] = this.engine.world.positionOf(entity);
    const [dx, dy, dz] = this.halfSize(entity);
    return { min: [x - dx, y - dy, z - dz], max: [x + dx, y + dy, z + dz], material, entity: entity.id };
  }
}

function isClear(screens: readonly Solid[], from: Vec3, to: Vec3): boolean {
  return screens.every((screen) => entry(screen, from, to, HULLS.point) >= 1);
}

/** What blocks a line from a point is most often close to it, so in this order few solids need testing. */
function nearestFirst(solids: readonly Solid[], [x, y]: Vec3): Solid[] {
  const gap = ({ min, max }: Solid): number => Math.max(min[0] - x, x - max[0], min[1] - y, y - max[1]);
  return [...solids].sort((a, b) => gap(a) - gap(b));
}

/** Points just off a solid's four corners, at a listener's height. The ground has none. */
function waysRound({ min, max }: Solid, z: number): Vec3[] {
  if (min[0] === -Infinity) return [];
  return [min[0] - CLEARANCE, max[0] + CLEARANCE].flatMap((x): Vec3[] => [
    [x, min[1] - CLEARANCE, z],
    [x, max[1] + CLEARANCE, z],
  ]);
}

const worlds = /* @__PURE__ */ new WeakMap<Engine, SceneWorld>();

export function sceneWorld(engine: Engine): SceneWorld {
  let world = worlds.get(engine);
  if (!world) worlds.set(engine, (world = new SceneWorld(engine)));
  return world;
}
