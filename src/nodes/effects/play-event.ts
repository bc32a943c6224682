import { defineNode } from "../../definition/node.ts";
import { cuePlayerOf } from "../../runtime/client/cue-player.ts";
import { localPlayer } from "../../runtime/client/entity-view.ts";
import { PLAYBACK } from "../../runtime/client/service.ts";
import { EVENT_FLAGS, playEvent as play } from "../../runtime/effects/event-call.ts";
import { EVENT_ARGUMENTS, eventScript } from "../../runtime/effects/event-table.ts";
import type { HostArgs } from "../../runtime/engine/options.ts";
import { sentType } from "../../runtime/values/data.ts";
import { toHost } from "../../runtime/values/host.ts";
import type { Value } from "../../runtime/values/types.ts";
import { ARGUMENT_ROWS, DURATION, WHO } from "../shared/fields.ts";
import { checkEvent, declaredValues, playbackEvent } from "../shared/playback-fields.ts";

const FLAG = { type: "bool", mode: "literal", default: false, advanced: true } as const;
const PARAMETER = { default: 0, advanced: true, help: "A value for the hook." } as const;

const FLAG_FIELDS = {
  notHost: "NOTHOST",
  reliable: "RELIABLE",
  global: "GLOBAL",
  update: "UPDATE",
  hostOnly: "HOSTONLY",
  serverOnly: "SERVER",
  clientOnly: "CLIENT",
} as const;

const flagNames = /* @__PURE__ */ Object.keys(FLAG_FIELDS) as (keyof typeof FLAG_FIELDS)[];

export const playEvent = defineNode({
  type: "playEvent",
  title: "Play Event",
  icon: "radio-tower",
  kind: "effect",
  help: "One small call that a client graph hooks, and turns into any number of effects. From the server it reaches those in earshot of the invoker. In a client graph it is queued on that client alone.",
  keywords: ["playback", "network", "rpc", "multicast", "predict", "weapon"],
  starter: { fields: { event: "shot" } },
  fields: {
    event: playbackEvent,
    invoker: { type: "entity", default: WHO, advanced: true, help: "The entity that it comes from: the hook's `who`." },
    notHost: { ...FLAG, help: "Skips the invoker's own client, which has predicted it." },
    reliable: { ...FLAG, help: "It arrives once and in order, however bad the connection." },
    global: { ...FLAG, help: "It reaches those out of earshot too." },
    update: { ...FLAG, help: "Replaces an unsent call of this event from the same invoker." },
    hostOnly: { ...FLAG, help: "Only the invoker's own client gets it." },
    serverOnly: { ...FLAG, help: "In a client graph it does nothing." },
    clientOnly: { ...FLAG, help: "In a server graph it does nothing." },
    delay: { ...DURATION, default: 0, advanced: true, help: "How long each client waits, from its arrival." },
    origin: { type: "vec3", optional: true, advanced: true, help: "By default, the invoker's position." },
    angles: { type: "vec3", optional: true, advanced: true, help: "By default, the invoker's angles." },
    fparam1: { ...PARAMETER, type: "float" },
    fparam2: { ...PARAMETER, type: "float" },
    iparam1: { ...PARAMETER, type: "int" },
    iparam2: { ...PARAMETER, type: "int" },
    bparam1: { ...PARAMETER, type: "bool", default: false },
    bparam2: { ...PARAMETER, type: "bool", default: false },
  },
  rows: { ...ARGUMENT_ROWS, help: "Further values: the arguments of the client-side event with this name." },
  shape: (node) => ({ arguments: new Map(declaredValues(node)) }),
  check: (node) => checkEvent(node, ["in", "out", "event", ...flagNames]),
  summary(node) {
    const flags = flagNames.filter((name) => node.literal(name)).map((name) => FLAG_FIELDS[name]);
    return `play ${node.show("event")}${flags.length > 0 ? ` (${flags.join(", ")})` : ""}`;
  },
  services: [PLAYBACK],
  precache: (node) =>
    eventScript(
      node.name("event"),
      declaredValues(node).map(([name, type]) => [name, sentType(type)]),
    ),
  on: {
    in(node, { invoker, rows, ...standard }) {
      const { engine, fields } = node;
      const playback = engine.service(PLAYBACK);
      const script = playback.scriptOf(node);
      const declared = script.sent.slice(EVENT_ARGUMENTS.length);
      const values = Object.fromEntries([
        ...Object.entries(standard),
        ...declared.map(([name], i) => [name, toHost(rows[i] as Value)]),
      ]) as HostArgs;
      const flags = flagNames.reduce((all, name) => (fields[name] ? all | EVENT_FLAGS[FLAG_FIELDS[name]] : all), 0);
      // A client's own call is its player's, whatever set it off.
      const from = (cuePlayerOf(engine) && localPlayer(engine)) ?? invoker;
      play(engine, playback, { node: node.position, script, flags, invoker: from, values });
      node.fire("out");
    },
  },
});
