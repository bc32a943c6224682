/** The compiler's part in playback: it precaches what the server plays, and checks that clients hook it. */
import { misspelt } from "../../document/spelling.ts";
import { EVENT_ARGUMENTS, type EventScript, foldName, PLAYBACK_LIMITS } from "../../runtime/effects/event-table.ts";
import { seedStream } from "../../runtime/engine/random.ts";
import type { HostValue, Json } from "../../runtime/values/types.ts";
import type { CheckedSide } from "./check-side.ts";
import { type FlowNode, isOff, pathOf, placeOf } from "./flow.ts";
import { uidOf } from "./identities.ts";
import { readLiteral } from "./literals.ts";
import type { Reporter } from "./reporter.ts";

export interface PlaybackPlan {
  readonly table: readonly EventScript[];
  /** Each node's `Precached`. */
  readonly linked: ReadonlyMap<FlowNode, Json>;
}

/** A 32-bit int that is never 0. */
export function hashText(text: string): number {
  return seedStream(0, text) | 0 || 1;
}

function scriptOf(node: FlowNode): Omit<EventScript, "hash"> & { settings?: Json } {
  const literal = (field: string): HostValue | undefined => {
    const given = node.view.literal(field);
    return given === undefined
      ? given
      : readLiteral(given, node.shape.fields.get(field)!, node.scope.declarations).value;
  };
  return node.type.precache!(node.view, { uid: uidOf(node), literal });
}

export function planPlayback(server: CheckedSide, client: CheckedSide, reporter: Reporter): PlaybackPlan {
  const table: EventScript[] = [];
  const linked = new Map<FlowNode, Json>();
  if (reporter.failed) return { table, linked };
  const indices = new Map<string, number>();
  const played: [node: FlowNode, event: string][] = [];
  for (const side of [server, client]) {
    for (const node of side.activeNodes) {
      if (!node.type.precache || isOff(node)) continue;
      const { settings, ...script } = scriptOf(node);
      if (!script.effect) played.push([node, script.name]);
      const text = JSON.stringify(script.effect ? script : [foldName(script.name), script.sent]);
      const isPlain = !script.effect && script.sent.length === EVENT_ARGUMENTS.length;
      const hashed = { ...script, hash: isPlain ? 0 : hashText(text) };
      if (side === server && !indices.has(text)) indices.set(text, table.push(hashed));
      linked.set(node, { script: side === server ? indices.get(text)! : hashed, settings });
      if (table.length <= PLAYBACK_LIMITS.events) continue;
      reporter.error(
        placeOf(node),
        "too-many-events",
        `The server can play ${PLAYBACK_LIMITS.events} different effects and events, and this is one more.`,
        "Effects that differ only in a value can be one, with that field computed.",
      );
      return { table, linked };
    }
  }
  checkHooks(played, client, reporter);
  return { table, linked };
}

function checkHooks(played: readonly [FlowNode, string][], client: CheckedSide, reporter: Reporter): void {
  const hooks = new Map<string, FlowNode>();
  for (const node of client.activeNodes) {
    if (!node.type.steps?.played || isOff(node)) continue;
    const name = node.view.name("event");
    const first = hooks.get(foldName(name));
    if (!first) hooks.set(foldName(name), node);
    else {
      const message = `The event "${name}" is hooked by "${first.document.id}" already, so this never fires.`;
      reporter.warn({ ...placeOf(node), field: "event" }, "hooked-twice", message, "Wire both from the one hook.");
    }
  }
  for (const [node, name] of played) {
    if (hooks.has(foldName(name))) continue;
    const sought = { kind: "playback", name, at: { path: pathOf(node, { field: "event" }) } };
    const { fix, subject } = misspelt(sought, hooks.keys(), "Add a Hook Event node to a client graph.");
    const message = `No client graph hooks the event "${name}".`;
    reporter.warn({ ...placeOf(node), field: "event" }, "unhooked-event", message, fix, subject);
  }
}
