import { own } from "../../values/types.ts";
import { FADE, type FieldsOf, type KeyValue, type MessageName, TEXT_DESTINATION } from "../format/fields.ts";
import { formatText, withoutColorCodes } from "./chat.ts";
import { MOST_FADES, type ScreenFade, withFade } from "./fades.ts";
import { type HudText, withHudText } from "./hud.ts";
import { MOST_RUMBLES, type ScreenRumble, withRumble } from "./rumbles.ts";
import { MOST_SHAKES, type ScreenShake, withShake } from "./shakes.ts";

export interface TimedText {
  at: number;
  text: string;
}

export interface ChatLine extends TimedText {
  /** The number of the player who spoke. 0 is the server. */
  client: number;
}

export interface Menu {
  name: string;
  keys: readonly KeyValue[];
}

/** What messages have put on one player's screen: plain JSON, bounded in size. Only `applyMessage` changes it. */
export interface Screen {
  /** The length of the frames in which shakes move. */
  frameSeconds: number;
  fades: ScreenFade[];
  hud: HudText[];
  shakes: ScreenShake[];
  chat: ChatLine[];
  console: TimedText[];
  center: TimedText | null;
  hint: TimedText | null;
  keyHint: TimedText | null;
  rumbles: ScreenRumble[];
  menus: Menu[];
}

const MOST_LINES = 32;
const MOST_MENUS = 8;

export function createScreen(frameSeconds = 1 / 60): Screen {
  const lists = { fades: [], hud: [], shakes: [], chat: [], console: [], rumbles: [], menus: [] };
  return { frameSeconds, ...lists, center: null, hint: null, keyHint: null };
}

/** Takes one item out of a list that has grown too long, and says so. */
function limit(items: unknown[], most: number, what: string, place = 0): string | undefined {
  if (items.length <= most) return undefined;
  items.splice(place, 1);
  return `A screen holds at most ${most} ${what}, so one was dropped.`;
}

function addLine<Line>(lines: Line[], line: Line): undefined {
  if (lines.push(line) > MOST_LINES) lines.shift();
}

function timed(text: string | undefined, at: number): TimedText | null {
  return text ? { at, text } : null;
}

/** The `info` panel with `type` 2 opens its `msg` as an address. */
function opensForbiddenAddress({ name, keys }: Menu): boolean {
  const has = (wanted: string, test: (value: string) => boolean): boolean =>
    keys.some(([key, value]) => key.toLowerCase() === wanted && test(value));
  return (
    name === "info" &&
    has("type", (type) => parseInt(type, 10) === 2) &&
    has("msg", (address) => !/^(https?:\/\/|about:blank$)/i.test(address))
  );
}

type Apply<Fields> = (screen: Screen, fields: Fields, at: number, key: string | null) => string | undefined;

const APPLY: { [Name in MessageName]: Apply<FieldsOf<Name>> } = {
  Fade(screen, fields, at, key) {
    screen.fades = withFade(screen.fades, fields, at, key);
    const oldestPassing = screen.fades.findIndex(({ flags }) => !(flags & FADE.STAYOUT));
    return limit(screen.fades, MOST_FADES, "fades", Math.max(0, oldestPassing));
  },
  HudMsg: (screen, fields, at) => void (screen.hud = withHudText(screen.hud, fields, at)),
  Shake(screen, fields, at) {
    screen.shakes = withShake(screen.shakes, fields, at, screen.frameSeconds);
    return limit(screen.shakes, MOST_SHAKES, "shakes", MOST_SHAKES);
  },
  SayText: (screen, { client = 0, text = "" }, at) => addLine(screen.chat, { at, client, text }),
  SayText2(screen, { client = 0, format = "", params = [] }, at) {
    // The first two are a player's name and words.
    const safe = params.map((param, i) => (i < 2 ? withoutColorCodes(param) : param));
    return addLine(screen.chat, { at, client, text: formatText(format, safe) });
  },
  TextMsg(screen, { dest, format = "", params = [] }, at) {
    const text = formatText(format, params);
    if (dest === TEXT_DESTINATION.CENTER) screen.center = timed(text, at);
    if (dest === TEXT_DESTINATION.CHAT) addLine(screen.chat, { at, client: 0, text });
    if (dest === TEXT_DESTINATION.NOTIFY || dest === TEXT_DESTINATION.CONSOLE) addLine(screen.console, { at, text });
    return undefined;
  },
  HintText: (screen, { text }, at) => void (screen.hint = timed(text, at)),
  KeyHintText(screen, { hints = [] }, at) {
    if (hints.length === 1) screen.keyHint = timed(hints[0], at);
    return undefined;
  },
  Rumble(screen, fields, at) {
    screen.rumbles = withRumble(screen.rumbles, fields, at);
    const oldestPassing = screen.rumbles.findIndex(({ loops }) => !loops);
    return limit(screen.rumbles, MOST_RUMBLES, "rumbles", Math.max(0, oldestPassing));
  },
  VGUIMenu(screen, { name = "", show, keys = [] }) {
    if (show && opensForbiddenAddress({ name, keys })) return "A menu can open only an http or https address.";
    screen.menus = screen.menus.filter((menu) => menu.name !== name);
    if (show) screen.menus.push({ name, keys });
    return limit(screen.menus, MOST_MENUS, "menus");
  },
};

/**
 * Puts a decoded message on a screen at the game time `at`. A name that is not a standard message's changes nothing.
 * `key` names the lasting effect that a Fade belongs to. Returns a warning if something could not be shown.
 */
export function applyMessage(
  screen: Screen,
  name: string,
  fields: object,
  at: number,
  key: string | null = null,
): string | undefined {
  return own(APPLY as Record<string, Apply<object>>, name)?.(screen, fields, at, key);
}
