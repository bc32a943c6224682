import { defineNode } from "../../definition/node.ts";
import { all, event, eventArguments, priority } from "../shared/fields.ts";

export const on = defineNode({
  type: "on",
  title: "On Event",
  icon: "zap",
  kind: "source",
  help: "Fires for each event of one kind, and puts its arguments and `who` on the signal.",
  keywords: ["callback", "receive", "listen", "handler", "trigger"],
  presets: [
    {
      title: "Player Joined",
      help: "Fires when a player is added.",
      keywords: ["connect", "spawn"],
      fields: { event: "entityAdded", for: "player" },
    },
    {
      title: "Player Left",
      help: "Fires when a player is removed.",
      keywords: ["disconnect", "quit"],
      fields: { event: "entityRemoved", for: "player" },
    },
  ],
  starter: { fields: { event: "entityAdded" } },
  fields: {
    event,
    if: {
      type: "bool",
      mode: "live",
      sees: "out",
      default: true,
      advanced: true,
      help: "Only the events for which this is true.",
    },
    for: {
      type: "text",
      mode: "literal",
      refers: "tag",
      default: "",
      advanced: true,
      label: "target tagged",
      help: "Only events whose target, or a parent of it, has this tag. That entity is then `self`. For `entityAdded` and `entityRemoved`, it is the tag of `who`.",
    },
    all,
    priority,
  },
  shape: (node) => ({
    outputs: {
      out: {
        adds: {
          ...eventArguments(node),
          ...(node.name("for") && !node.declarations.hasSelf && { self: "entity" }),
          who: "entity",
        },
      },
    },
  }),
  summary: (node) =>
    `on ${node.show("event")}${node.name("for") && ` for ${node.name("for")}`}${node.has("if") ? ` if ${node.show("if")}` : ""}`,
  explain: { fired: (node) => `heard ${node.name("event")}` },
  source: (node) => ({ kind: "callback", event: node.name("event"), tag: node.name("for") }),
});
