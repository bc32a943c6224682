/** What it takes to draw a level. It is plain data, in the scene's coordinates, and is no part of a built program. */
import type { Point } from "./shapes.ts";

/** The bits of a tile's or a sprite's flips. The diagonal one swaps x and y, and comes first. */
export const FLIP_X = 8;
export const FLIP_Y = 4;
/** On a hexagonal map this turns by 60 degrees instead, and the lowest bit by 120. */
export const FLIP_DIAGONAL = 2;

/** How many numbers a layer's `cells` has for each. */
export const CELL_LENGTH = 4;

export interface Picture {
  /** Absent if there is none. The file may be missing too. */
  readonly file?: string;
  /**
   * The part of the file: left, top, width and height. With no width, all of it. A very old tileset does not say how wide
   * its file is, so its tiles are given as one long row, to be wrapped at the file's edge.
   */
  readonly rect: readonly [number, number, number, number];
  /** In a cell it is drawn this big, standing on the cell's bottom left corner and then moved by `offset`. */
  readonly size: Point;
  readonly offset: Point;
  /** To fill with where there is no file. */
  readonly color?: string;
  /** The colour in the file that is see-through. */
  readonly transparent?: string;
  readonly opacity?: number;
  /** Its tile's class. It draws the entities that have each word of this as a tag. */
  readonly className?: string;
  readonly animation?: readonly (readonly [picture: number, seconds: number])[];
}

export interface Sprite {
  readonly picture: number;
  /** Where the picture's top left, top right, bottom right and bottom left go. */
  readonly corners: readonly Point[];
  readonly flips: number;
  readonly isVisible: boolean;
  readonly opacity: number;
  /** It is repeated across, and down. */
  readonly repeats?: readonly [boolean, boolean];
  /** The id of the prop that it moves with. A reader gives the object's key here. */
  readonly prop?: string;
}

export interface DrawnLayer {
  readonly name: string;
  /** These take its groups into account. */
  readonly isVisible: boolean;
  readonly opacity: number;
  readonly tint?: string;
  /** For `cells`. Sprites are already where they belong. */
  readonly offset: Point;
  readonly cellSize: Point;
  /** The outline of a cell, from the top left of the box round it. */
  readonly cellOutline: readonly Point[];
  readonly isHexagonal?: boolean;
  /** For each cell that is filled: the left and top of the box round it, the index of its picture, and its flips. */
  readonly cells: Float32Array;
  readonly sprites: readonly Sprite[];
}

export interface TileDrawing {
  readonly kind: "tiles";
  /** The level's own size. An infinite map reaches beyond it. */
  readonly size: Point;
  readonly background?: string;
  readonly pictures: readonly Picture[];
  /** From the back to the front. */
  readonly layers: readonly DrawnLayer[];
}

export interface ModelDrawing {
  readonly kind: "model";
  readonly file: string;
  readonly scene: number;
  /** The id of the prop that a node is, by the node's index. */
  readonly props: ReadonlyMap<number, string>;
  /** The nodes whose meshes only give a zone its shape. */
  readonly zones: readonly number[];
}

export type Drawing = {
  /** Every file that drawing it may ask for. */
  readonly files: readonly string[];
} & (TileDrawing | ModelDrawing);
