/** Drawing a wire with the pointer. React Flow follows the pointer and pans; this decides which port the wire joins. */
import type { OnConnectEnd, OnConnectStart } from "@xyflow/react";
import { editGraph } from "../../editing/edit-graph.ts";
import { notify } from "../../stores/notices.ts";
import { holds } from "../geometry/rect.ts";
import type { Port, PortSide } from "../model/card-layout.ts";
import type { Diagram } from "../model/diagram.ts";
import type { Wire, WireEnd } from "../model/wires.ts";
import { type ClientPoint, graphPoint, visibleRect } from "../state/camera.ts";
import { currentDiagram, endGesture, openOverlay, useGesture } from "../state/stores.ts";
import { deleteWires, moveWires, wireTargetAt, wireUp } from "./connect.ts";
import { keepForEachIfMeant } from "./per-entity.ts";

export function handleId({ kind, name }: Port): string {
  return `${kind}:${name}`;
}

export function wiresAt({ wires }: Diagram, { port }: WireEnd): Wire[] {
  return wires.filter(({ from, to }) => from.port === port || to.port === port);
}

/** With Ctrl, or from a field that has its one wire, the drag picks up the wires that are there. */
export const startWire: OnConnectStart = (event, { nodeId, handleId: id, handleType }) => {
  const diagram = currentDiagram();
  const side: PortSide = handleType === "source" ? "output" : "input";
  const card = diagram.cards.get(nodeId ?? "");
  const port = card?.layout.ports.find((candidate) => candidate.side === side && handleId(candidate) === id);
  if (!card || !port) return;
  const lifts = event.ctrlKey || event.metaKey || (side === "input" && port.kind === "data");
  const lifted = lifts ? wiresAt(diagram, { card, port }) : [];
  const anchors = lifted.length > 0 ? lifted.map(({ from, to }) => (side === "input" ? from : to)) : [{ card, port }];
  useGesture.setState({ loose: { anchors, lifted } });
};

export const endWire: OnConnectEnd = (event) => {
  const { loose } = useGesture.getState();
  endGesture();
  const diagram = currentDiagram();
  const client: ClientPoint | undefined = "changedTouches" in event ? event.changedTouches[0] : event;
  if (!loose || !client || loose.anchors.some(({ card }) => diagram.cards.get(card.id) !== card)) return;
  const { anchors, lifted } = loose;
  const at = graphPoint(client);
  const target = wireTargetAt(diagram, anchors, at);
  const end = target?.end;
  if (target?.refusal) notify(target.refusal, { tone: "warning", id: "wire" });
  else if (end && lifted.length > 0)
    editGraph("Move wire", (scope) => {
      moveWires(scope.graph, lifted, end);
      keepForEachIfMeant(scope, end);
    });
  else if (end) wireUp(anchors[0]!, end);
  else if (target || !holds(visibleRect(), at)) return;
  else if (lifted.length > 0) deleteWires(lifted);
  else openOverlay({ kind: "search", at, exact: true, anchor: anchors[0] });
};
