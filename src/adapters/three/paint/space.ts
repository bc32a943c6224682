import { Matrix4, Vector3 } from "three";
import type { Vec3 } from "../../../runtime/values/types.ts";

/** What effects need to know of a game. Every position is in the game's own coordinates. */
export interface WorldOptions {
  /** The axis that points up. The default is "z". */
  readonly up?: "y" | "z";
  /** How tall a player is, which sets the scale of every effect. The default is 72. */
  readonly playerHeight?: number;
  /** Where an entity is now, for effects that follow one. */
  readonly positionOf?: (entity: string) => Vec3 | undefined;
  /** The tip of an entity's weapon. The default is its position. */
  readonly muzzleOf?: (entity: string) => Vec3 | undefined;
  /** The height of the ground under a point, for things that bounce. The default is 0. */
  readonly groundUnder?: (point: Vec3) => number;
}

interface Placed {
  readonly position: Vec3;
  readonly entity?: string | null;
  readonly follow?: boolean;
  readonly offset?: Vec3;
}

/** Brings a game's coordinates into the space that effects are drawn in, where Z is up and a player is 72 tall. */
export class Space {
  readonly toGame = new Matrix4();
  readonly fromGame: Matrix4;
  /** The length of one of our units in the game's. */
  readonly scale: number;

  constructor(private readonly world: WorldOptions) {
    this.scale = (world.playerHeight ?? 72) / 72;
    if (world.up === "y") this.toGame.makeRotationX(-Math.PI / 2);
    this.toGame.scale(new Vector3().setScalar(this.scale));
    this.fromGame = this.toGame.clone().invert();
  }

  /** A position, an offset or a velocity. */
  point(vector: Vec3): Vector3 {
    return new Vector3(...vector).applyMatrix4(this.fromGame);
  }

  /** Where an effect is now. One whose entity has gone is where it was played. */
  place({ position, entity, follow, offset }: Placed): Vector3 {
    const carrier = follow ? this.entity(entity) : undefined;
    return carrier?.add(this.point(offset ?? [0, 0, 0])) ?? this.point(position);
  }

  entity(id: string | null | undefined): Vector3 | undefined {
    const position = id ? this.world.positionOf?.(id) : undefined;
    return position && this.point(position);
  }

  muzzle(id: string | null): Vector3 | undefined {
    const position = id ? this.world.muzzleOf?.(id) : undefined;
    return position && this.point(position);
  }

  groundUnder(point: Vec3): number {
    return (this.world.groundUnder?.(point) ?? 0) / this.scale;
  }
}
