/** The part of the views that needs three.js, loaded after the editor is up. */
import { SoundPlayer } from "../../../adapters/three/sound-player.ts";
import type { EntityState } from "../../../runtime/client/cues.ts";
import { currentMoment, type Moment, onMoment, usePreview } from "../../session/session.ts";
import { type Highlights, NO_HIGHLIGHTS } from "../room/highlights.ts";
import { entitiesAt } from "../scene/entities.ts";
import { PlayerCamera } from "./player-camera.ts";
import { ViewRenderer } from "./renderer.ts";
import { DrawThrottle } from "./throttle.ts";
import type { Tile } from "./tiles.ts";

/** A picture that has not changed for this long is drawn again at full resolution. */
const STILL_MS = 400;
/** Above this playback speed, no sound is played. */
const FASTEST_HEARD = 4;

export interface ViewSetup {
  readonly players: readonly string[];
  readonly tiles: readonly Tile[];
  readonly highlights: Highlights;
  readonly muted: boolean;
}

/** Draws the players' views and plays their sounds. It draws only on a change, and no more often than the throttle allows. */
export class ViewLoop {
  private readonly renderer: ViewRenderer | null;
  private readonly throttle: DrawThrottle;
  private readonly sounds = new SoundPlayer({
    positionOf: (id) => this.entities.find((each) => each.id === id)?.position,
  });
  private readonly unsubscribers: (() => void)[];
  private cameras: readonly PlayerCamera[] = [];
  private entities: readonly EntityState[] = [];
  private highlights = NO_HIGHLIGHTS;
  private muted = false;
  /** The fingerprint of the picture on the canvas. */
  private drawn = "";
  /** The last picture is still being drawn, or the pause after it has not ended. */
  private isWaiting = false;
  private timer = 0;
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = ViewRenderer.open(canvas);
    this.throttle = new DrawThrottle(this.renderer?.isSoftware ?? false);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    const silence = (): void => this.sounds.silence();
    document.addEventListener("visibilitychange", silence);
    this.unsubscribers = [
      onMoment((moment) => this.show(moment)),
      usePreview.subscribe(({ playing, focus }, before) => (!playing || focus !== before.focus) && silence()),
      () => document.removeEventListener("visibilitychange", silence),
    ];
  }

  get canDraw(): boolean {
    return this.renderer !== null;
  }

  configure({ players, tiles, highlights, muted }: ViewSetup): void {
    this.cameras = tiles.map((tile, i) => new PlayerCamera(players[i]!, tile));
    this.highlights = highlights;
    this.muted = muted;
    if (muted) this.sounds.silence();
    this.redraw();
  }

  dispose(): void {
    for (const end of this.unsubscribers) end();
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
    this.sounds.dispose();
    this.renderer?.dispose();
  }

  private show(moment: Moment): void {
    this.moveCameras(moment);
    if (moment.kind === "restart") this.renderer?.restart();
    if (moment.kind !== "play") this.drawn = "";
    const { playing, speed, focus } = usePreview.getState();
    const listener = this.cameras.find(({ player }) => player === focus) ?? this.cameras[0];
    if (listener && moment.kind === "play" && playing && speed <= FASTEST_HEARD && !this.muted)
      this.sounds.update(listener.shown, moment.seconds, listener.camera);
    else this.sounds.silence();
    this.drawIfChanged(moment);
  }

  private moveCameras(moment: Moment): void {
    this.entities = entitiesAt(moment);
    for (const camera of this.cameras) camera.follow(moment, this.entities);
  }

  private redraw(): void {
    this.drawn = "";
    this.catchUp();
  }

  private catchUp(): void {
    const moment = currentMoment();
    if (!moment) return;
    this.moveCameras(moment);
    this.drawIfChanged(moment);
  }

  private drawIfChanged(moment: Moment): void {
    if (!this.renderer || this.isWaiting || this.cameras.length === 0) return;
    const fingerprint = JSON.stringify([
      this.entities,
      this.cameras.map((camera) => camera.fingerprint(moment.seconds)),
    ]);
    if (fingerprint === this.drawn) return;
    this.drawn = fingerprint;
    const startedAt = performance.now();
    this.draw(moment, (this.renderer.isSoftware ? 1 : devicePixelRatio) * this.throttle.resolution);
    this.isWaiting = true;
    clearTimeout(this.timer);
    this.pauseWhenDrawn(startedAt);
  }

  private pauseWhenDrawn(startedAt: number): void {
    this.request = requestAnimationFrame(() => {
      if (this.renderer?.isWorking) return this.pauseWhenDrawn(startedAt);
      const isBeingPlayed = this.canvas.parentElement?.querySelector(".player-view:focus") != null;
      this.pause(this.throttle.pauseAfter(performance.now() - startedAt, isBeingPlayed));
    });
  }

  private pause(ms: number): void {
    const wake = (): void => {
      this.isWaiting = false;
      this.timer = window.setTimeout(() => this.drawAtFullQuality(), STILL_MS);
      this.catchUp();
    };
    if (ms < 4) wake();
    else this.timer = window.setTimeout(wake, ms);
  }

  /** Without antialiasing, a paused picture is smoothed by drawing it larger. */
  private drawAtFullQuality(): void {
    const moment = currentMoment();
    const smoothing = this.renderer?.isSoftware && !usePreview.getState().playing ? 2 : 1;
    if (moment && this.cameras.length > 0) this.draw(moment, devicePixelRatio * smoothing);
  }

  private draw(moment: Moment, density: number): void {
    this.renderer?.draw(moment, this.entities, this.highlights, this.cameras, density);
  }
}
