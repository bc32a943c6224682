import type { Rect } from "../../../adapters/shared/flat/tile-painter.ts";
import type { Size } from "../../ui/use-size.ts";

interface Label {
  readonly text: string;
  /** Of its middle. */
  readonly x: number;
  readonly y: number;
  readonly color: string;
  /** Where two would overlap, the higher is shown. */
  readonly rank: number;
}

const MOST_SHOWN = 48;
const MOST_TRIED = 300;
const LONGEST = 28;
const HEIGHT = 13;

/** Names for the things in a picture, as many as fit without overlapping. The context draws in CSS pixels. */
export class Labels {
  private readonly wanted: Label[] = [];
  private readonly taken: Rect[] = [];

  /** Keeps every name off a part of the picture. */
  avoid(rect: Rect): void {
    this.taken.push(rect);
  }

  add(label: Label): void {
    this.wanted.push(label);
  }

  /** One that is partly outside the picture is brought inside it. */
  paint(context: CanvasRenderingContext2D, { width, height }: Size): void {
    const { taken } = this;
    context.font = '500 10px "Inter Variable", system-ui, sans-serif';
    context.textBaseline = "middle";
    for (const label of this.wanted.sort((a, b) => b.rank - a.rank).slice(0, MOST_TRIED)) {
      const text = label.text.length > LONGEST ? `${label.text.slice(0, LONGEST - 1)}…` : label.text;
      const length = context.measureText(text).width + 6;
      const left = Math.round(Math.max(1, Math.min(width - length - 1, label.x - length / 2)));
      const top = Math.round(Math.max(1, Math.min(height - HEIGHT - 1, label.y - HEIGHT / 2)));
      const meets = (other: Rect): boolean =>
        top <= other.y + other.height &&
        other.y <= top + HEIGHT &&
        left <= other.x + other.width &&
        other.x <= left + length;
      if (taken.some(meets)) continue;
      context.fillStyle = "#0b0e16b8";
      context.beginPath();
      context.roundRect(left, top, length, HEIGHT, 3);
      context.fill();
      context.fillStyle = label.color;
      context.fillText(text, left + 3, top + HEIGHT / 2 + 0.5);
      if (taken.push({ x: left, y: top, width: length, height: HEIGHT }) >= MOST_SHOWN) return;
    }
  }
}
