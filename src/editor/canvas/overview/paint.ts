/** Draws a graph on a 2D canvas, for the far view and the minimap. */
import { groupBy } from "../../../document/group-by.ts";
import { overlaps, type Rect } from "../geometry/rect.ts";
import { type Arrow, arrowPath, shapeOfArrow } from "../model/arrows.ts";
import { HEADER_HEIGHT } from "../model/card-layout.ts";
import type { Card } from "../model/diagram.ts";
import { type Frame, FRAME_TITLE_HEIGHT } from "../model/frames.ts";
import { pathOf, routeBounds, routeOf } from "../model/route.ts";
import type { Wire } from "../model/wires.ts";

/** Below this scale a card is a block of its kind's colour, and a wire is straight. */
const DETAIL_SCALE = 0.16;

export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private readonly colours = new Map<string, string>();

  /** Clears the canvas, and makes it show `area` of the graph at `scale`. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly area: Rect,
    private readonly scale: number,
  ) {
    const density = scale * devicePixelRatio;
    canvas.width = Math.ceil(area.width * density);
    canvas.height = Math.ceil(area.height * density);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    this.context = canvas.getContext("2d")!;
    this.context.setTransform(density, 0, 0, density, -area.x * density, -area.y * density);
    this.context.textBaseline = "middle";
  }

  frames(frames: readonly Frame[], titled: boolean): void {
    const { context, scale } = this;
    for (const { x, y, width, height, comment } of this.within(frames)) {
      context.fillStyle = this.colour("kind-structure");
      if (comment?.color) context.fillStyle = comment.color;
      context.globalAlpha = 0.16;
      context.fillRect(x, y, width, height);
      context.globalAlpha = 1;
      const size = Math.max(16, 12 / scale);
      if (titled && comment?.size && width > 5 * size)
        this.text(comment.text, x + 12, y + FRAME_TITLE_HEIGHT - size * 0.7, width - 24, size);
    }
  }

  wires(wires: readonly Wire[]): void {
    const { context, scale, area } = this;
    context.strokeStyle = this.colour("line-strong");
    context.lineWidth = 1 / scale / (scale < DETAIL_SCALE ? devicePixelRatio : 1);
    for (const wire of wires) {
      const route = routeOf(wire);
      if (!overlaps(routeBounds(route), area)) continue;
      if (scale >= DETAIL_SCALE) context.stroke(new Path2D(pathOf(route)));
      else {
        context.beginPath();
        for (const [x, y] of route) context.lineTo(x, y);
        context.stroke();
      }
    }
  }

  arrows(arrows: readonly Arrow[]): void {
    for (const arrow of arrows) this.context.stroke(new Path2D(arrowPath(shapeOfArrow(arrow))));
  }

  cards(cards: Iterable<Card>): void {
    const { context, scale } = this;
    for (const [kind, members] of groupBy(this.within(cards), ({ layout }) => layout.type?.kind ?? "structure")) {
      const colour = this.colour(`kind-${kind}`);
      context.fillStyle = colour;
      for (const card of members) {
        context.globalAlpha = card.node.muted ? 0.35 : 1;
        if (scale >= DETAIL_SCALE) this.detailedCard(card, colour);
        else context.fillRect(card.x, card.y, Math.max(card.width, 1 / scale), Math.max(card.height, 1 / scale));
      }
    }
    context.globalAlpha = 1;
  }

  outlines(rects: Iterable<Rect>, token: string, dashed = false): void {
    const { context, scale } = this;
    context.strokeStyle = this.colour(token);
    context.lineWidth = 2 / scale;
    context.setLineDash(dashed ? [4 / scale, 2 / scale] : []);
    for (const { x, y, width, height } of this.within(rects)) context.strokeRect(x, y, width, height);
    context.setLineDash([]);
  }

  private detailedCard({ x, y, width, height, layout }: Card, colour: string): void {
    const { context } = this;
    context.fillStyle = this.colour("raised");
    context.fillRect(x, y, width, height);
    context.fillStyle = colour;
    context.fillRect(x, y, 10, height);
    context.globalAlpha *= 0.25;
    context.fillRect(x, y, width, height);
    context.globalAlpha *= 4;
    const size = Math.min(HEADER_HEIGHT - 6, 11 / this.scale);
    this.text(layout.summary, x + 20, y + height / 2, width - 26, size);
  }

  private text(text: string, x: number, y: number, width: number, size: number): void {
    const room = Math.floor(width / (size * 0.5));
    this.context.font = `600 ${size}px "Inter Variable", sans-serif`;
    this.context.fillStyle = this.colour("text");
    this.context.fillText(text.length > room ? `${text.slice(0, room - 1)}…` : text, x, y, width);
  }

  private within<Item extends Rect>(items: Iterable<Item>): Item[] {
    return [...items].filter((item) => overlaps(item, this.area));
  }

  /** A token's value in the present theme, which only an element can resolve. */
  private colour(token: string): string {
    if (!this.colours.has(token)) {
      this.canvas.style.color = `var(--${token})`;
      this.colours.set(token, getComputedStyle(this.canvas).color);
    }
    return this.colours.get(token)!;
  }
}
