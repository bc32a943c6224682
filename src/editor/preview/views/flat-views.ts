import { CanvasMarks } from "../../../adapters/shared/flat/canvas.ts";
import { FlatEffects, FlatSounds, type FlatWorldOptions } from "../../../adapters/shared/flat/flat-effects.ts";
import type { FlatView } from "../../../adapters/shared/paint/space.ts";
import type { Moment } from "../../session/session.ts";
import { artOf } from "../flat/art.ts";
import { paintPlan } from "../flat/paint-plan.ts";
import type { PlanCamera } from "../scene/camera.ts";
import { entitiesAt, entityAt, isMoving, viewerAt } from "../scene/entities.ts";
import type { Highlights } from "../scene/highlights.ts";
import { sceneAt } from "../scene/shown-scene.ts";
import { easeCamera, flatCamera } from "./flat-camera.ts";
import { effectsAt, type ShownEffects } from "./shown-effects.ts";
import { sizeOfTiles } from "./tiles.ts";
import type { Viewport, Views } from "./views.ts";

const OUTSIDE = "#0b0d13";
/** How often animated tiles are looked at, in a second. */
const ANIMATION_RATE = 20;

interface FlatViewport extends Viewport, ShownEffects {
  readonly camera: PlanCamera;
}

/** The views of a 2D game, which need no WebGL. */
export class FlatViews implements Views {
  readonly canDraw = true;
  readonly isSoftware = false;
  readonly isWorking = false;
  readonly sounds: FlatSounds;
  private readonly effects: FlatEffects;
  private readonly marks = new CanvasMarks();
  private readonly context: CanvasRenderingContext2D;
  private moment!: Moment;
  private viewports: readonly FlatViewport[] = [];

  constructor(canvas: HTMLCanvasElement, view: FlatView) {
    const options: FlatWorldOptions = { view, positionOf: (id) => entityAt(this.moment, id)?.position };
    this.context = canvas.getContext("2d", { alpha: false })!;
    this.effects = new FlatEffects(options);
    this.sounds = new FlatSounds(options);
  }

  follow(moment: Moment, viewports: readonly Viewport[]): string {
    const { seconds } = moment;
    this.moment = moment;
    this.viewports = viewports.map(({ player, tile }) => {
      easeCamera(moment, player, tile);
      const [camera, effects] = [flatCamera(moment, player, tile), effectsAt(moment, player)];
      const { x = 0, y = 0 } = effects.shake ? this.effects.shake(effects.shake) : {};
      return { player, tile, ...effects, camera: { ...camera, centre: [camera.centre[0] + x, camera.centre[1] + y] } };
    });
    const isAnimated = artOf(sceneAt(moment))?.isAnimated || entitiesAt(moment).some((each) => isMoving(each, seconds));
    const looks = this.viewports.map(({ camera, fingerprint }) => [camera.centre, camera.zoom, fingerprint]);
    return [isAnimated && Math.floor(seconds * ANIMATION_RATE), looks].join();
  }

  draw(highlights: Highlights, wanted: number): void {
    // Fewer pixels would make the names unreadable.
    const density = Math.max(1, wanted);
    const { context, moment, viewports } = this;
    const { seconds } = moment;
    const [width, height] = sizeOfTiles(viewports.map(({ tile }) => tile)).map((side) => Math.round(side * density));
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.fillStyle = OUTSIDE;
    context.fillRect(0, 0, width!, height!);
    const [shown, entities] = [sceneAt(moment), entitiesAt(moment)];
    for (const { tile, camera, shown: effects } of viewports) {
      const marks = this.effects.marks(effects, seconds);
      context.save();
      context.scale(density, density);
      context.translate(tile.left, tile.top);
      context.clip(new Path2D(`M0 0H${tile.width}V${tile.height}H0Z`));
      const paintEffects = (layer: "under" | "over"): void => this.marks.draw(context, marks[layer]);
      paintPlan(context, { shown, camera, entities, seconds, highlights, paintEffects });
      context.restore();
    }
  }

  hear(listener: string): void {
    const { shown, camera } = this.viewports.find(({ player }) => player === listener)!;
    const [x, y] = viewerAt(this.moment, listener)?.position ?? camera.centre;
    this.sounds.update(shown, this.moment.seconds, { x, y });
  }

  dispose(): void {
    this.sounds.dispose();
  }
}
