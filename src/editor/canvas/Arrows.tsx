import { ViewportPortal } from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { useLive } from "../stores/live.ts";
import { useView } from "../stores/view.ts";
import { shifted } from "./geometry/rect.ts";
import { type Arrow, arrowPath, LABEL_LINE_HEIGHT, labelLines, shapeOfArrow } from "./model/arrows.ts";
import { useNearby } from "./state/nearby.ts";
import { useCanvas, useGesture } from "./state/stores.ts";

/** The transitions of folded states. */
export function Arrows(): ReactElement | null {
  const arrows = useNearby((nearby) => nearby.arrows);
  const graph = useCanvas(({ diagram }) => diagram.name);
  if (arrows.length === 0) return null;
  return (
    <ViewportPortal>
      <svg className="canvas-arrows">
        {arrows.map((arrow) => (
          <ArrowView key={arrow.key} arrow={arrow} graph={graph} />
        ))}
      </svg>
    </ViewportPortal>
  );
}

const ArrowView = memo(function ArrowView({ arrow, graph }: { arrow: Arrow; graph: string }): ReactElement {
  const { key, from, to, wires } = arrow;
  const labels = arrow.labels.map((parts) => parts.join(", "));
  const fromShift = useGesture(({ move }) => (move?.nodes.has(from.id) ? move.shift : undefined));
  const toShift = useGesture(({ move }) => (move?.nodes.has(to.id) ? move.shift : undefined));
  const isAttached = useView(({ nodes }) => nodes.has(from.id) || nodes.has(to.id));
  const isLit = useLive(({ nodes }) =>
    wires.some((wire) => nodes.get(`${graph}/${wire.from.card.id}`)?.lit.has(wire.from.port.name)),
  );
  const shape = shapeOfArrow(arrow, shifted(from, fromShift ?? [0, 0]), shifted(to, toShift ?? [0, 0]));
  const {
    label,
    curve: [, control, end],
  } = shape;
  const degrees = (Math.atan2(end[1] - control[1], end[0] - control[0]) * 180) / Math.PI;
  const kind = wires.some((wire) => wire.kind === "signal") ? "signal" : "data";
  return (
    <g
      className={`wire arrow ${kind} ${isAttached ? "attached" : ""} ${isLit ? "lit" : ""}`}
      role="img"
      aria-label={`From ${from.id} to ${to.id}: ${labels.join("; ")}`}
      data-arrow={key}
      data-help={`From ${from.id} to ${to.id}\n${labels.join("\n")}`}
    >
      <path d={arrowPath(shape)} />
      <polygon points="2,0 -10,-5.5 -10,5.5" transform={`translate(${end.join()}) rotate(${degrees})`} />
      {labelLines(arrow).map((line, i) => (
        <text key={i} x={label.x + label.width / 2} y={label.y + (i + 0.5) * LABEL_LINE_HEIGHT}>
          {line}
        </text>
      ))}
    </g>
  );
});
