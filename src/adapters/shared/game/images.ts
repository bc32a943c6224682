import type { Painted } from "../flat/level-art.ts";

/** What Cuewire needs of an engine's game object. Phaser's and PixiJS's fit as they are. */
export interface FlatObject {
  x: number;
  y: number;
  /** Radians, clockwise. */
  rotation: number;
  destroy(): void;
}

/** How an image looks, with its middle at its position. */
export interface Appearance {
  /** Each is negative if the picture is flipped that way. */
  readonly scaleX: number;
  readonly scaleY: number;
  /** A tint, as 0xrrggbb. */
  readonly color: number;
  readonly opacity: number;
  /** It adds light to what is behind it. */
  readonly shines: boolean;
  /** Higher is in front. */
  readonly depth: number;
}

/** All that is particular to one 2D engine. */
export interface FlatEngine<Image extends FlatObject = FlatObject, Texture = unknown> {
  /** A smooth one is an effect's. Any other is the level's art, for the game to filter as it likes. */
  createTexture(canvas: HTMLCanvasElement, isSmooth: boolean): Texture;
  /** Its canvas has been painted again. */
  updateTexture(texture: Texture): void;
  destroyTexture(texture: Texture): void;
  /** An empty image, which is in the scene. */
  createImage(): Image;
  showImage(image: Image, texture: Texture, appearance: Appearance): void;
  isDestroyed(object: FlatObject): boolean;
  /** Called when a graph has moved an object, for a physics body to follow. */
  moved?(object: FlatObject): void;
}

/** A canvas, and how to show it. */
export interface Look extends Partial<Pick<Appearance, "color" | "opacity" | "shines">> {
  readonly painted: Painted;
  readonly isSmooth?: boolean;
  /** By default, the canvas's own size. */
  readonly width?: number;
  readonly height?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  readonly depth: number;
}

export interface PlacedLook extends Look {
  readonly x: number;
  readonly y: number;
  readonly rotation?: number;
}

/** A texture is kept for this many pictures after it was last shown. */
const SPARE_PICTURES = 120;

/** Shows canvases with an engine's images, and keeps a texture for each that is in use. */
export class Images {
  private readonly textures = new Map<Painted, { texture: unknown; version: number; shownIn: number }>();
  private readonly pool: FlatObject[] = [];
  private picture = 0;

  constructor(private readonly engine: FlatEngine) {}

  show(image: FlatObject, look: Look): void {
    const { engine } = this;
    const { painted, isSmooth = false, color = 0xffffff, opacity = 1, shines = false, depth } = look;
    const { canvas, version } = painted;
    const kept = this.textures.get(painted) ?? { texture: engine.createTexture(canvas, isSmooth), version };
    if (kept.version !== version) engine.updateTexture(kept.texture);
    this.textures.set(painted, { texture: kept.texture, version, shownIn: this.picture });
    const scaleX = ((look.flipX ? -1 : 1) * (look.width ?? canvas.width)) / canvas.width;
    const scaleY = ((look.flipY ? -1 : 1) * (look.height ?? canvas.height)) / canvas.height;
    engine.showImage(image, kept.texture, { scaleX, scaleY, color, opacity, shines, depth });
  }

  /** Ends a picture with all in it that belongs to no entity. Each image that is still there must have been shown. */
  finish(looks: readonly PlacedLook[]): void {
    for (const image of this.pool.splice(looks.length)) image.destroy();
    for (const [i, look] of looks.entries()) {
      const { x, y, rotation = 0 } = look;
      this.show(Object.assign((this.pool[i] ??= this.engine.createImage()), { x, y, rotation }), look);
    }
    this.forgetBefore(this.picture++ - SPARE_PICTURES);
  }

  dispose(): void {
    this.finish([]);
    this.forgetBefore(Infinity);
  }

  private forgetBefore(picture: number): void {
    for (const [painted, { texture, shownIn }] of this.textures)
      if (shownIn < picture && this.textures.delete(painted)) this.engine.destroyTexture(texture);
  }
}
