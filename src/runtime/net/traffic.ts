import type { Call } from "../effects/call.ts";
import type { CallObserver } from "../effects/dispatcher.ts";
import type { EffectAction } from "../effects/records.ts";
import type { Engine } from "../engine/engine.ts";
import { nodePath } from "../engine/program.ts";
import { MICROS } from "../values/time.ts";

/** A playback call or message, as the server routes it. Calls from code have no node. */
export interface TrafficCall {
  kind: "call";
  type: "effect" | "event" | "message";
  name: string;
  action: EffectAction;
  graph?: string;
  node?: string;
  /** `graph/id`, or `graph/use/id` inside a subgraph. */
  path?: string;
  fields: Readonly<Record<string, unknown>>;
  /** Counts up, and is kept across snapshots. */
  id: number;
  at: number;
  reliable: boolean;
  key: string | null;
  /** It was made earlier, and is being sent to a player who has just joined. */
  late: boolean;
  /** What goes into each recipient's packet. */
  bytes: Uint8Array;
  /** Every client. `why` is given for one that was skipped. */
  recipients: { client: string; fate: "sent" | "skipped"; why?: string }[];
}

/** What became of a call for one client. Only `dropped` is not final: a reliable packet was lost, and will go again. */
export interface TrafficFate {
  kind: "fate";
  id: number;
  at: number;
  client: string;
  fate: "delivered" | "lost" | "dropped" | "replaced";
}

export type TrafficListener = (traffic: TrafficCall | TrafficFate) => void;

/** Tells a listener of a server's calls. `bytesOf` gives what goes, or would go, into a packet. */
export function trafficObserver(
  { tables, nodes, scheduler }: Engine,
  listener: TrafficListener,
  bytesOf: (call: Call, packed: unknown) => Uint8Array,
): CallObserver {
  const tellFate = (id: number, client: string, fate: TrafficFate["fate"]): void =>
    listener({ kind: "fate", id, at: scheduler.now / MICROS, client, fate });
  return {
    queued(call, { id, packed, reliable }, late, routed) {
      const { type, name, action, key, fields } = call;
      const index = nodes[call.node]?.index;
      const place = index !== undefined && {
        graph: tables.scopes[tables.nodeScopes[index]!]!.graph,
        node: tables.nodeIds[index],
        path: nodePath(tables, index),
      };
      for (const { client, replaced } of routed) if (replaced) tellFate(replaced, client, "replaced");
      const recipients = routed.map(({ client, why }): TrafficCall["recipients"][number] =>
        why ? { client, fate: "skipped", why } : { client, fate: "sent" },
      );
      const at = scheduler.now / MICROS;
      const bytes = bytesOf(call, packed);
      listener({ kind: "call", id, at, type, name, action, ...place, fields, reliable, key, late, bytes, recipients });
    },
    delivered: (id, client) => tellFate(id, client, "delivered"),
  };
}
