import type { Camera, Object3D } from "three";
import { sampleScreen } from "../../runtime/messages/screen/sample.ts";
import type { Viewer } from "../shared/effects/look.ts";
import { Hud, type HudOptions } from "../shared/hud/hud.ts";
import { EffectRenderer, type EffectRendererOptions } from "./effect-renderer.ts";
import { joltCamera } from "./first-person.ts";
import { type SoundOptions, SoundPlayer } from "./sound-player.ts";

export interface StageOptions extends EffectRendererOptions, SoundOptions, HudOptions {
  readonly scene: Object3D;
  readonly camera: Camera;
  /** The positioned element that holds the game's canvas. The HUD covers it. */
  readonly container: HTMLElement;
}

/** Everything that one player sees and hears of a graph, in a three.js game. */
export class Stage {
  readonly effects: EffectRenderer;
  readonly sounds: SoundPlayer;
  readonly hud: Hud;
  private readonly camera: Camera;
  private readonly view: Camera;

  constructor(options: StageOptions) {
    this.effects = new EffectRenderer(options);
    this.sounds = new SoundPlayer(options);
    this.hud = new Hud(options.container, options);
    this.camera = options.camera;
    this.view = options.camera.clone().clear();
    options.scene.add(this.effects.object);
  }

  /** Call once a frame, and render with the camera that it returns: a copy of the game's, with shake and kick added. */
  update({ now, showing, screen }: Viewer): Camera {
    const { camera, view } = this;
    const sample = sampleScreen(screen, now);
    camera.updateWorldMatrix(true, false);
    view.copy(camera, false);
    camera.matrixWorld.decompose(view.position, view.quaternion, view.scale);
    joltCamera(view, this.effects.space, showing.effects, sample.shake, now);
    this.effects.draw(showing.effects, now, view);
    this.sounds.update(showing.effects, now, view);
    this.hud.show(sample);
    return view;
  }

  dispose(): void {
    this.effects.dispose();
    this.sounds.dispose();
    this.hud.dispose();
  }
}
