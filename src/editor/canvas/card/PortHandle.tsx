import { Handle, Position } from "@xyflow/react";
import type { KeyboardEvent, MouseEvent, ReactElement } from "react";
import { disconnect } from "../../../refactor/edits/wires.ts";
import { editGraph } from "../../editing/edit-graph.ts";
import { useAnalysis } from "../../stores/analysis.ts";
import { searchFrom } from "../actions/add.ts";
import type { Port } from "../model/card-layout.ts";
import { endName } from "../model/wires.ts";
import { currentDiagram, useGesture } from "../state/stores.ts";
import { handleId } from "../wiring/draw.ts";
import { dataType, refusal } from "../wiring/rules.ts";
import { type CardProps, typeClass } from "./parts.tsx";

const SIGNAL_HELP = { input: "A signal arrives here.", output: "The signal goes on from here." };

const SHAPES = {
  arrow: "M8 6h4l6 6l-6 6h-4Z",
  dot: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
  square: "M8 8h8v8h-8Z",
};

/** An arrow for a signal, a dot for a value and a square for a list. It is filled when it has a wire. */
export function PortHandle({ card, graph, tabIndex, port }: CardProps & { port: Port }): ReactElement {
  const end = { card, port };
  const { name, label, side, kind, wired, missing } = port;
  const type = useAnalysis(({ valueTypes }) => dataType(graph, end, valueTypes));
  const fit = useGesture(({ loose }) => {
    const anchor = loose?.anchors[0];
    if (!anchor || anchor.port === port) return "";
    return refusal(currentDiagram(), anchor, end) === undefined ? "fits" : "unfit";
  });
  const breakWires = (): void => editGraph("Remove wires", (scope) => disconnect(scope.graph, endName(end), side));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" || event.key === " ") searchFrom(end);
    else if (event.key === "Delete" || event.key === "Backspace") breakWires();
    else return;
    event.preventDefault();
  };
  const what = kind === "signal" ? "signal" : (type ?? "value");
  return (
    <Handle
      id={handleId(port)}
      type={side === "input" ? "target" : "source"}
      position={side === "input" ? Position.Left : Position.Right}
      className={`port ${kind} ${typeClass(type)} ${wired ? "wired" : ""} ${missing ? "missing" : ""} ${fit}`}
      style={{ top: port.y }}
      role="button"
      tabIndex={tabIndex}
      aria-label={`${label}, ${what} ${side}${wired ? ", wired" : ""}`}
      data-port={name}
      data-side={side}
      data-help={`${label} (${what})\n${port.help ?? (kind === "signal" ? SIGNAL_HELP[side] : "A value that this node gives.")}`}
      onClick={(event: MouseEvent) => (event.altKey ? breakWires() : searchFrom(end))}
      onKeyDown={onKeyDown}
    >
      <svg width={24} height={24} aria-hidden>
        <path d={SHAPES[kind === "signal" ? "arrow" : type?.endsWith("[]") || type === "list" ? "square" : "dot"]} />
      </svg>
    </Handle>
  );
}
