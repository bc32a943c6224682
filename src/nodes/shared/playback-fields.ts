/** What the nodes for playback events share. */
import type { NodeView, Problem } from "../../definition/node.ts";
import type { FieldSpec } from "../../definition/ports.ts";
import { foldName, type Layout, EVENT_ARGUMENTS } from "../../runtime/effects/event-table.ts";

export const playbackEvent = {
  type: "text",
  mode: "literal",
  refers: "playback",
  help: "The name of a playback event, in any case. It needs no declaration.",
} as const satisfies FieldSpec;

/** The further values that the node's event carries: the arguments of the client-side event with its name. */
export function declaredValues(node: NodeView): Layout {
  const name = foldName(node.name("event"));
  const { events } = node.declarations.document;
  return Object.entries(events?.find((event) => event.side === "client" && foldName(event.name) === name)?.args ?? {});
}

/** `taken` holds the node's own port names. */
export function checkEvent(node: NodeView, taken: readonly string[] = []): Problem | undefined {
  if (node.name("event").trim() === "")
    return { code: "missing-field", field: "event", message: "The event has no name.", fix: "Give it one." };
  const standard = [...taken, ...EVENT_ARGUMENTS.map(([name]) => name)];
  const [clash] = declaredValues(node).find(([name]) => standard.includes(name)) ?? [];
  if (clash === undefined) return undefined;
  const message = `The event "${node.name("event")}" declares "${clash}", which every playback call has already.`;
  return { code: "bad-name", field: "event", message, fix: "Rename the argument." };
}
