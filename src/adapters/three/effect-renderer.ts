import { type Camera, Group, Matrix4, PointLight } from "three";
import type { Shown } from "../shared/effects/look.ts";
import { paintEffects } from "../shared/effects/looks.ts";
import type { Look } from "./look.ts";
import { Painter } from "./painter.ts";
import { Space, type WorldOptions } from "./space.ts";

export interface EffectRendererOptions extends WorldOptions {
  /** How to draw the game's own effects, by name. A standard name replaces that effect's look. */
  readonly looks?: Readonly<Record<string, Look>>;
  /** How many point lights the brightest effects share. The default is 4. */
  readonly lights?: number;
}

/** Draws effects into a three.js scene, in three draw calls. It remembers nothing from one frame to the next. */
export class EffectRenderer {
  /** Add this to the scene. */
  readonly object = new Group();
  readonly painter = new Painter();
  readonly space: Space;
  private readonly looks: EffectRendererOptions["looks"];
  /** They stay in the scene even when dark, because three.js recompiles every material when their number changes. */
  private readonly lights: PointLight[];
  private readonly cameraMatrix = new Matrix4();

  constructor(options: EffectRendererOptions = {}) {
    this.space = new Space(options);
    this.looks = options.looks;
    this.lights = Array.from({ length: options.lights ?? 4 }, () => new PointLight(0, 0, 0, 0));
    this.object.add(this.painter.object, ...this.lights);
    this.object.applyMatrix4(this.space.toGame);
  }

  /** Shows the effects as they are at a game time, for a camera. */
  draw(shown: readonly Shown[], now: number, camera: Camera): void {
    const { painter: paint, space } = this;
    camera.updateWorldMatrix(true, false);
    paint.frame(this.cameraMatrix.multiplyMatrices(space.fromGame, camera.matrixWorld), () =>
      paintEffects(shown, now, { paint, space }, this.looks),
    );
    const strongest = paint.strongestLights(this.lights.length);
    this.lights.forEach((lamp, i) => {
      const painted = strongest[i];
      lamp.intensity = painted ? 2 : 0;
      if (!painted) return;
      lamp.position.copy(painted.position);
      lamp.color.copy(painted.color);
      lamp.distance = painted.radius * space.scale;
    });
  }

  /** Leaves the scene and frees what it holds on the GPU. */
  dispose(): void {
    this.object.removeFromParent();
    this.painter.dispose();
  }
}
