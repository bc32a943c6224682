import { Matrix4, Vector3 } from "three";
import { Space as AnySpace, type WorldOptions as AnyWorldOptions } from "../shared/paint/space.ts";

export interface WorldOptions extends AnyWorldOptions {
  /** The axis that points up. The default is "z". */
  readonly up?: "y" | "z";
}

/** The space of effects, with three.js's vectors, and the matrices to and from the game's. */
export class Space extends AnySpace<Vector3> {
  readonly fromGame = new Matrix4().makeBasis(this.point([1, 0, 0]), this.point([0, 1, 0]), this.point([0, 0, 1]));
  readonly toGame = this.fromGame.clone().invert();

  constructor(world: WorldOptions) {
    super(world, world.up ?? "z", Vector3);
  }
}
