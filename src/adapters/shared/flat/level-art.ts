import { CELL_LENGTH, FLIP_X, FLIP_Y, type Sprite, type TileDrawing } from "../../../levels/model/drawing.ts";
import { contextOfSize } from "./canvas.ts";
import { LayerPainter, placeOfSprite, SQUARE, squaresOf } from "./layer-painter.ts";
import { type Rect, TilePainter } from "./tile-painter.ts";

/** A canvas for an engine to make a texture of. Its version goes up each time that it is painted again. */
export interface Painted {
  readonly canvas: HTMLCanvasElement;
  readonly version: number;
}

/** A square of the level's scenery. Those with a depth below 0 go behind the entities, and the rest in front. */
export interface Panel extends Painted {
  readonly x: number;
  readonly y: number;
  readonly depth: number;
}

/** How an entity is drawn, with its middle at its position. */
export interface Figure {
  readonly painted: Painted;
  readonly width: number;
  readonly height: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  /** 0 if it is hidden in the level editor. */
  readonly opacity: number;
  /** A whole number, which no panel has. It is 0 for the layer that most entities are in. */
  readonly depth: number;
}

/** Layers with no prop between them, which are painted as one. */
interface Band {
  readonly depth: number;
  readonly layers: LayerPainter[];
  /** Null where it has nothing. */
  readonly panels: Map<string, (Panel & Repainted) | null>;
}

interface Repainted extends Painted {
  update(now: number): void;
}

/** The map's own rectangle, with the cells that an infinite one has beyond it. */
export function boundsOfDrawing({ size, layers }: TileDrawing): Rect {
  let [left, top, right, bottom] = [0, 0, ...size];
  for (const { cells, offset, cellSize } of layers) {
    for (let at = 0; at < cells.length; at += CELL_LENGTH) {
      const [x, y] = [cells[at]! + offset[0], cells[at + 1]! + offset[1]];
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + cellSize[0]), Math.max(bottom, y + cellSize[1])];
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

const DIRECTIONS = ["right", "down", "left", "up"];

/** The word that a tile's class has for one who faces this way. */
export function directionOf(radians: number): string {
  return DIRECTIONS[Math.round(radians / (Math.PI / 2)) & 3]!;
}

/** Turns a 2D level into canvases, so that any engine can show it: squares of scenery, and a picture for each entity. */
export class LevelArt {
  readonly tiles: TilePainter;
  private readonly bands: Band[] = [];
  private readonly sprites = new Map<string, { sprite: Sprite; depth: number; opacity: number; tint?: string }>();
  /** The tiles that have a class, those with the most words first. */
  private readonly classes: { picture: number; tags: string[] }[];
  private readonly figures = new Map<string, Repainted>();

  /**
   * `onLoad` is called when a file has arrived, for a view that is drawn only on a change. `mostSpare` squares of each
   * band are kept although they are out of view.
   */
  constructor(
    readonly drawing: TileDrawing,
    urlOf: (file: string) => string | undefined,
    onLoad?: () => void,
    private readonly mostSpare = 32,
  ) {
    const { pictures, layers } = drawing;
    this.tiles = new TilePainter(pictures, urlOf, onLoad);
    this.classes = pictures
      .flatMap(({ className }, picture) => (className ? { picture, tags: className.split(" ") } : []))
      .sort((a, b) => b.tags.length - a.tags.length);
    const hasProps = layers.map(({ sprites }) => sprites.some(({ prop }) => prop !== undefined));
    const bare = layers.map(({ cells, sprites }) => cells.length + sprites.length === 0);
    const main = [hasProps.lastIndexOf(true), bare.lastIndexOf(true), layers.length].find((index) => index >= 0)!;
    for (const [index, layer] of layers.entries()) {
      const { isVisible, opacity, tint, sprites } = layer;
      const depth = index - main;
      if (index === 0 || hasProps[index - 1] || depth === 1)
        this.bands.push({ depth: depth - 0.125, layers: [], panels: new Map() });
      if (isVisible) this.bands.at(-1)!.layers.push(new LayerPainter(layer, this.tiles));
      for (const sprite of sprites)
        if (sprite.prop !== undefined)
          this.sprites.set(sprite.prop, {
            sprite,
            depth,
            tint,
            opacity: isVisible && sprite.isVisible ? opacity * sprite.opacity : 0,
          });
    }
  }

  /** Brings the figures up to a game time, and gives the scenery that is in view, from the back to the front. */
  update(view: Rect, now: number): Panel[] {
    for (const figure of this.figures.values()) figure.update(now);
    const squares = [...squaresOf(view)];
    return this.bands.flatMap((band) => {
      const { panels } = band;
      const inView = squares.flatMap((square) => {
        const key = square.join();
        const panel = panels.has(key) ? panels.get(key)! : this.panelAt(band, ...square);
        // Moved to the end, so that the first are those that have been out of view for longest.
        panels.delete(key);
        panels.set(key, panel);
        panel?.update(now);
        return panel ?? [];
      });
      for (const key of panels.keys()) if (panels.size > squares.length + this.mostSpare) panels.delete(key);
      return inView;
    });
  }

  /**
   * A prop has its own picture from the level, and any other entity that of the tile whose class is one of its tags. A
   * tile whose class is several of its tags, such as "lever pulled", comes before either.
   */
  figureOf(id: string, tags: readonly string[]): Figure | undefined {
    const placed = this.sprites.get(id);
    const byClass = this.classes.find((each) => each.tags.every((tag) => tags.includes(tag)));
    const picture = placed && (byClass?.tags.length ?? 0) < 2 ? placed.sprite.picture : byClass?.picture;
    if (picture === undefined) return undefined;
    const { size } = this.tiles.pictures[picture]!;
    const { width, height } = placed ? placeOfSprite(placed.sprite) : { width: size[0], height: size[1] };
    const { sprite: { flips } = { flips: 0 }, opacity = 1, depth = 0, tint } = placed ?? {};
    return {
      painted: this.paintedPicture(picture, tint),
      width,
      height,
      flipX: (flips & FLIP_X) !== 0,
      flipY: (flips & FLIP_Y) !== 0,
      opacity,
      depth,
    };
  }

  private paintedPicture(picture: number, tint: string | undefined): Painted {
    const key = `${picture} ${tint}`;
    if (!this.figures.has(key)) {
      const { tiles } = this;
      const { rect, size } = tiles.pictures[picture]!;
      const box = { x: 0, y: 0, width: rect[2] || size[0] || 1, height: rect[3] || size[1] || 1 };
      this.figures.set(
        key,
        this.repainted(box, [picture], (context, now) =>
          tiles.paint(context, tiles.frameAt(picture, now), box, { tint }),
        ),
      );
    }
    return this.figures.get(key)!;
  }

  private panelAt({ layers, depth }: Band, column: number, row: number): (Panel & Repainted) | null {
    const pictures = [...new Set(layers.flatMap((layer) => layer.picturesIn(column, row)))];
    if (pictures.length === 0) return null;
    const [x, y] = [column * SQUARE, row * SQUARE];
    const repainted = this.repainted({ x, y, width: SQUARE, height: SQUARE }, pictures, (context, now) => {
      for (const layer of layers) layer.paint(context, column, row, now);
    });
    return Object.assign(repainted, { x, y, depth });
  }

  /** A canvas of a box, which is painted again when a file arrives or one of its pictures goes on to another frame. */
  private repainted(
    box: Rect,
    pictures: readonly number[],
    paint: (context: CanvasRenderingContext2D, now: number) => void,
  ): Repainted {
    const { tiles } = this;
    const context = contextOfSize(box.width, box.height);
    context.imageSmoothingEnabled = false;
    context.translate(-box.x, -box.y);
    const animated = pictures.filter((picture) => tiles.pictures[picture]!.animation);
    let shown = "";
    const repainted = {
      canvas: context.canvas,
      version: 0,
      update(now: number): void {
        const wanted = [tiles.version, ...animated.map((picture) => tiles.frameAt(picture, now))].join();
        if (wanted === shown) return;
        shown = wanted;
        context.clearRect(box.x, box.y, box.width, box.height);
        paint(context, now);
        repainted.version++;
      },
    };
    repainted.update(0);
    return repainted;
  }
}
