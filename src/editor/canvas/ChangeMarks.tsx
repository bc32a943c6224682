import { ViewportPortal } from "@xyflow/react";
import { type ReactElement, useEffect, useMemo } from "react";
import { splitPort } from "../../document/names.ts";
import type { Change } from "../../refactor/compare/diff.ts";
import { WIRE } from "../../refactor/versions/kinds.ts";
import { useChanges } from "../changes/comparing.ts";
import { selectWire } from "../stores/view.ts";
import { unfoldAround } from "./actions/fold.ts";
import "./change-marks.css";
import { grown, overlaps, shifted } from "./geometry/rect.ts";
import { type BoxMark, marksOf, type WireMark } from "./model/change-marks.ts";
import { pathOf, routeBounds, routeOf } from "./model/route.ts";
import { reveal, useCamera, visibleRect } from "./state/camera.ts";
import { currentDiagram, useCanvas, useGesture } from "./state/stores.ts";

const MOST_MARKS = 400;
/** In pixels, round the view. */
const MARGIN = 300;
const MOST_TOLD = 6;

/** A node that is still there has been selected by now. */
function showOnCanvas(change: Change): void {
  const { thing, place, effect } = change;
  if (place.graph === undefined || currentDiagram().allCards.has(place.node ?? "")) return;
  const isWire = thing.kind === WIRE;
  for (const end of isWire ? [thing.data.from, thing.data.to] : []) unfoldAround(splitPort(end as string)[0]);
  const { boxes, wires } = marksOf(currentDiagram(), [change]);
  const wire = isWire ? wires[0]?.wire : undefined;
  if (wire && effect !== "removed") selectWire(wire.key);
  const rect = wire ? routeBounds(routeOf(wire)) : boxes[0]?.box;
  if (rect) reveal(rect);
}

/** What has been added, changed and removed, while the Changes tab is showing. */
export function ChangeMarks(): ReactElement | null {
  const name = useCanvas(({ diagram }) => diagram.name);
  const changes = useChanges(({ byGraph }) => byGraph?.get(name));
  useEffect(
    () => useChanges.subscribe(({ shown }, before) => shown && shown !== before.shown && showOnCanvas(shown.change)),
    [],
  );
  return changes ? <Marks changes={changes} /> : null;
}

function Marks({ changes }: { changes: readonly Change[] }): ReactElement {
  const diagram = useCanvas((canvas) => canvas.diagram);
  const { boxes, wires } = useMemo(() => marksOf(diagram, changes), [diagram, changes]);
  const isCrowded = boxes.length + wires.length > MOST_MARKS;
  // With very many it draws those near the view, and looks again once that has moved by some way.
  useCamera(({ x, y, zoom }) => isCrowded && [Math.round(x / MARGIN), Math.round(y / MARGIN), zoom].join());
  const area = grown(visibleRect(), MARGIN / useCamera.getState().zoom);
  return (
    <ViewportPortal>
      <svg className="canvas-arrows change-wires">
        {wires
          .filter(({ wire }) => !isCrowded || overlaps(wire.from.card, area) || overlaps(wire.to.card, area))
          .slice(0, MOST_MARKS)
          .map((mark) => (
            <WireMarkView key={`${mark.effect} ${mark.wire.key}`} mark={mark} />
          ))}
      </svg>
      {boxes
        .filter(({ box }) => !isCrowded || overlaps(box, area))
        .slice(0, MOST_MARKS)
        .map((mark, i) => (
          <BoxMarkView key={i} mark={mark} />
        ))}
    </ViewportPortal>
  );
}

function WireMarkView({ mark: { wire, effect } }: { mark: WireMark }): ReactElement {
  const fromShift = useGesture(({ move }) => (move?.nodes.has(wire.from.card.id) ? move.shift : undefined));
  const toShift = useGesture(({ move }) => (move?.nodes.has(wire.to.card.id) ? move.shift : undefined));
  return <path className={`is-${effect}`} data-changed-wire={wire.key} d={pathOf(routeOf(wire, fromShift, toShift))} />;
}

function BoxMarkView({ mark: { box, effect, changes, text } }: { mark: BoxMark }): ReactElement {
  const shift = useGesture(({ move }) =>
    move?.nodes.has(box.id) || move?.comments.has(box.id) ? move.shift : undefined,
  );
  const { x, y, width, height } = shifted(box, shift ?? [0, 0]);
  const told = changes.slice(0, MOST_TOLD).map((change) => change.text);
  return (
    <div
      className={`change-mark is-${effect}`}
      style={{ translate: `${x}px ${y}px`, width, height }}
      data-changed={box.id}
    >
      <span className="change-tag" data-help={told.join("\n")}>
        {effect}
      </span>
      {text !== undefined && <p>{text}</p>}
    </div>
  );
}
