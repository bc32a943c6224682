import Phaser from "phaser";
import type { Program } from "../../runtime/engine/program.ts";
import type { LocalOptionsOf } from "../../runtime/graph-types.ts";
import type { FlatPoint } from "../shared/flat/flat-effects.ts";
import { FlatHost, type HostOptions, type SolidBox } from "../shared/game/flat-host.ts";
import { phaserEngine, type PhaserObject } from "./engine.ts";

/** In pixels. Phaser moves a camera that follows something only as it draws, so scenery is made a little beyond it. */
const VIEW_MARGIN = 64;

/** The recordings that the scene has loaded, by their keys. */
function loadedSounds({ cache: { audio } }: Phaser.Scene): Record<string, AudioBuffer> {
  const entries = audio.getKeys().map((key): [string, unknown] => [key, audio.get(key)]);
  return Object.fromEntries(entries.filter((entry): entry is [string, AudioBuffer] => entry[1] instanceof AudioBuffer));
}

/** Runs a program in a Phaser scene, for as long as the scene runs. Make it in the scene's `create`. */
export class PhaserHost<Loaded extends Program = Program> extends FlatHost<Loaded, PhaserObject> {
  private readonly followsPlayer: boolean;
  private isHeld = false;
  private shake: FlatPoint = { x: 0, y: 0 };
  private bodies: { group: Phaser.Physics.Arcade.StaticGroup; byBox: Map<string, PhaserObject> } | undefined;
  /** The solids that `bodies` was last made from. */
  private bodied: readonly SolidBox[] | undefined;

  constructor(
    readonly scene: Phaser.Scene,
    program: Loaded,
    options = {} as HostOptions<PhaserObject> & LocalOptionsOf<Loaded>,
  ) {
    super(phaserEngine(scene), scene.game.canvas, program, { sounds: loadedSounds(scene), ...options });
    this.followsPlayer = options.walkSpeed !== undefined;
    const { Events } = Phaser.Scenes;
    const listeners = {
      // After the scene's own update and its physics.
      [Events.POST_UPDATE]: (_time: number, milliseconds: number) => this.step(milliseconds / 1000),
      [Events.PRE_RENDER]: () => this.render(),
      [Events.PAUSE]: () => this.rest(true),
      [Events.SLEEP]: () => this.rest(true, true),
      [Events.RESUME]: () => this.rest(false),
      [Events.WAKE]: () => this.rest(false),
      [Events.SHUTDOWN]: () => end(),
      [Events.DESTROY]: () => end(),
    };
    const end = (): void => {
      for (const [event, listener] of Object.entries(listeners)) scene.events.off(event, listener);
      this.dispose();
    };
    for (const [event, listener] of Object.entries(listeners)) scene.events.on(event, listener);
  }

  /** Arcade bodies for the walls and the solid props. They follow the level, so one collider serves the whole game. */
  get walls(): Phaser.Physics.Arcade.StaticGroup {
    if (!this.scene.physics) throw new Error('For "walls", turn on Arcade physics in the game\'s configuration.');
    return (this.bodies ??= { group: this.scene.physics.add.staticGroup(), byBox: new Map() }).group;
  }

  private step(seconds: number): void {
    this.tick(seconds);
    this.holdScene(this.runtime.debugging?.isPaused ?? false);
    if (!this.bodies || this.solids() === this.bodied) return;
    this.bodied = this.solids();
    const { group, byBox } = this.bodies;
    const boxes = new Map(this.bodied.map((box) => [`${box.x} ${box.y} ${box.width} ${box.height}`, box]));
    for (const [key, zone] of byBox) if (!boxes.has(key) && byBox.delete(key)) zone.destroy();
    for (const [key, { x, y, width, height }] of boxes) {
      if (byBox.has(key)) continue;
      const zone = this.scene.add.zone(x + width / 2, y + height / 2, width, height);
      byBox.set(key, zone);
      group.add(zone);
    }
  }

  /** While the editor has the game paused, its physics and tweens wait too. It is still drawn, for the editor's outline. */
  private holdScene(isHeld: boolean): void {
    const { physics, tweens } = this.scene as Partial<Phaser.Scene>;
    if (isHeld === this.isHeld) return;
    this.isHeld = isHeld;
    physics?.[isHeld ? "pause" : "resume"]();
    tweens?.[isHeld ? "pauseAll" : "resumeAll"]();
  }

  private rest(isPaused: boolean, isHidden = false): void {
    this.isPaused = isPaused;
    this.overlay.hidden = isHidden;
    if (isPaused) this.stage.sounds.silence();
  }

  private render(): void {
    const { scene, background, shake: before } = this;
    const camera = scene.cameras.main;
    if (background) camera.setBackgroundColor(background);
    if (this.followsPlayer) {
      const { x, y, width, height } = this.viewOfPlayer(camera.displayWidth, camera.displayHeight);
      camera.centerOn(x + width / 2, y + height / 2);
    }
    this.stage.sounds.volume = scene.sound.mute || this.isPaused ? 0 : scene.sound.volume / 2;
    const [width, height] = [camera.displayWidth + 2 * VIEW_MARGIN, camera.displayHeight + 2 * VIEW_MARGIN];
    const [x, y] = [camera.scrollX + (camera.width - width) / 2, camera.scrollY + (camera.height - height) / 2];
    const shake = this.draw({ x, y, width, height });
    this.shake = { x: Math.round(shake.x * camera.zoomX), y: Math.round(shake.y * camera.zoomY) };
    camera.setPosition(camera.x + before.x - this.shake.x, camera.y + before.y - this.shake.y);
    scene.children.depthSort();
  }
}
