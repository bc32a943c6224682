import { RUMBLE } from "../../runtime/messages/format/fields.ts";
import { changedFields, defineSender, linkLiterals, RECIPIENTS, revised, send } from "../shared/define-sender.ts";
import { audienceOf, toSuffix } from "../shared/recipients.ts";

const fields = {
  strength: { type: "float", default: 1, min: 0, max: 1, help: "From 0 to 1." },
  loop: {
    type: "bool",
    mode: "literal",
    default: false,
    help: "It goes on until `stop`, for players who join later too.",
  },
  preset: {
    type: "int",
    mode: "literal",
    default: 14,
    min: 1,
    max: 27,
    advanced: true,
    help: "One of the game's patterns. 12, 13 and 14 hold the left motor, the right motor and both steady.",
  },
  ...RECIPIENTS,
} as const;

const STOP = { data: 0, flags: RUMBLE.STOP };

export const rumble = defineSender({
  type: "rumble",
  title: "Rumble",
  icon: "gamepad-2",
  help: "Shakes players' controllers.",
  keywords: ["vibrate", "haptic", "gamepad", "force feedback", "usermessage"],
  fields,
  inputs: { in: {}, stop: { help: "Ends a loop of this preset.", reads: ["players"] } },
  lasts: (node) => node.literal("loop") === true,
  summary: (node) =>
    `rumble at ${node.show("strength")}${node.literal("loop") ? " until stopped" : ""}${toSuffix(node)}`,
  link: (node) => linkLiterals(node, fields, ["strength", "preset"]),
  revise(node, call) {
    const { loop, preset } = node.fields;
    const { strength } = node.linked as { strength: number | null };
    const values = { index: preset, ...(strength !== null && { data: percent(strength) }) };
    return revised(node, call, { name: "Rumble", lasts: loop, key: keyOf(preset), values });
  },
  stopFields: (node, call) => changedFields(node, call, STOP),
  on: {
    in(node, values) {
      const { loop, preset } = node.fields;
      const data = percent(values.strength);
      const flags = RUMBLE.INITIAL_SCALE | (loop ? RUMBLE.LOOP | RUMBLE.RESTART : 0);
      send(node, "Rumble", { index: preset, data, flags }, audienceOf(node, values), {
        key: loop ? keyOf(preset) : null,
      });
      node.fire("out");
    },
    stop(node, values) {
      const { preset } = node.fields;
      send(node, "Rumble", { index: preset, ...STOP }, audienceOf(node, values), { key: keyOf(preset), stops: true });
    },
  },
});

/** A client tells its rumbles apart by preset alone, so that is their key. */
function keyOf(preset: number): string {
  return `rumble ${preset}`;
}

function percent(strength: number): number {
  return Math.round(Math.max(0, Math.min(1, strength)) * 100);
}
