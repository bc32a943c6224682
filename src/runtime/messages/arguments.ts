/** The standard messages as graphs see them: seconds, colours and bools in place of the values on the wire. */
import type { Call } from "../effects/call.ts";
import { colorFromBytes, colorToBytes } from "../values/host.ts";
import { numberText } from "../values/text.ts";
import { type HostValue, own, type ValueType, zeroOf } from "../values/types.ts";
import type { MessageFormat } from "./codec/message-format.ts";
import { MessageError } from "./format/error.ts";
import {
  FADE_UNITS_PER_SECOND,
  type FieldData,
  type KeyValue,
  type MessageFields,
  type MessageName,
  type Rgba,
  unpackColor,
} from "./format/fields.ts";

export type Arguments = Readonly<Record<string, ValueType>>;
export type ArgumentValues = Readonly<Record<string, HostValue>>;

export const MESSAGE_ARGUMENTS: Readonly<Record<MessageName, Arguments>> = {
  Fade: { duration: "float", holdTime: "float", flags: "int", color: "color" },
  HudMsg: {
    channel: "int",
    x: "float",
    y: "float",
    color1: "color",
    color2: "color",
    effect: "int",
    fadeIn: "float",
    fadeOut: "float",
    holdTime: "float",
    fxTime: "float",
    text: "text",
  },
  Shake: { command: "int", amplitude: "float", frequency: "float", duration: "float" },
  SayText: { client: "int", text: "text", chat: "bool" },
  SayText2: { client: "int", chat: "bool", format: "text", params: "text[]" },
  TextMsg: { dest: "int", format: "text", params: "text[]" },
  HintText: { text: "text" },
  KeyHintText: { hints: "text[]" },
  Rumble: { index: "int", data: "int", flags: "int" },
  /** `keys` holds a key, its value, the next key, and so on. */
  VGUIMenu: { name: "text", show: "bool", keys: "text[]" },
};

export function isStandard(name: string): name is MessageName {
  return own(MESSAGE_ARGUMENTS, name) !== undefined;
}

/** In a Fade, the only floats are its two times. */
const isFadeTime = (name: MessageName, type: ValueType): boolean => name === "Fade" && type === "float";

function toWire(name: MessageName, arg: string, value: HostValue): FieldData {
  const type = MESSAGE_ARGUMENTS[name][arg]!;
  if (type === "color") return colorToBytes(value as string);
  if (type === "bool") return Number(value);
  if (isFadeTime(name, type)) return Math.trunc((value as number) * FADE_UNITS_PER_SECOND);
  if (arg !== "keys") return value;
  const texts = value as readonly string[];
  return texts.flatMap((key, i) => (i % 2 === 0 ? [[key, texts[i + 1] ?? ""]] : []));
}

export function fromWire(name: MessageName, arg: string, fields: MessageFields): HostValue {
  const type = MESSAGE_ARGUMENTS[name][arg]!;
  const value = fields[arg];
  if (type === "color")
    return colorFromBytes((value as Rgba | undefined) ?? unpackColor(fields[`${arg}Packed`] as number));
  if (value === undefined) return zeroOf(type);
  if (type === "bool") return Boolean(value);
  if (isFadeTime(name, type)) return (value as number) / FADE_UNITS_PER_SECOND;
  return arg === "keys" ? (value as readonly KeyValue[]).flat() : value;
}

/** The fields for some of a message's arguments, without those that its format lacks. */
export function toFields(
  format: Pick<MessageFormat, "name" | "profile" | "takes">,
  values: ArgumentValues,
): MessageFields {
  const { name } = format;
  if (!isStandard(name)) return { ...values };
  const { maxFadeUnits, title } = format.profile;
  const fields: MessageFields = {};
  for (const [arg, value] of Object.entries(values)) if (format.takes(arg)) fields[arg] = toWire(name, arg, value);
  for (const time of name === "Fade" ? ["duration", "holdTime"] : []) {
    const units = (fields[time] ?? 0) as number;
    if (units >= 0 && units <= maxFadeUnits) continue;
    const most = numberText(Math.floor((maxFadeUnits / FADE_UNITS_PER_SECOND) * 100) / 100);
    const given = numberText(values[time] as number);
    throw new MessageError(`A Fade's times must be from 0 to ${most} s in ${title}, not ${given} s.`, time);
  }
  return fields;
}

/** The message with some of its fields replaced. A colour replaces its packed form, and the other way round. */
export function withChanges(call: Call, changes: MessageFields): Call {
  const unchanged = Object.entries(call.fields).filter(
    ([name]) => !isStandard(call.name) || !(name.replace("Packed", "") in changes || `${name}Packed` in changes),
  );
  return { ...call, fields: { ...Object.fromEntries(unchanged), ...changes } };
}
