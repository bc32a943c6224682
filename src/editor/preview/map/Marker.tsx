import type { ReactElement } from "react";
import type { Point } from "../scene/boxes.ts";

interface MarkerProps {
  readonly at: Point;
  readonly radius: number;
  /** Degrees clockwise from the right. */
  readonly bearing: number;
}

/** A disc with a point that shows which way a player faces. */
export function Marker({ at: [x, y], radius, bearing }: MarkerProps): ReactElement {
  const side = radius * Math.SQRT1_2;
  return (
    <path
      transform={`translate(${x} ${y}) rotate(${bearing})`}
      d={`M${side} ${side} A${radius} ${radius} 0 1 1 ${side} ${-side} L${radius * 1.65} 0 Z`}
    />
  );
}
