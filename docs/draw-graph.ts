/** Draws a file's graphs as SVG, with the canvas's own cards, wires and colours. */
import { readFileSync } from "node:fs";
import { showValue } from "../src/definition/view.ts";
import { graphsOf } from "../src/document/name-ids.ts";
import { type CuewireDocument, isExpression } from "../src/document/schema.ts";
import { boundsOf, grown } from "../src/editor/canvas/geometry/rect.ts";
import {
  BODY_PADDING,
  type CardField,
  type CardLine,
  HEADER_HEIGHT,
  labelOfLine,
  LINE_HEIGHT,
  type Port,
} from "../src/editor/canvas/model/card-layout.ts";
import { buildDiagram, type Card, type Diagram } from "../src/editor/canvas/model/diagram.ts";
import { pathOf, routeBounds, routeOf } from "../src/editor/canvas/model/route.ts";
import { standardLibrary } from "../src/nodes/library.ts";

const TOKENS = readFileSync("src/editor/styles/tokens.css", "utf8");
const MARGIN = 24;
const CAPTION_HEIGHT = 28;
const INSET = 14;
/** How many characters of a field's label and value fit on a card together. */
const LINE_LENGTH = 26;

export interface Picture {
  readonly svg: string;
  /** The fields that are too long to be shown whole. */
  readonly cut: readonly { node: string; label: string; text: string }[];
}

function colour(token: string): string {
  return new RegExp(`--${token}: light-dark\\(#\\w+, (#\\w+)\\)`).exec(TOKENS)![1]!;
}

function text(x: number, y: number, look: string, words: string): string {
  return `<text x="${x}" y="${y}" class="${look}">${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`;
}

function valueOf({ given, spec, source }: CardField): string {
  const value = given === undefined ? spec.default : given;
  if (source !== undefined) return source;
  return value === undefined || value === "" ? "–" : showValue(value, isExpression(value) ? undefined : spec.unit);
}

function roomIn(line: CardLine): number {
  return LINE_LENGTH - labelOfLine(line)!.length;
}

function drawLine(card: Card, line: CardLine, index: number): string[] {
  const y = HEADER_HEIGHT + BODY_PADDING + (index + 0.5) * LINE_HEIGHT + 5;
  const right = card.width - INSET;
  const label = text(INSET, y, "soft", labelOfLine(line) ?? line.input?.label ?? (line.adds ? "+" : ""));
  if (!line.slot) return [label, text(right, y, "end", line.row === undefined ? (line.output?.label ?? "") : "")];
  const [value, room] = [valueOf(line.slot), roomIn(line)];
  const look = line.slot.given === undefined ? "end code soft" : "end code";
  return [label, text(right, y, look, value.length > room ? `${value.slice(0, room - 1)}…` : value)];
}

function drawPort(card: Card, { side, kind, y, wired }: Port): string {
  const x = side === "input" ? 0 : card.width;
  if (kind === "data") return `<circle cx="${x}" cy="${y}" r="3.5" class="port"/>`;
  return `<path d="M${x - 4} ${y - 6}h4l6 6l-6 6h-4Z" class="port${wired ? " wired" : ""}"/>`;
}

function drawCard(card: Card): string {
  const { type, kind, lines, ports } = card.layout;
  const tint = colour(`kind-${kind}`);
  return [
    `<g transform="translate(${card.x} ${card.y})">`,
    `<rect width="${card.width}" height="${card.height}" rx="8" fill="${colour("raised")}" stroke="${tint}"/>`,
    `<rect width="${card.width}" height="${HEADER_HEIGHT}" rx="8" fill="${tint}" opacity="0.25"/>`,
    text(INSET, 27, "title", type!.title),
    text(card.width - INSET, 27, "end soft", card.id),
    ...lines.flatMap((line, index) => drawLine(card, line, index)).filter((drawn) => !drawn.endsWith("></text>")),
    ...ports.map((port) => drawPort(card, port)),
    "</g>",
  ].join("");
}

function captionOf({ graph, name }: Diagram): string {
  if (graph.for !== undefined) return `The behaviour ${name}, which runs on the tag ${graph.for}`;
  return `The ${graph.subgraph ? "subgraph" : graph.side === "client" ? "client graph" : "graph"} ${name}`;
}

export function drawGraphs(document: CuewireDocument): Picture {
  const diagrams = graphsOf(document).map((graph) => buildDiagram({ document, graph, library: standardLibrary }));
  const hasCaptions = diagrams.length > 1 || diagrams[0]!.graph.for !== undefined;
  const parts: string[] = [];
  let [width, height] = [0, 0];
  for (const diagram of diagrams) {
    const routes = diagram.wires.map((wire) => routeOf(wire));
    const bounds = grown(boundsOf([diagram.bounds!, ...routes.map(routeBounds)])!, MARGIN);
    if (hasCaptions) parts.push(text(MARGIN, (height += CAPTION_HEIGHT), "soft", captionOf(diagram)));
    parts.push(
      `<g transform="translate(${-bounds.x} ${height - bounds.y})">`,
      ...diagram.frames.map(
        (frame) =>
          `<rect x="${frame.x}" y="${frame.y}" width="${frame.width}" height="${frame.height}" rx="8" class="frame"/>`,
      ),
      ...routes.map((route) => `<path d="${pathOf(route)}" class="wire"/>`),
      ...Array.from(diagram.cards.values(), drawCard),
      "</g>",
    );
    width = Math.max(width, bounds.width);
    height += bounds.height;
  }
  const style = [
    `text{font:14px system-ui,sans-serif;fill:${colour("text")}}`,
    `.title{font-size:16px;font-weight:600}.code{font:13px monospace}.end{text-anchor:end}.soft{fill:${colour("text-soft")}}`,
    `.wire{fill:none;stroke:${colour("text")};stroke-width:2}.frame{fill:${colour("panel")};stroke:${colour("line-strong")}}`,
    `.port{fill:${colour("canvas")};stroke:${colour("text-soft")}}.wired{fill:${colour("text")}}`,
  ];
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<style>${style.join("")}</style>`,
    `<rect width="100%" height="100%" rx="10" fill="${colour("canvas")}"/>`,
    ...parts,
    "</svg>\n",
  ].join("\n");
  const cut = diagrams
    .flatMap(({ cards }) => [...cards.values()])
    .flatMap(({ id, layout }) =>
      layout.lines
        .filter((line) => line.slot && valueOf(line.slot).length > roomIn(line))
        .map((line) => ({ node: id, label: labelOfLine(line)!, text: valueOf(line.slot!) })),
    );
  return { svg, cut };
}
