/** A level as every reader gives it, in the format's own coordinates. */
import type { Vec3 } from "../../runtime/values/types.ts";
import type { DrawnLayer, Picture } from "./drawing.ts";
import type { FlatShape, Point, Shape } from "./shapes.ts";

/** Another object of the level, by its key. One that is elsewhere is in another level of the same world. */
export interface Reference {
  readonly reference: string;
  readonly isElsewhere?: boolean;
}

/** A colour is text, `#rrggbbaa`. Null is a property that has been left empty. */
export type LevelValue =
  | null
  | boolean
  | number
  | string
  | Reference
  | { readonly point: Vec3 }
  | { readonly members: Properties }
  | readonly LevelValue[];

export interface Property {
  /** In the format's own words. */
  readonly type: string;
  readonly value: LevelValue;
}

export type Properties = ReadonlyMap<string, Property>;

/** Something that a scene can choose. A name or a class that it lacks is empty. */
export interface Labelled {
  readonly name: string;
  readonly className: string;
  readonly properties: Properties;
}

export interface Layer extends Labelled, DrawnLayer {
  /** The groups that it is in, outermost first. */
  readonly groups: readonly Labelled[];
}

export interface Tile extends Labelled {
  readonly picture: Picture;
  /** Its own solid shapes, from the top left of its picture as it is drawn. */
  readonly shapes: readonly FlatShape[];
}

export interface LevelObject extends Labelled {
  /** Unique in the level. */
  readonly key: string;
  /** The level editor's id, if it keeps one. */
  readonly uid?: string;
  /** Tells it apart from others of the same name. */
  readonly suffix: string;
  /** How a designer can find it, such as `object 12`. */
  readonly label: string;
  readonly layer?: Layer;
  /** The key of the object that it hangs from. */
  readonly parent?: string;
  /** It has no shape of its own, and is there to hold others. */
  readonly isGroup?: boolean;
  readonly shape: Shape;
  /** The index of a glTF node. */
  readonly node?: number;
  /** Where a glTF node is, which need not be the middle of its mesh. */
  readonly origin?: Vec3;
  /** What it is when the scene does not say. */
  readonly isProp: boolean;
  readonly isZone: boolean;
  readonly isSolid?: boolean;
  readonly isSpawn?: boolean;
  /** If it is solid, it is a thing that may move or go, and no part of the walls. */
  readonly isMovable: boolean;
}

export interface FlatLevel {
  readonly kind: "tiles";
  readonly properties: Properties;
  readonly objects: readonly LevelObject[];
  /** From the back to the front. */
  readonly layers: readonly Layer[];
  readonly tiles: readonly Tile[];
  readonly size: Point;
  readonly background?: string;
}

export interface ModelLevel {
  readonly kind: "model";
  readonly objects: readonly LevelObject[];
  /** The index of the glTF scene. */
  readonly scene: number;
  /** The buffers and pictures that the file names. */
  readonly files: readonly string[];
}

export type Level = FlatLevel | ModelLevel;

export const NO_PROPERTIES: Properties = new Map();
