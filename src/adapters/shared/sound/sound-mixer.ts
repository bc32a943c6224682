import { own } from "../../../runtime/values/types.ts";
import type { Shown } from "../effects/look.ts";
import type { Space } from "../paint/space.ts";
import type { Point } from "../paint/vector.ts";
import { recipeFor } from "./recipes.ts";
import { type StartedSound, soundsOf, mixFor } from "./started-sounds.ts";
import { SAMPLE_RATE, synthesise } from "./synth.ts";

const MOST_VOICES = 24;
/** After a silence, a sound that does not loop is started only if it is this new, so that no backlog is played. */
const LATEST_START_SECONDS = 0.3;
/** Changes of volume, side and pitch glide for about this long. */
const GLIDE_SECONDS = 0.02;
const GESTURES = ["pointerdown", "keydown"];

export interface SoundOptions {
  /** The game's recordings, by name. Any other sound is synthesised. */
  readonly sounds?: Readonly<Record<string, AudioBuffer>>;
}

interface Voice {
  readonly source: AudioBufferSourceNode;
  readonly gain: GainNode;
  readonly pan: StereoPannerNode;
}

/** Plays the sounds of a client's effects. Browsers allow no sound before the first click or key. */
export class SoundMixer<Within extends Space = Space> {
  /** From 0 to 1. */
  volume = 0.5;
  private audio: { context: AudioContext; output: AudioNode } | undefined;
  private readonly synthesised = new Map<string, AudioBuffer>();
  private readonly voices = new Map<string, Voice>();
  /** The sounds of the last update, which are not started again. Undefined after a silence. */
  private known: Set<string> | undefined;

  constructor(
    protected readonly space: Within,
    private readonly options: SoundOptions,
  ) {
    for (const gesture of GESTURES) addEventListener(gesture, this.wake, true);
  }

  /** Starts, moves, retunes and stops sounds. The listener's place, and the way to their right, are in the effects' space. */
  protected mix(shown: readonly Shown[], now: number, ear: Point, right: Point): void {
    const allStarted = soundsOf(shown, now, this.space);
    const ids = new Set(allStarted.map(({ id }) => id));
    for (const id of this.voices.keys()) if (!ids.has(id)) this.stop(id);
    for (const started of allStarted) {
      const { gain, pan } = mixFor(started, ear, right);
      const playing = this.voices.get(started.id);
      const isDue = started.loop || (this.known ? !this.known.has(started.id) : started.age < LATEST_START_SECONDS);
      const voice = playing ?? (isDue && gain > 0 ? this.start(started) : undefined);
      if (!voice) continue;
      const set = (parameter: AudioParam, value: number): void => {
        if (!playing) parameter.value = value;
        else if (Math.abs(parameter.value - value) > 0.002) parameter.setTargetAtTime(value, 0, GLIDE_SECONDS);
      };
      set(voice.gain.gain, gain * this.volume);
      set(voice.pan.pan, pan);
      set(voice.source.playbackRate, Math.max(started.pitch, 1) / 100);
    }
    this.known = ids;
  }

  /** Stops everything, for a pause or a jump in time. Loops start again at the next update. */
  silence(): void {
    for (const id of this.voices.keys()) this.stop(id);
    this.known = undefined;
  }

  dispose(): void {
    for (const gesture of GESTURES) removeEventListener(gesture, this.wake, true);
    this.silence();
    void this.audio?.context.close();
    this.audio = undefined;
  }

  private readonly wake = (): void => {
    if (!this.audio) {
      const context = new AudioContext();
      const output = new DynamicsCompressorNode(context);
      output.connect(context.destination);
      this.audio = { context, output };
    }
    if (this.audio.context.state === "suspended") void this.audio.context.resume();
  };

  private start({ id, sound, loop }: StartedSound): Voice | undefined {
    if (!this.audio || this.voices.size >= MOST_VOICES) return undefined;
    const { context, output } = this.audio;
    const source = new AudioBufferSourceNode(context, { buffer: this.bufferOf(sound), loop });
    const voice = { source, gain: new GainNode(context), pan: new StereoPannerNode(context) };
    source.connect(voice.gain).connect(voice.pan).connect(output);
    source.onended = () => {
      voice.pan.disconnect();
      if (this.voices.get(id) === voice) this.voices.delete(id);
    };
    source.start();
    this.voices.set(id, voice);
    return voice;
  }

  private stop(id: string): void {
    const { source, gain } = this.voices.get(id)!;
    gain.gain.setTargetAtTime(0, 0, GLIDE_SECONDS / 2);
    source.stop(source.context.currentTime + 3 * GLIDE_SECONDS);
    this.voices.delete(id);
  }

  private bufferOf(sound: string): AudioBuffer {
    const ready = own(this.options.sounds, sound) ?? this.synthesised.get(sound);
    if (ready) return ready;
    const samples = synthesise(recipeFor(sound));
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    // Names can be computed, so there may be no end to them.
    if (this.synthesised.size >= 128) this.synthesised.clear();
    this.synthesised.set(sound, buffer);
    return buffer;
  }
}
