import type { EffectAction } from "./records.ts";

/** What a call is, and which node made it. Calls from code have no node. */
export interface CallSubject {
  type: "effect" | "event" | "message";
  name: string;
  action: EffectAction;
  graph?: string;
  node?: string;
  /** `graph/id`, or `graph/use/id` inside a subgraph. */
  path?: string;
  fields: Readonly<Record<string, unknown>>;
}

/** A playback call or message, as the server routes it. */
export interface TrafficCall extends CallSubject {
  kind: "call";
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
