import { SoundPlayer } from "../../../adapters/three/sound/sound-player.ts";
/** The part of the views that needs three.js, loaded after the editor is up. */
import type { EntityState } from "../../../runtime/client/entity-view.ts";
import { currentFrame, type Frame, onFrame, usePreview } from "../../session/session.ts";
import { type Named, NOTHING_NAMED } from "../room/highlights.ts";
import { Sight } from "./player-camera.ts";
import { Projector } from "./renderer.ts";
import { Pace } from "./throttle.ts";
import type { Tile } from "./tiles.ts";

/** A picture that has stood this long is drawn again at its best. */
const STILL_MS = 400;
/** Faster than this, sounds would only pile up. */
const FASTEST_HEARD = 4;

export interface Seating {
  readonly players: readonly string[];
  readonly tiles: readonly Tile[];
  readonly named: Named;
  readonly muted: boolean;
}

/** Shows and sounds the session's frames. It draws only when something has changed, and no faster than the page can bear. */
export class Theatre {
  private readonly projector: Projector | null;
  private readonly pace: Pace;
  private readonly sounds = new SoundPlayer({
    positionOf: (id) => this.entities.find((each) => each.id === id)?.position,
  });
  private readonly endings: (() => void)[];
  private sights: readonly Sight[] = [];
  private entities: readonly EntityState[] = [];
  private named = NOTHING_NAMED;
  private muted = false;
  /** The fingerprint of the picture on the canvas. */
  private drawn = "";
  /** It is getting over the last picture. */
  private isBusy = false;
  private timer = 0;
  private request = 0;

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.projector = Projector.open(canvas);
    this.pace = new Pace(this.projector?.isSoftware ?? false);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    const hush = (): void => this.sounds.silence();
    document.addEventListener("visibilitychange", hush);
    this.endings = [
      onFrame((frame) => this.show(frame)),
      usePreview.subscribe(({ playing, focus }, before) => (!playing || focus !== before.focus) && hush()),
      () => document.removeEventListener("visibilitychange", hush),
    ];
  }

  get canDraw(): boolean {
    return this.projector !== null;
  }

  seat({ players, tiles, named, muted }: Seating): void {
    this.sights = tiles.map((tile, i) => new Sight(players[i]!, tile));
    this.named = named;
    this.muted = muted;
    if (muted) this.sounds.silence();
    this.redraw();
  }

  dispose(): void {
    for (const end of this.endings) end();
    clearTimeout(this.timer);
    cancelAnimationFrame(this.request);
    this.sounds.dispose();
    this.projector?.dispose();
  }

  private show(frame: Frame): void {
    this.look(frame);
    if (frame.kind === "restart") this.projector?.restart();
    if (frame.kind !== "play") this.drawn = "";
    const { playing, speed, focus } = usePreview.getState();
    const listener = this.sights.find(({ player }) => player === focus) ?? this.sights[0];
    if (listener && frame.kind === "play" && playing && speed <= FASTEST_HEARD && !this.muted)
      this.sounds.update(listener.shown, frame.seconds, listener.camera);
    else this.sounds.silence();
    this.drawIfChanged(frame);
  }

  private look(frame: Frame): void {
    this.entities = frame.sandbox.entities();
    for (const sight of this.sights) sight.follow(frame, this.entities);
  }

  private redraw(): void {
    this.drawn = "";
    this.catchUp();
  }

  private catchUp(): void {
    const frame = currentFrame();
    if (!frame) return;
    this.look(frame);
    this.drawIfChanged(frame);
  }

  private drawIfChanged(frame: Frame): void {
    if (!this.projector || this.isBusy || this.sights.length === 0) return;
    const fingerprint = JSON.stringify([this.entities, this.sights.map((sight) => sight.fingerprint(frame.seconds))]);
    if (fingerprint === this.drawn) return;
    this.drawn = fingerprint;
    const startedAt = performance.now();
    this.draw(frame, (this.projector.isSoftware ? 1 : devicePixelRatio) * this.pace.resolution);
    this.isBusy = true;
    clearTimeout(this.timer);
    this.restWhenDone(startedAt);
  }

  private restWhenDone(startedAt: number): void {
    this.request = requestAnimationFrame(() => {
      if (this.projector?.isWorking) return this.restWhenDone(startedAt);
      const isBeingPlayed = this.canvas.parentElement?.querySelector(".player-view:focus") != null;
      this.rest(this.pace.restAfter(performance.now() - startedAt, isBeingPlayed));
    });
  }

  private rest(ms: number): void {
    const wake = (): void => {
      this.isBusy = false;
      this.timer = window.setTimeout(() => this.polish(), STILL_MS);
      this.catchUp();
    };
    if (ms < 4) wake();
    else this.timer = window.setTimeout(wake, ms);
  }

  /** Without antialiasing, a paused picture is smoothed by drawing it larger. */
  private polish(): void {
    const frame = currentFrame();
    const smoothing = this.projector?.isSoftware && !usePreview.getState().playing ? 2 : 1;
    if (frame && this.sights.length > 0) this.draw(frame, devicePixelRatio * smoothing);
  }

  private draw(frame: Frame, density: number): void {
    this.projector?.draw(frame, this.entities, this.named, this.sights, density);
  }
}
