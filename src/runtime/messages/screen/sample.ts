import { type ChatSpan, chatSpans } from "./chat.ts";
import { type FadeSample, sampleFades } from "./fades.ts";
import { type HudSample, sampleHud } from "./hud.ts";
import { rumblesOn, type ScreenRumble } from "./rumbles.ts";
import type { ChatLine, Menu, Screen, TimedText } from "./screen.ts";
import { sampleShakes, type ShakeSample } from "./shakes.ts";

export interface TextSample extends TimedText {
  /** From 0 to 1: its opacity, or how far a hint has grown. */
  amount: number;
}

export interface ChatSample extends ChatLine, TextSample {
  spans: ChatSpan[];
}

/** Everything to draw at one instant. */
export interface ScreenSample {
  fade: FadeSample;
  hud: HudSample[];
  shake: ShakeSample;
  /** Oldest first. */
  chat: ChatSample[];
  center: TextSample | null;
  hint: TextSample | null;
  /** `%+use%` in its text stands for the key that is bound to that command. */
  keyHint: TextSample | null;
  rumbles: ScreenRumble[];
  menus: readonly Menu[];
}

/** Seconds from arrival: until it is fully there, until it starts to go, and until it has gone. */
type Envelope = readonly [full: number, leaving: number, gone: number];

const CHAT: Envelope = [0, 11, 12];
const CENTER: Envelope = [0, 2, 2];
const HINT: Envelope = [0.3, 10.2, 10.5];
const KEY_HINT: Envelope = [0.5, 12, 13];

function shown(text: TimedText | null, [full, leaving, gone]: Envelope, now: number): TextSample | null {
  if (!text) return null;
  const age = now - text.at;
  if (age < 0 || age >= gone) return null;
  return { ...text, amount: age < full ? age / full : age > leaving ? (gone - age) / (gone - leaving) : 1 };
}

/** What a screen shows at a game time. It changes nothing, so any time from its last message on can be sampled. */
export function sampleScreen(screen: Screen, now: number): ScreenSample {
  return {
    fade: sampleFades(screen.fades, now),
    hud: sampleHud(screen.hud, now),
    shake: sampleShakes(screen.shakes, now, screen.frameSeconds),
    chat: screen.chat.flatMap((line) => {
      const visible = shown(line, CHAT, now);
      return visible ? [{ ...line, ...visible, spans: chatSpans(line.text) }] : [];
    }),
    center: shown(screen.center, CENTER, now),
    hint: shown(screen.hint, HINT, now),
    keyHint: shown(screen.keyHint, KEY_HINT, now),
    rumbles: rumblesOn(screen.rumbles, now),
    menus: screen.menus,
  };
}
