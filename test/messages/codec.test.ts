import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { decodeMessage, encodeMessage, GAMES, MESSAGE_NAMES, MessageError } from "../../src/source.ts";
import { bytesOf, hex } from "./outside-data.ts";

const FADE = { duration: 300, holdTime: 1, flags: 10, color: [1, 2, 3, 200] };
const HUD = { channel: 1, x: -1, y: 0.5, color1: [1, 2, 3, 4], color2: [5, 6, 7, 8], effect: 2, text: "" };
const TIMES = { fadeIn: 1, fadeOut: 1, holdTime: 1, fxTime: 1 };

test.for([
  ["tf2", "Fade", FADE, "2c01 0100 0a00 010203c8"],
  ["csgo", "Fade", FADE, "08ac02 1001 180a 2209 0801 1002 1803 20c801"],
  ["dota2", "Fade", FADE, "08ac02 1001 180a 25 010203c8"],
  ["csgo", "HudMsg", { y: 1, holdTime: 2, text: "a" }, "1205 150000803f 4d00000040 5a0161"],
  ["csgo", "TextMsg", { dest: 4, format: "a" }, "0804 1a0161 1a00 1a00 1a00 1a00"],
  ["dota2", "SayText2", { client: -1, params: ["a", "b"] }, "08ffffffffffffffffff01 220161 2a0162"],
  ["l4d2", "SayText2", { client: 1, chat: true, format: "a", params: ["b"] }, "01 01 6100 6200 00 00 00"],
  ["css", "VGUIMenu", { name: "a", show: 1, keys: [["b", "c"]] }, "6100 01 01 6200 6300"],
])("%s lays out %s", ([game, name, fields, expected]) => {
  expect(hex(encodeMessage(game, name, fields))).toBe(hex(bytesOf(expected)));
});

test.for([
  ["tf2", "Fade", { ...FADE, duration: 65_536 }, /"duration".*from 0 to 65535, not 65536/],
  ["csgo", "Fade", { ...FADE, duration: 1.5 }, /"duration".*whole number/],
  ["csgo", "Fade", { ...FADE, color: [0, 0, 256, 0] }, /"color"/],
  ["tf2", "Fade", { ...FADE, flags: undefined }, /"flags" is missing/],
  ["tf2", "Fade", { ...FADE, colour: 1 }, /no field "colour"/],
  ["tf2", "Fade", null, /must be an object/],
  ["dota2", "HudMsg", { ...HUD, ...TIMES }, /no field "fadeIn" in Dota 2/],
  ["dota2", "HintText", { text: "" }, /Dota 2 has no HintText/],
  ["tf2", "Shake", { command: 0, amplitude: NaN, frequency: 1, duration: 1 }, /"amplitude"/],
  ["csgo", "Shake", { amplitude: 1e39 }, /32-bit float/],
  ["tf2", "HintText", { text: "a\0b" }, /zero character/],
  ["tf2", "TextMsg", { dest: 1, format: "", params: ["1", "2", "3", "4", "5"] }, /at most 4/],
  ["constructor", "Fade", FADE, /no game "constructor"/],
  ["tf2", "toString", FADE, /no message "toString"/],
])("%s refuses a wrong %s (%#)", ([game, name, fields, reason]) => {
  expect(() => encodeMessage(game, name, fields)).toThrow(reason);
});

test("text that is too long for its profile is an error, and is never cut", () => {
  const hud = (game, text) => decodeMessage(game, "HudMsg", encodeMessage(game, "HudMsg", { ...HUD, ...TIMES, text }));
  expect(hud("tf2", "é".repeat(110)).text).toBe("é".repeat(110));
  expect(() => hud("tf2", `a${"é".repeat(110)}`)).toThrow("it takes 256 bytes, and Team Fortress 2 allows 255");
  expect(hud("portal2", "a".repeat(476)).text).toHaveLength(476);
  expect(() => hud("portal2", "a".repeat(477))).toThrow(/allows 511/);
  expect(() => hud("protobuf", "a".repeat(20_000))).toThrow(/allows 16384/);
});

test.for([
  ["tf2", "Rumble", "0102", /"flags", the data ends too soon/],
  ["tf2", "Rumble", "01020304", /left over/],
  ["tf2", "Shake", "00 0000c07f 00000000 00000000", /"amplitude"/],
  ["tf2", "SayText2", "0101 6100 6200", /"params", the data ends too soon/],
  ["tf2", "HintText", `${"61".repeat(255)}00`, /256 bytes/],
  ["csgo", "HintText", "0a05 6162", /premature EOF/],
  ["csgo", "HintText", "0801", /wire type is 0, not 2/],
  ["csgo", "HintText", "0a01 ff", /UTF-8/],
  ["csgo", "Fade", "2203 08ac02", /"color"/],
  ["csgo", "Fade", "00", /illegal tag/],
])("%s rejects a malformed %s (%#)", ([game, name, bytes, reason]) => {
  expect(() => decodeMessage(game, name, bytesOf(bytes))).toThrow(reason);
});

test("protobuf passes over unknown fields, takes the last of a repeat and merges nested messages", () => {
  const bytes = bytesOf("0801 0802 7a0161 1205 0d0000803f 1205 1500000040");
  expect(decodeMessage("csgo", "HudMsg", bytes)).toEqual({ channel: 2, x: 1, y: 2 });
});

const byte = fc.nat(255);
const flag = fc.nat(1);
const float = fc.float({ noNaN: true, noDefaultInfinity: true });
const text = fc.string({ unit: "binary", maxLength: 6 }).filter((one) => !one.includes("\0"));
const color = fc.tuple(byte, byte, byte, byte);
const params = fc.tuple(text, text, text, text);
const packed = fc.integer({ min: 0, max: 2 ** 32 - 1 });

function fieldsFor(game, name) {
  const dota = game === "dota2";
  const tint = (key) => (dota ? { [`${key}Packed`]: packed } : { [key]: color });
  const times = dota ? {} : { fadeIn: float, fadeOut: float, holdTime: float, fxTime: float };
  return {
    Fade: { duration: fc.nat(65_535), holdTime: fc.nat(65_535), flags: fc.nat(31), ...tint("color") },
    HudMsg: { channel: byte, x: float, y: float, ...tint("color1"), ...tint("color2"), effect: byte, ...times, text },
    Shake: { command: byte, amplitude: float, frequency: float, duration: float },
    SayText: { client: byte, text, chat: flag },
    SayText2: { client: byte, chat: flag, format: text, params },
    TextMsg: { dest: byte, format: text, params },
    Rumble: { index: byte, data: byte, flags: byte },
    ...(!dota && {
      HintText: { text },
      KeyHintText: { hints: fc.array(text, { maxLength: 4 }) },
      VGUIMenu: { name: text, show: flag, keys: fc.array(fc.tuple(text, text), { maxLength: 4 }) },
    }),
  }[name];
}

const messages = fc.oneof(
  ...[...GAMES, "csgo", "dota2", "csgo", "dota2"].flatMap((game) =>
    MESSAGE_NAMES.filter((name) => fieldsFor(game, name)).map((name) =>
      fc.tuple(fc.constant(game), fc.constant(name), fc.record(fieldsFor(game, name))),
    ),
  ),
);

describe("for every message of every game", () => {
  afterEach(() => vi.unstubAllGlobals());

  test("what is encoded is decoded, with no TextEncoder to hand", () => {
    vi.stubGlobal("TextEncoder", undefined).stubGlobal("TextDecoder", undefined);
    const property = fc.property(messages, ([game, name, fields]) => {
      expect(decodeMessage(game, name, encodeMessage(game, name, fields))).toEqual(fields);
    });
    fc.assert(property, { seed: 2, numRuns: 1500 });
  });

  test("a payload without its last byte is rejected", () => {
    const property = fc.property(messages, ([game, name, fields]) => {
      const bytes = encodeMessage(game, name, fields);
      fc.pre(bytes.length > 0);
      expect(() => decodeMessage(game, name, bytes.subarray(0, -1))).toThrow(MessageError);
    });
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });

  test("damaged bytes give a reason, or fields that can be encoded again", () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.array(byte, { maxLength: 2 })), { minLength: 1 });
    let rejected = 0;
    const property = fc.property(messages, damage, ([game, name, fields], edits) => {
      const bytes = [...encodeMessage(game, name, fields)];
      for (const [at, removed, added] of edits) bytes.splice(at % (bytes.length + 1), removed, ...added);
      let decoded;
      try {
        decoded = decodeMessage(game, name, Uint8Array.from(bytes));
      } catch (error) {
        rejected++;
        return error instanceof MessageError && error.message.startsWith(`${name} is malformed: `);
      }
      return encodeMessage(game, name, decoded) instanceof Uint8Array;
    });
    fc.assert(property, { seed: 4, numRuns: 3000 });
    expect(rejected).toBeGreaterThan(1000);
  });
});

describe("a declared message", () => {
  const types = ["bool", "int", "float", "text", "vec3", "color", "entity"];
  const values = [true, -70_000, 0.5, "é", [1, -2, 0], "#01020304", "A"];
  const everything = {
    name: "All",
    args: Object.fromEntries(
      types.flatMap((type) => [
        [type, type],
        [`${type}s`, `${type}[]`],
      ]),
    ),
  };

  test.for(["protobuf", "tf2"])("carries every type in %s, and zero for what is left out", (game) => {
    const fields = Object.fromEntries(
      types.flatMap((type, i) => [
        [type, values[i]],
        [`${type}s`, [values[i], values[i]]],
      ]),
    );
    const trip = (sent) => decodeMessage(game, everything, encodeMessage(game, everything, sent));
    expect(trip(fields)).toEqual(fields);
    expect(trip({ entitys: [null] })).toMatchObject({ bool: false, int: 0, text: "", entity: null, entitys: [null] });
    expect(() => trip({ int: 2 ** 31 })).toThrow(/"int"/);
  });

  test("uses the bit primitives that it names, in any profile", () => {
    const hit = {
      name: "Hit",
      args: { hp: "int", crit: "bool", yaw: "float", at: "vec3" },
      bits: { hp: "ubits(7)", yaw: "angle(4)", at: "vecCoord" },
    };
    const fields = { hp: 100, crit: true, yaw: 90, at: [0, 0, 0] };
    expect(hex(encodeMessage("protobuf", hit, fields))).toBe("e404");
    expect(decodeMessage("protobuf", hit, bytesOf("e404"))).toEqual(fields);
    expect(() => encodeMessage("tf2", hit, { hp: 128 })).toThrow(/from 0 to 127/);
    expect(() => encodeMessage("tf2", hit, { at: [0, 0, 20_000] })).toThrow(/within ±16384/);
    for (const hp of ["coord", "ubits(33)", "ubits(n)", "constructor"])
      expect(() => encodeMessage("tf2", { ...hit, bits: { hp } }, {})).toThrow(/cannot travel as/);
  });

  test("can have arguments with the names of an object's own parts", () => {
    const odd = JSON.parse('{ "name": "Odd", "args": { "__proto__": "int", "constructor": "text" } }');
    const bytes = encodeMessage("tf2", odd, JSON.parse('{ "__proto__": 3 }'));
    expect(JSON.stringify(decodeMessage("tf2", odd, bytes))).toBe('{"__proto__":3,"constructor":""}');
  });
});
