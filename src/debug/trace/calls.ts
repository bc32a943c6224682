import { roundedText } from "../../definition/explain.ts";
import type { TrafficCall, TrafficFate } from "../../runtime/net/traffic.ts";
import { toMicros } from "../../runtime/values/time.ts";
import type { TraceEntry } from "./trace-entry.ts";

/** A playback call or message, and its fates so far. It is replaced, never changed. */
export interface Call {
  readonly sent: TrafficCall;
  /** The arrival at the node that made it. */
  readonly entry: TraceEntry | null;
  /** The serial of the copy that made it, or 0 outside a behaviour. */
  readonly copy: number;
  /** The latest for each client, with its lost packets so far and whether its player had left by then. Null if they cannot be known. */
  readonly fates: readonly (TrafficFate & { readonly drops: number; readonly hasLeft: boolean })[] | null;
}

export function withFate(call: Call, fate: TrafficFate, hasLeft: boolean): Call {
  const fates = call.fates ?? [];
  const before = fates.find(({ client }) => client === fate.client);
  const drops = (before?.drops ?? 0) + Number(fate.fate === "dropped");
  return { ...call, fates: [...fates.filter((other) => other !== before), { ...fate, drops, hasLeft }] };
}

export interface Delivery {
  readonly client: string;
  readonly state: "skipped" | "sent" | "in flight" | "resending" | "delivered" | "lost" | "cut off" | "replaced";
  /** The same in a few more words. */
  readonly words: string;
}

/** What has become of a call for each client. */
export function deliveriesOf({ sent, fates }: Call): Delivery[] {
  return sent.recipients.map(({ client, fate: routed, why }): Delivery => {
    if (routed === "skipped") return { client, state: "skipped", words: `not sent: ${why ?? "not in the audience"}` };
    if (!fates) return { client, state: "sent", words: "sent" };
    const latest = fates.find((fate) => fate.client === client);
    if (!latest) return { client, state: "in flight", words: "on its way" };
    const drops = `${latest.drops} lost ${latest.drops === 1 ? "packet" : "packets"}`;
    if (latest.fate === "dropped") return { client, state: "resending", words: `being sent again after ${drops}` };
    // Only the end of its connection stops a reliable call.
    if (latest.fate === "lost" && (latest.hasLeft || sent.reliable))
      return { client, state: "cut off", words: `still on its way when ${client} left` };
    if (latest.fate === "lost") return { client, state: "lost", words: "lost on the way, and not reliable" };
    if (latest.fate === "replaced")
      return { client, state: "replaced", words: "replaced by a newer call before it left" };
    const words = `arrived in ${roundedText(toMicros(latest.at - sent.at) / 1000, 1)} ms${latest.drops > 0 ? `, after ${drops}` : ""}`;
    return { client, state: "delivered", words };
  });
}
