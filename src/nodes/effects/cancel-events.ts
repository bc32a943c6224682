import { defineNode } from "../../definition/node.ts";
import { cuePlayerOf } from "../../runtime/client/cue-player.ts";
import { cancelEvents as cancelQueued } from "../../runtime/client/features.ts";
import { WHO } from "../shared/fields.ts";
import { checkEvent, playbackEvent } from "../shared/playback-fields.ts";

export const cancelEvents = defineNode({
  type: "cancelEvents",
  title: "Cancel Events",
  icon: "ban",
  kind: "effect",
  side: "client",
  help: "Drops this client's queued playback events that have this name and invoker.",
  keywords: ["kill", "playback", "abort", "delayed"],
  starter: { fields: { event: "shot" } },
  fields: { event: playbackEvent, invoker: { type: "entity", default: WHO, help: "Whose events." } },
  check: (node) => checkEvent(node),
  summary: (node) => `cancel ${node.show("event")} of ${node.show("invoker")}`,
  on: {
    in(node, { invoker }) {
      cancelQueued(cuePlayerOf(node.engine)!, node.fields.event, invoker?.id ?? null);
      node.fire("out");
    },
  },
});
