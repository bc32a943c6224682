import { sampleScreen } from "../../../runtime/messages/screen/sample.ts";
import type { Viewer } from "../effects/look.ts";
import { Hud, type HudOptions } from "../hud/hud.ts";
import type { SoundOptions } from "../sound/sound-mixer.ts";
import { FlatEffects, type FlatEffectsOptions, type FlatPoint, FlatSounds } from "./flat-effects.ts";
import type { Marks } from "./marks.ts";

export interface FlatStageOptions extends FlatEffectsOptions, SoundOptions, HudOptions {
  /** The positioned element that holds the game's canvas. The HUD covers it. */
  readonly container: HTMLElement;
}

export interface FlatPicture extends Marks {
  /** How far to move the camera. */
  readonly shake: FlatPoint;
}

/** Everything that one player sees and hears of a graph, in a 2D game with any engine. */
export class FlatStage {
  readonly effects: FlatEffects;
  readonly sounds: FlatSounds;
  readonly hud: Hud;

  constructor(options: FlatStageOptions) {
    this.effects = new FlatEffects(options);
    this.sounds = new FlatSounds(options);
    this.hud = new Hud(options.container, options);
  }

  /** Plays the sounds, as heard from `ear`, and shows the HUD and fades. Returns what is left for the engine to draw. */
  update({ now, showing, screen }: Viewer, ear: FlatPoint): FlatPicture {
    const sample = sampleScreen(screen, now);
    this.sounds.update(showing.effects, now, ear);
    this.hud.show(sample);
    return { ...this.effects.marks(showing.effects, now), shake: this.effects.shake(sample.shake) };
  }

  dispose(): void {
    this.sounds.dispose();
    this.hud.dispose();
  }
}
