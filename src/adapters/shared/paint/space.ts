import type { Vec3 } from "../../../runtime/values/types.ts";
import type { Vector } from "./vector.ts";

/** What effects need to know of a game. Every position is in the game's own coordinates. */
export interface WorldOptions {
  /** How tall a player is, which sets the scale of every effect. The default is 72, or in 2D, 32. */
  readonly playerHeight?: number;
  /** Where an entity is now, for effects that follow one. */
  readonly positionOf?: (entity: string) => Vec3 | undefined;
  /** The tip of an entity's weapon. The default is its position. */
  readonly muzzleOf?: (entity: string) => Vec3 | undefined;
  /**
   * The height of the ground under a point, for things that bounce. The default is 0. In a side view it is the ground's
   * y, and by default half a player below the point.
   */
  readonly groundUnder?: (point: Vec3) => number;
}

/** How a 2D game is seen. Either way y is down the screen, and z is height. */
export type FlatView = "top" | "side";

const AXES = {
  z: ([x, y, z]) => [x, y, z],
  y: ([x, y, z]) => [x, -z, y],
  top: ([x, y, z]) => [x, -y, z],
  side: ([x, y, z]) => [x, 0, z - y],
} satisfies Record<string, (vector: Vec3) => Vec3>;

interface Placed {
  readonly position: Vec3;
  readonly entity?: string | null;
  readonly follow?: boolean;
  readonly offset?: Vec3;
}

/** Brings a game's coordinates into the space that effects are drawn in, where Z is up and a player is 72 tall. */
export class Space<Made extends Vector = Vector> {
  /** The length of one of our units in the game's. */
  readonly scale: number;

  /** `axes` is the one that points up in a 3D game, or how a 2D one is seen. `Made` is an engine's own class of vector. */
  constructor(
    private readonly world: WorldOptions,
    readonly axes: "y" | "z" | FlatView,
    private readonly Made: new (x: number, y: number, z: number) => Made,
  ) {
    this.scale = (world.playerHeight ?? (axes === "y" || axes === "z" ? 72 : 32)) / 72;
  }

  /** A position, an offset or a velocity. */
  point(vector: Vec3): Made {
    return new this.Made(...AXES[this.axes](vector)).multiplyScalar(1 / this.scale);
  }

  /** Where an effect is now. One whose entity has gone is where it was played. */
  place({ position, entity, follow, offset }: Placed): Made {
    const carrier = follow ? this.entity(entity) : undefined;
    return carrier?.add(this.point(offset ?? [0, 0, 0])) ?? this.point(position);
  }

  entity(id: string | null | undefined): Made | undefined {
    const position = id ? this.world.positionOf?.(id) : undefined;
    return position && this.point(position);
  }

  muzzle(id: string | null): Made | undefined {
    const position = id ? this.world.muzzleOf?.(id) : undefined;
    return position && this.point(position);
  }

  groundUnder(point: Vec3): number {
    const ground = this.world.groundUnder?.(point);
    if (this.axes !== "side") return (ground ?? 0) / this.scale;
    return ground === undefined ? this.point(point).z - 36 : -ground / this.scale;
  }
}
