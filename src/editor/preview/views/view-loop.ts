import { currentMoment, type Moment, onMoment, usePreview } from "../../session/session.ts";
import { useArtChanges } from "../scene/drawn-files.ts";
import { entitiesAt, type ShownEntity } from "../scene/entities.ts";
import { type Highlights, NO_HIGHLIGHTS } from "../scene/highlights.ts";
import { useFlatCameras } from "./flat-camera.ts";
import { DrawThrottle } from "./throttle.ts";
import type { Viewport, Views } from "./views.ts";

/** A picture that has not changed for this long is drawn again at full resolution. */
const STILL_MS = 400;
/** Above this playback speed, no sound is played. */
const FASTEST_HEARD = 4;

export interface ViewSetup {
  readonly viewports: readonly Viewport[];
  readonly highlights: Highlights;
  readonly muted: boolean;
}

/** Draws the players' views and plays their sounds. It draws only on a change, and no more often than the throttle allows. */
export class ViewLoop {
  private readonly throttle: DrawThrottle;
  private readonly unsubscribers: (() => void)[];
  private setup: ViewSetup = { viewports: [], highlights: NO_HIGHLIGHTS, muted: false };
  /** What the picture on the canvas is of, unless it must be drawn again. */
  private drawn: { fingerprint: string; entities: readonly ShownEntity[] } | undefined;
  /** The last picture is still being drawn, or the pause after it has not ended. */
  private isWaiting = false;
  private timer = 0;
  private request = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly views: Views,
  ) {
    this.throttle = new DrawThrottle(views.isSoftware);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    const silence = (): void => views.sounds.silence();
    document.addEventListener("visibilitychange", silence);
    this.unsubscribers = [
      onMoment((moment) => this.show(moment)),
      usePreview.subscribe(({ playing, focus }, before) => (!playing || focus !== before.focus) && silence()),
      useArtChanges.subscribe(() => this.redraw()),
      useFlatCameras.subscribe(
        ({ doublings }, before) => (doublings !== before.doublings || !before.held?.isLetGo) && this.catchUp(),
      ),
      () => document.removeEventListener("visibilitychange", silence),
    ];
  }

  configure(setup: ViewSetup): void {
    this.setup = setup;
    if (setup.muted) this.views.sounds.silence();
    this.redraw();
  }

  dispose(): void {
    for (const end of this.unsubscribers) end();
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
    this.views.dispose();
  }

  private show(moment: Moment): void {
    const { viewports, muted } = this.setup;
    if (moment.kind !== "play") this.drawn = undefined;
    this.catchUp();
    const { playing, speed, focus } = usePreview.getState();
    const listener = viewports.find(({ player }) => player === focus) ?? viewports[0];
    if (listener && moment.kind === "play" && playing && speed <= FASTEST_HEARD && !muted)
      this.views.hear(listener.player);
    else this.views.sounds.silence();
  }

  private redraw(): void {
    this.drawn = undefined;
    this.catchUp();
  }

  private catchUp(): void {
    const { views, drawn, setup } = this;
    const moment = currentMoment();
    if (!moment || setup.viewports.length === 0) return;
    const fingerprint = views.follow(moment, setup.viewports);
    const entities = entitiesAt(moment);
    if (!views.canDraw || this.isWaiting || (fingerprint === drawn?.fingerprint && entities === drawn.entities)) return;
    this.drawn = { fingerprint, entities };
    this.isWaiting = true;
    const startedAt = performance.now();
    views.draw(setup.highlights, (views.isSoftware ? 1 : devicePixelRatio) * this.throttle.resolution);
    clearTimeout(this.timer);
    this.pauseWhenDrawn(startedAt);
  }

  private pauseWhenDrawn(startedAt: number): void {
    this.request = requestAnimationFrame(() => {
      if (this.views.isWorking) return this.pauseWhenDrawn(startedAt);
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
    const { viewports, highlights } = this.setup;
    const smoothing = this.views.isSoftware && !usePreview.getState().playing ? 2 : 1;
    if (viewports.length > 0) this.views.draw(highlights, devicePixelRatio * smoothing);
  }
}
