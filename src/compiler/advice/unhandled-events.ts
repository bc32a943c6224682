import { sideOf } from "../../document/name-index.ts";
import { foldName } from "../../runtime/effects/event-table.ts";
import type { Side } from "../../runtime/engine/program.ts";
import type { Analysis } from "../check/analyze.ts";
import { type FlowNode, placeOf } from "../check/flow.ts";
import type { Reporter } from "../check/reporter.ts";

/** Warns at each node that sends such an event, or at its declaration if none does. */
export function findUnhandledEvents(analysis: Analysis, reporter: Reporter): void {
  // A node that could not be read may be a handler.
  if ([...analysis.server.scopes, ...analysis.client.scopes].some(({ broken }) => broken.size > 0)) return;
  const handled = new Set<string>();
  const playedBack = new Set<string>();
  const senders = new Map<string, [FlowNode, string][]>();
  for (const side of ["server", "client"] as const) {
    for (const node of analysis[side].nodes) {
      for (const [field, { refers }] of node.shape.fields) {
        if (refers === "playback") playedBack.add(foldName(node.view.name(field)));
        if (refers !== "event" && refers !== "openEvent") continue;
        const key = keyOf(refers === "openEvent" ? "server" : side, node.view.name(field));
        if (!node.type.rows) handled.add(key);
        else
          senders
            .set(key, senders.get(key) ?? [])
            .get(key)!
            .push([node, field]);
      }
    }
  }
  for (const [i, event] of (analysis.server.check.declarations.document.events ?? []).entries()) {
    const key = keyOf(sideOf(event), event.name);
    const sending = senders.get(key) ?? [];
    // A client's event may be there only to declare what a playback event carries.
    if (handled.has(key) || (sending.length === 0 && event.side === "client" && playedBack.has(foldName(event.name))))
      continue;
    const places =
      sending.length > 0 ? sending.map(([node, field]) => ({ ...placeOf(node), field })) : [{ path: `events[${i}]` }];
    for (const place of places)
      reporter.warn(place, "unhandled-event", `Nothing handles the event "${event.name}".`, "Add an On Event for it.", {
        kind: "event",
        name: event.name,
        side: sideOf(event),
      });
  }
}

function keyOf(side: Side, name: string): string {
  return `${side} ${name}`;
}
