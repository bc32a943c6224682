import type { TrafficCall, TrafficFate } from "../../runtime/net/traffic.ts";
import type { TraceEntry } from "./trace-entry.ts";

/** A playback call or message, and the news of it so far. More news makes a new object. */
export interface Call {
  readonly sent: TrafficCall;
  readonly entry: TraceEntry | null;
  /** The latest for each client. */
  readonly fates: readonly (TrafficFate & { readonly drops: number })[];
}

export function withFate(call: Call, fate: TrafficFate): Call {
  const before = call.fates.find(({ client }) => client === fate.client);
  const drops = (before?.drops ?? 0) + Number(fate.fate === "dropped");
  return { ...call, fates: [...call.fates.filter((other) => other !== before), { ...fate, drops }] };
}

export interface Delivery {
  readonly client: string;
  readonly state: "skipped" | "in flight" | "resending" | "delivered" | "lost" | "replaced";
  /** The same in a few more words. */
  readonly words: string;
}

/** What has become of a call for each client. */
export function deliveriesOf({ sent, fates }: Call): Delivery[] {
  return sent.recipients.map(({ client, fate: routed, why }): Delivery => {
    if (routed === "skipped") return { client, state: "skipped", words: `not sent: ${why ?? "not in the audience"}` };
    const news = fates.find((fate) => fate.client === client);
    if (!news) return { client, state: "in flight", words: "on its way" };
    const drops = `${news.drops} lost ${news.drops === 1 ? "packet" : "packets"}`;
    if (news.fate === "dropped") return { client, state: "resending", words: `being sent again after ${drops}` };
    if (news.fate === "lost") return { client, state: "lost", words: "lost on the way, and not reliable" };
    if (news.fate === "replaced")
      return { client, state: "replaced", words: "replaced by a newer call before it left" };
    const words = `arrived in ${Math.round((news.at - sent.at) * 1000)} ms${news.drops > 0 ? `, after ${drops}` : ""}`;
    return { client, state: "delivered", words };
  });
}
