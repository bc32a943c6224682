import type { Audience } from "../../runtime/effects/audience.ts";
import type { ArgumentValues } from "../../runtime/messages/arguments.ts";
import { FADE, FADE_UNITS_PER_SECOND } from "../../runtime/messages/format/fields.ts";
import { FADE_KEY } from "../../runtime/messages/outbox.ts";
import {
  changedFields,
  defineSender,
  knownSettings,
  LEAST_SEEN_SECONDS,
  linkLiterals,
  profileProblem,
  RECIPIENTS,
  revised,
  send,
  type Settings,
} from "../shared/define-sender.ts";
import { DURATION } from "../shared/fields.ts";
import { audienceOf, keyField, lastingKey, STOP_INPUT, toSuffix } from "../shared/recipients.ts";

const SWITCH = { type: "bool", mode: "literal", default: false } as const;

const fields = {
  color: { type: "color", default: "#000000ff", help: "Its alpha is how much of the view it hides at its height." },
  direction: {
    type: "text",
    mode: "literal",
    choices: ["in", "out", "outIn"],
    default: "in",
    help: "`in` starts covered, holds, then clears. `out` covers the view, holds, then vanishes. `outIn` covers, holds and clears.",
  },
  seconds: { ...DURATION, default: 1, help: "How long it takes to cover the view, or to clear." },
  hold: { ...DURATION, default: 0.5, help: "How long the view stays covered." },
  stay: { ...SWITCH, help: "It covers the view and stays until `stop`, for players who join later too." },
  stopSeconds: {
    ...DURATION,
    mode: "literal",
    default: 1,
    advanced: true,
    help: "How long it takes to clear after `stop`.",
  },
  modulate: { ...SWITCH, advanced: true, help: "It tints the view instead of covering it." },
  purge: { ...SWITCH, advanced: true, help: "It first ends every other fade, those that stay too." },
  key: keyField,
  ...RECIPIENTS,
} as const;

/** Null is a field that is computed. */
type Literals = { color: string | null; seconds: number | null; key: string | null };

/** Source drops a fade with no duration before it is ever drawn. */
const INSTANT = 1 / FADE_UNITS_PER_SECOND;
/** How long the first half of `outIn` can wait for a second half that the network has delayed. */
const OVERLAP_SECONDS = 0.25;

function fadeMessage(color: string, seconds: number, holdTime: number, flags: number): ArgumentValues {
  // A negative time is left as it is, to be refused.
  const duration = seconds >= 0 ? Math.max(seconds, INSTANT) : seconds;
  return {
    duration,
    holdTime: holdTime >= 0 ? Math.max(holdTime, LEAST_SEEN_SECONDS - duration) : holdTime,
    flags,
    color,
  };
}

const tint = (modulate: boolean): number => (modulate ? FADE.MODULATE : 0);

function holding(color: string, seconds: number, modulate: boolean): ArgumentValues {
  return { ...fadeMessage(color, seconds, 0, FADE.OUT | FADE.STAYOUT | FADE.PURGE | tint(modulate)), holdTime: 0 };
}

function opening({ color, direction, seconds, hold, stay, modulate, purge }: Settings<typeof fields>): ArgumentValues {
  if (stay) return holding(color, seconds, modulate);
  const flags = (direction === "in" ? FADE.IN : FADE.OUT) | tint(modulate) | (purge ? FADE.PURGE : 0);
  const bridged = direction === "outIn" && hold >= 0 ? Math.max(hold, Math.min(OVERLAP_SECONDS, seconds / 4)) : hold;
  return fadeMessage(color, seconds, bridged, flags);
}

function clearing(color: string, seconds: number, modulate: boolean): ArgumentValues {
  return { ...fadeMessage(color, seconds, 0, FADE.IN | FADE.PURGE | tint(modulate)), holdTime: 0 };
}

const MOST_COLORS = 1024;

function heldBy(key: string, { only = [] }: Audience): string {
  return JSON.stringify([key, ...only.map((player) => player?.id)]);
}

function rememberColor(colors: Map<string, string>, names: readonly string[], color: string): void {
  for (const name of names) {
    colors.delete(name);
    colors.set(name, color);
  }
  for (const oldest of colors.keys()) if (colors.size > MOST_COLORS) colors.delete(oldest);
}

export const fade = defineSender({
  type: "fade",
  title: "Fade",
  icon: "blend",
  help: "Covers or tints players' screens with a colour. Fades that overlap mix their colours.",
  keywords: ["screen", "flash", "blind", "blackout", "tint", "overlay", "usermessage"],
  presets: [
    {
      title: "Damage Flash",
      help: "A brief red flash.",
      keywords: ["hurt", "hit"],
      fields: { color: "#ff000080", seconds: 0.4, hold: 0 },
    },
    { title: "Fade to Black", help: "The screen goes black and stays so until `stop`.", fields: { stay: true } },
  ],
  fields,
  inputs: { in: {}, stop: STOP_INPUT },
  lasts: (node) => node.literal("stay") === true,
  // The colour of each held fade, so that it clears in that colour.
  memory: () => new Map<string, string>(),
  summary: (node) =>
    `fade ${node.literal("stay") ? "out and stay" : node.show("direction").replace("outIn", "out and in")} over ${node.show("seconds")}${toSuffix(node)}`,
  check(node) {
    const settings = knownSettings(node, fields);
    return (
      profileProblem(node, "Fade", opening(settings), (field) => ({
        field: field === "holdTime" ? "hold" : "seconds",
      })) ??
      profileProblem(node, "Fade", clearing(settings.color, settings.stopSeconds, false), () => ({
        field: "stopSeconds",
      }))
    );
  },
  link: (node) => linkLiterals(node, fields, ["color", "seconds", "modulate", "key"]),
  revise(node, call) {
    const { color, seconds, key } = node.linked as Literals;
    const held = holding(color ?? "", seconds ?? 0, node.fields.modulate);
    const values = {
      flags: held.flags!,
      ...(color && { color }),
      ...(seconds !== null && { duration: held.duration! }),
    };
    const now = {
      name: "Fade",
      lasts: node.fields.stay,
      key: key === null ? call.key! : FADE_KEY + lastingKey(node, key),
    } as const;
    if (color) rememberColor(node.memory, [now.key], color);
    return revised(node, call, { ...now, values });
  },
  stopFields(node, call) {
    const { color: _held, ...values } = clearing("", node.fields.stopSeconds, node.fields.modulate);
    return changedFields(node, call, values);
  },
  on: {
    in(node, values) {
      const { direction, stay, modulate, purge } = node.fields;
      const { color, seconds, hold } = values;
      const audience = audienceOf(node, values);
      const key = stay ? FADE_KEY + lastingKey(node, values.key) : null;
      // The PURGE of a lasting fade reaches only its own key, so ending the others takes a message of its own.
      // That is reliable as the fade is, or it would arrive second and end the fade too.
      if (stay && purge) send(node, "Fade", clearing(`${color.slice(0, 7)}00`, 0, false), audience, { reliable: true });
      send(node, "Fade", opening({ ...node.fields, ...values }), audience, { key });
      if (key) rememberColor(node.memory, [key, heldBy(key, audience)], color);
      else if (direction === "outIn")
        node.wait(seconds, "clear", [fadeMessage(color, seconds, hold, FADE.IN | tint(modulate)), audience]);
      node.fire("out");
    },
    stop(node, values) {
      const { stopSeconds, modulate } = node.fields;
      const lasting = { key: FADE_KEY + lastingKey(node, values.key), stops: true };
      const audience = audienceOf(node, values);
      const held = node.memory.get(heldBy(lasting.key, audience)) ?? node.memory.get(lasting.key);
      const color = held ? ((node.linked as Literals).color ?? held) : "#000000ff";
      send(node, "Fade", clearing(color, stopSeconds, modulate), audience, lasting);
    },
  },
  steps: { clear: (node, [message, audience]: [ArgumentValues, Audience]) => send(node, "Fade", message, audience) },
});
