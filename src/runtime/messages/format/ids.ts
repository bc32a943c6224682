import { own } from "../../values/types.ts";
import type { MessageName } from "./fields.ts";
import type { Game } from "./profiles.ts";

type Ids = Partial<Record<MessageName, number>>;

const CHAT: Ids = { SayText: 3, SayText2: 4, TextMsg: 5 };
const CSS: Ids = { ...CHAT, HudMsg: 6, Shake: 11, Fade: 12, VGUIMenu: 13, Rumble: 14 };
const L4D: Ids = { ...CSS, HintText: 24, KeyHintText: 25 };

const IDS: Partial<Record<Game, Ids>> = {
  css: CSS,
  hl2dm: { ...CSS, HintText: 20, KeyHintText: 21 },
  l4d: L4D,
  l4d2: L4D,
  tf2: { ...CHAT, HudMsg: 21, Shake: 10, Fade: 11, VGUIMenu: 12, Rumble: 13, HintText: 19, KeyHintText: 20 },
  portal2: { ...CSS, Fade: 13, VGUIMenu: 14, Rumble: 15, HintText: 22, KeyHintText: 23 },
  csgo: {
    VGUIMenu: 1,
    SayText: 5,
    SayText2: 6,
    TextMsg: 7,
    HudMsg: 8,
    Shake: 12,
    Fade: 13,
    Rumble: 14,
    HintText: 23,
    KeyHintText: 24,
  },
  dota2: { Fade: 106, HudMsg: 110, Rumble: 116, SayText: 117, SayText2: 118, Shake: 120, TextMsg: 124 },
};

/** The game's own number for a message, where it is known. Numbers shift between builds, so prefer names. */
export function messageId(game: Game, name: MessageName): number | undefined {
  return own(own(IDS, game), name);
}
