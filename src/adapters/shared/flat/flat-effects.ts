import type { ShakeSample } from "../../../runtime/messages/screen/shakes.ts";
import type { Look, Shown } from "../effects/look.ts";
import { paintEffects } from "../effects/looks.ts";
import { type FlatView, Space, type WorldOptions } from "../paint/space.ts";
import { Vector } from "../paint/vector.ts";
import { SoundMixer, type SoundOptions } from "../sound/sound-mixer.ts";
import { FlatPainter, type Marks } from "./marks.ts";

export interface FlatWorldOptions extends WorldOptions {
  /** Whether the game is seen from above, which is the default, or from the side. */
  readonly view?: FlatView;
}

export interface FlatEffectsOptions extends FlatWorldOptions {
  /** How to draw the game's own effects, by name. A standard name replaces that effect's look. */
  readonly looks?: Readonly<Record<string, Look>>;
}

export interface FlatPoint {
  readonly x: number;
  readonly y: number;
}

const RIGHT = { x: 1, y: 0, z: 0 };

function flatSpace(options: FlatWorldOptions): Space {
  return new Space(options, options.view ?? "top", Vector);
}

/** Says what to draw for effects in a 2D game. It needs no page, and remembers nothing from one picture to the next. */
export class FlatEffects {
  private readonly space: Space;

  constructor(private readonly options: FlatEffectsOptions = {}) {
    this.space = flatSpace(options);
  }

  /** The effects as they are at a game time. */
  marks(shown: readonly Shown[], now: number): Marks {
    const { space } = this;
    const paint = new FlatPainter(space);
    paintEffects(shown, now, { paint, space }, this.options.looks);
    return paint.marks();
  }

  /** How far a shake moves the camera, in the game's pixels. */
  shake({ offset: [right, , up] }: ShakeSample): FlatPoint {
    return { x: right * this.space.scale, y: 0 - up * this.space.scale };
  }
}

/** Plays the sounds of a client's effects in a 2D game. */
export class FlatSounds extends SoundMixer {
  constructor(options: FlatWorldOptions & SoundOptions = {}) {
    super(flatSpace(options), options);
  }

  /** Starts, moves, retunes and stops sounds, as heard from a point such as the middle of the view. */
  update(shown: readonly Shown[], now: number, { x, y }: FlatPoint): void {
    this.mix(shown, now, this.space.point([x, y, 0]), RIGHT);
  }
}
