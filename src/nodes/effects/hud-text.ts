import type { NodeView, Problem } from "../../definition/node.ts";
import type { Declarations } from "../../document/declarations.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { fileCatalog } from "../../runtime/messages/catalog.ts";
import { codecOf } from "../../runtime/messages/envelope.ts";
import { sendFitted } from "../../runtime/messages/fit-text.ts";
import { HUD_CHANNELS } from "../../runtime/messages/format/fields.ts";
import {
  defineSender,
  knownSettings,
  LEAST_SEEN_SECONDS,
  profileProblem,
  RECIPIENTS,
  send,
  type Settings,
  TEXT,
} from "../shared/define-sender.ts";
import { DURATION } from "../shared/fields.ts";
import { audienceOf, toSuffix } from "../shared/recipients.ts";

/** In the order of their numbers on the wire. */
const EFFECTS = ["fade", "flicker", "typewriter"] as const;
const TIMES = ["hold", "fadeIn", "fadeOut", "letterSeconds", "highlightSeconds"] as const;

const fields = {
  text: { ...TEXT, default: "Hello", help: "What it says. Empty text clears the channel." },
  color: { type: "color", default: "#ffffffff", help: "Its colour. The alpha is not used." },
  hold: { ...DURATION, default: 3, help: "How long it stays once it is all there." },
  x: {
    type: "float",
    default: -1,
    advanced: true,
    help: "From 0 at the left to 1. -1 centres it, and other negative values count from the right.",
  },
  y: {
    type: "float",
    default: 0.3,
    advanced: true,
    help: "From 0 at the top to 1. -1 centres it, and other negative values count from the bottom.",
  },
  effect: {
    type: "text",
    mode: "literal",
    choices: EFFECTS,
    default: "fade",
    advanced: true,
    help: "How it appears. Source draws `flicker` just like `fade`.",
  },
  channel: {
    type: "int",
    optional: true,
    min: 0,
    max: HUD_CHANNELS - 1,
    advanced: true,
    help: "Text replaces what is on its channel, from 0 to 5. Left out, texts share a channel if they share a position.",
  },
  fadeIn: { ...DURATION, default: 0.1, advanced: true, help: "How long it takes to appear, unless it is typed." },
  fadeOut: { ...DURATION, default: 0.5, advanced: true, help: "How long it takes to go." },
  letterSeconds: { ...DURATION, default: 0.05, advanced: true, help: "The typewriter's time for each character." },
  highlight: {
    type: "color",
    default: "#ffb000ff",
    advanced: true,
    help: "The colour in which the typewriter strikes a character.",
  },
  highlightSeconds: {
    ...DURATION,
    default: 0.25,
    advanced: true,
    help: "How long a character takes to lose the highlight.",
  },
  ...RECIPIENTS,
} as const;

function hudMessage(settings: Settings<typeof fields>, ownChannel: number): ArgumentValues {
  const { text, color, hold, x, y, effect, channel, fadeIn, fadeOut, letterSeconds, highlight } = settings;
  return {
    channel: channel ?? ownChannel,
    x,
    y,
    color1: color,
    color2: highlight,
    effect: EFFECTS.indexOf(effect),
    fadeIn: effect === "typewriter" ? letterSeconds : fadeIn,
    fadeOut,
    holdTime: Math.max(hold, LEAST_SEEN_SECONDS - fadeOut),
    fxTime: settings.highlightSeconds,
    text,
  };
}

const freeChannels = /* @__PURE__ */ new WeakMap<Declarations, number[]>();

/** The channels that no node of the file names. The two sides take them from opposite ends. */
function unnamedChannels(declarations: Declarations): number[] {
  if (!freeChannels.has(declarations)) {
    const nodes = declarations.document.graphs.flatMap((graph) => graph.nodes ?? []);
    const named = new Set(nodes.filter(({ type }) => type === hudText.type).map((node) => node.fields?.channel));
    const all = Array.from({ length: HUD_CHANNELS }, (_, channel) => channel);
    const unnamed = all.filter((channel) => !named.has(channel));
    const free = unnamed.length > 0 ? unnamed : all;
    freeChannels.set(declarations, declarations.side === "server" ? free : free.reverse());
  }
  return freeChannels.get(declarations)!;
}

const knownPositions = /* @__PURE__ */ new WeakMap<Declarations, Map<string, number>>();

/** Gives each position its own channel, so that texts in different places do not erase each other, until none is left. */
function ownChannel(node: NodeView): number | undefined {
  const positions = knownPositions.get(node.declarations) ?? new Map<string, number>();
  const position = `${node.show("x")} ${node.show("y")}`;
  if (!positions.has(position)) knownPositions.set(node.declarations, positions.set(position, positions.size));
  return unnamedChannels(node.declarations)[positions.get(position)!];
}

function chooseChannel(node: NodeView): number {
  if (node.has("channel")) return 0;
  const free = unnamedChannels(node.declarations);
  return ownChannel(node) ?? free[free.length - 1]!;
}

const OUT_OF_CHANNELS: Problem = {
  severity: "warning",
  code: "hud-channels",
  field: "channel",
  message: `A screen has ${HUD_CHANNELS} channels, so this text shares one with a text elsewhere, and each erases the other.`,
  fix: "Give the same channel to texts that never show together.",
};

export const hudText = defineSender({
  type: "hudText",
  title: "HUD Text",
  icon: "type",
  help: "Shows text on players' screens, at a position, for a time.",
  keywords: ["screen", "title", "caption", "label", "message", "print", "hudmsg", "usermessage"],
  presets: [
    {
      title: "Typewriter Text",
      help: "Text that is typed out.",
      fields: { text: "Chapter One", effect: "typewriter" },
    },
  ],
  fields,
  summary: (node) => `show ${node.show("text")}${toSuffix(node)}`,
  check(node) {
    const problem = profileProblem(node, "HudMsg", hudMessage(knownSettings(node, fields), 0), (field = "text") => ({
      field: field in fields ? field : undefined,
    }));
    const lost = TIMES.find((time) => node.has(time));
    if (problem) return problem;
    if (!node.has("channel") && ownChannel(node) === undefined) return OUT_OF_CHANNELS;
    if (!lost) return undefined;
    const codec = codecOf(fileCatalog(node.declarations), "HudMsg");
    if (codec.takes("holdTime")) return undefined;
    const message = `HudMsg carries no times in ${codec.profile.title}, so this has no effect.`;
    return { severity: "warning", code: "message-limit", field: lost, message, fix: "Remove it." };
  },
  link: chooseChannel,
  on: {
    in(node, values) {
      const negative = TIMES.find((time) => values[time] < 0);
      if (negative) node.fail(`"${negative}" cannot be negative, and is ${values[negative]}.`);
      sendFitted({ ...node.fields, ...values }, ["text"], (fitted) =>
        send(node, "HudMsg", hudMessage(fitted, node.linked as number), audienceOf(node, values)),
      );
      node.fire("out");
    },
  },
});
