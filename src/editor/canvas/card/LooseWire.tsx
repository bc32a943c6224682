import type { ConnectionLineComponentProps } from "@xyflow/react";
import type { ReactElement } from "react";
import type { Point } from "../geometry/rect.ts";
import { pathOf } from "../model/route.ts";
import { pointOf } from "../model/wires.ts";
import { graphPoint, surface, useCamera } from "../state/camera.ts";
import { currentDiagram, useGesture } from "../state/stores.ts";
import { wireTargetAt } from "../wiring/connect.ts";
import { dataType } from "../wiring/rules.ts";
import { typeClass } from "./parts.tsx";

/** The wires under the pointer. They snap to the port that a drop would join, or show why it is refused. */
export function LooseWire({ toX, toY }: ConnectionLineComponentProps): ReactElement | null {
  const loose = useGesture((gesture) => gesture.loose);
  const zoom = useCamera((camera) => camera.zoom);
  if (!loose) return null;
  const diagram = currentDiagram();
  const pointer: Point = surface.pointer ? graphPoint(surface.pointer) : [toX, toY];
  const { end, refusal } = wireTargetAt(diagram, loose.anchors, pointer) ?? {};
  const tip = end && !refusal ? pointOf(end) : pointer;
  const anchor = loose.anchors[0]!;
  const look = refusal ? "refused" : typeClass(dataType(diagram.name, anchor));
  return (
    <g className={`wire loose ${anchor.port.kind} ${look}`}>
      {loose.anchors.map((fixed, index) => (
        <path key={index} d={pathOf(fixed.port.side === "output" ? [pointOf(fixed), tip] : [tip, pointOf(fixed)])} />
      ))}
      <circle cx={tip[0]} cy={tip[1]} r={end && !refusal ? 9 : 4} />
      {refusal && (
        <foreignObject
          width={280}
          height={120}
          transform={`translate(${tip.join()}) scale(${1 / zoom}) translate(-140 18)`}
        >
          <p className="popup wire-refusal">{refusal}</p>
        </foreignObject>
      )}
    </g>
  );
}
