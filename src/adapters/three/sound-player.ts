import { type Camera, Matrix4, Vector3 } from "three";
import type { Shown } from "../shared/effects/look.ts";
import { SoundMixer, type SoundOptions as MixerOptions } from "../shared/sound/sound-mixer.ts";
import { Space, type WorldOptions } from "./space.ts";

export interface SoundOptions extends MixerOptions, WorldOptions {}

/** Plays the sounds of a client's effects in a three.js game. */
export class SoundPlayer extends SoundMixer<Space> {
  constructor(options: SoundOptions = {}) {
    super(new Space(options), options);
  }

  /** Starts, moves, retunes and stops sounds, as heard from the camera. */
  update(shown: readonly Shown[], now: number, listener: Camera): void {
    const head = new Matrix4().multiplyMatrices(this.space.fromGame, listener.matrixWorld);
    const ear = new Vector3().setFromMatrixPosition(head);
    const right = new Vector3().setFromMatrixColumn(head, 0).normalize();
    this.mix(shown, now, ear, right);
  }
}
