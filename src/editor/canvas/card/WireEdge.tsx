import type { Edge, EdgeProps } from "@xyflow/react";
import { memo, type ReactElement } from "react";
import { useAnalysis } from "../../stores/analysis.ts";
import { useLive } from "../../stores/live.ts";
import { useView } from "../../stores/view.ts";
import { labelPoint, pathOf, routeOf } from "../model/route.ts";
import type { Wire } from "../model/wires.ts";
import { problemsByNode } from "../state/problems.ts";
import { useGesture } from "../state/stores.ts";
import { dataType } from "../wiring/rules.ts";
import { typeClass } from "./parts.tsx";

export type FlowEdge = Edge<{ wire: Wire; graph: string }, "wire">;

export const WireEdge = memo(function WireEdge({ data }: EdgeProps<FlowEdge>): ReactElement | null {
  const { wire, graph } = data!;
  const { key, from, to, kind, turn } = wire;
  const fromShift = useGesture(({ move }) => (move?.nodes.has(from.card.id) ? move.shift : undefined));
  const toShift = useGesture(({ move }) => (move?.nodes.has(to.card.id) ? move.shift : undefined));
  const via = useGesture(({ bend }) => (bend?.wire === key ? bend.via : wire.via));
  const grip = useGesture(({ loose, intoWire }) =>
    loose?.lifted.includes(wire) ? "lifted" : intoWire === key ? "receiving" : "",
  );
  const emphasis = useView(({ wire: chosen, nodes }) =>
    chosen === key ? "selected" : nodes.has(from.card.id) || nodes.has(to.card.id) ? "attached" : "",
  );
  const lit = useLive(
    ({ nodes }) => kind === "signal" && nodes.get(`${graph}/${from.card.id}`)?.lit.has(from.port.name),
  );
  const look = useAnalysis(({ valueTypes, diagnostics }) => {
    const problems = problemsByNode(diagnostics).get(`${graph}/${to.card.id}`);
    const broken = problems?.some((problem) => problem.wire === wire.index);
    return broken ? "refused" : typeClass(dataType(graph, from, valueTypes));
  });
  if (grip === "lifted") return null;
  const route = routeOf({ ...wire, via }, fromShift, toShift);
  const path = pathOf(route);
  return (
    <g className={`wire ${kind} ${look} ${grip} ${emphasis} ${lit ? "lit" : ""}`} data-wire={key}>
      <path className="reach" d={path} />
      <path d={path} />
      {route.slice(1, 1 + via.length).map(([x, y], index) => (
        <circle
          key={index}
          className="bend"
          cx={x}
          cy={y}
          r={3.5}
          data-bend={index}
          data-help="Drag to move. Double-click to remove."
        />
      ))}
      {turn && (
        <g
          className="turn"
          transform={`translate(${labelPoint(route).join()})`}
          data-turn={turn}
          data-help="The wires of one output run in this order. Click to make this one run earlier."
        >
          <circle r={8} />
          <text>{turn}</text>
        </g>
      )}
    </g>
  );
});
