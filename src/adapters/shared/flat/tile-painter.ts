import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Picture } from "../../../levels/model/drawing.ts";
import { contextOfSize, tintedCopy } from "./canvas.ts";

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface TileStyle {
  readonly flips?: number;
  readonly isHexagonal?: boolean;
  readonly tint?: string;
}

type Sheet = HTMLImageElement | HTMLCanvasElement;

/** On a hexagonal map, this bit of a tile's flips turns it by 120 degrees. */
const TURN_A_THIRD = 1;

function withoutColor(image: HTMLImageElement, color: string): HTMLCanvasElement {
  const context = contextOfSize(image.width, image.height);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  const unwanted = parseInt(color.slice(1, 7), 16);
  for (let at = 0; at < data.length; at += 4)
    if (((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!) === unwanted) data[at + 3] = 0;
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

const loadedImages = /* @__PURE__ */ new WeakMap<object, Map<string, HTMLImageElement>>();

/** Painters with the same `urlOf` share what they load, so that the next level is not blank while its files arrive. */
function loadImage(urlOf: object, src: string): HTMLImageElement {
  const images = loadedImages.get(urlOf) ?? loadedImages.set(urlOf, new Map()).get(urlOf)!;
  if (!images.has(src)) images.set(src, Object.assign(new Image(), { crossOrigin: "anonymous", src }));
  return images.get(src)!;
}

/** Paints a level's pictures on a 2D canvas. It loads each file when it is first needed. */
export class TilePainter {
  /** Goes up whenever a file has loaded or failed to, after which what was painted is out of date. */
  version = 0;
  /** Undefined while one is loading, and null if it is missing. */
  private readonly images = new Map<string, HTMLImageElement | null | undefined>();
  private readonly sheets = new Map<string, Sheet>();

  constructor(
    readonly pictures: readonly Picture[],
    private readonly urlOf: (file: string) => string | undefined,
    private readonly onLoad?: () => void,
  ) {}

  /** The picture that an animated one shows at a game time. */
  frameAt(picture: number, now: number): number {
    const { animation = [] } = this.pictures[picture]!;
    let left = now % animation.reduce((sum, [, seconds]) => sum + seconds, 0);
    return animation.find(([, seconds]) => (left -= seconds) < 0)?.[0] ?? picture;
  }

  /** Fills the box with a picture, after its flips. */
  paint(
    context: CanvasRenderingContext2D,
    index: number,
    box: Rect,
    { flips = 0, isHexagonal, tint }: TileStyle,
  ): void {
    const picture = this.pictures[index]!;
    const sheet = this.sheetOf(picture, tint);
    if (sheet === undefined || (sheet === null && !picture.color)) return;
    const isSwapped = !isHexagonal && (flips & FLIP_DIAGONAL) !== 0;
    const [width, height] = isSwapped ? [box.height, box.width] : [box.width, box.height];
    context.save();
    context.globalAlpha *= picture.opacity ?? 1;
    context.translate(box.x + box.width / 2, box.y + box.height / 2);
    if (isHexagonal) context.rotate((((flips & FLIP_DIAGONAL ? 1 : 0) + (flips & TURN_A_THIRD ? 2 : 0)) * Math.PI) / 3);
    context.scale(flips & FLIP_X ? -1 : 1, flips & FLIP_Y ? -1 : 1);
    if (isSwapped) context.transform(0, 1, 1, 0, 0, 0);
    if (sheet) context.drawImage(sheet, ...partOf(sheet, picture), -width / 2, -height / 2, width, height);
    else Object.assign(context, { fillStyle: picture.color }).fillRect(-width / 2, -height / 2, width, height);
    context.restore();
  }

  private sheetOf({ file, transparent }: Picture, tint: string | undefined): Sheet | null | undefined {
    const image = file === undefined ? null : this.imageOf(file);
    if (!image || (!transparent && !tint)) return image;
    const key = `${transparent} ${tint} ${file}`;
    if (!this.sheets.has(key)) {
      const sheet = transparent ? withoutColor(image, transparent) : image;
      this.sheets.set(key, tint ? tintedCopy(sheet, [0, 0, sheet.width, sheet.height], tint) : sheet);
    }
    return this.sheets.get(key);
  }

  private imageOf(file: string): HTMLImageElement | null | undefined {
    if (this.images.has(file)) return this.images.get(file);
    const src = this.urlOf(file);
    this.images.set(file, src === undefined ? null : undefined);
    if (src === undefined) return null;
    const image = loadImage(this.urlOf, src);
    const take = (): unknown => this.images.set(file, image.width > 0 ? image : null);
    const arrive = (): void => {
      take();
      this.version++;
      this.onLoad?.();
    };
    if (image.complete) take();
    else for (const event of ["load", "error"]) image.addEventListener(event, arrive);
    return this.images.get(file);
  }
}

function partOf(sheet: Sheet, { rect: [left, top, width, height] }: Picture): [number, number, number, number] {
  if (width === 0) return [0, 0, sheet.width, sheet.height];
  const rowWidth = Math.max(1, Math.floor(sheet.width / width)) * width;
  if (left + width <= sheet.width) return [left, top, width, height];
  return [left % rowWidth, top + Math.floor(left / rowWidth) * height, width, height];
}
