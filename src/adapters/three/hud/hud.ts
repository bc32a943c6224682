import type { ScreenSample } from "../../../runtime/messages/screen/sample.ts";
import type { Menu } from "../../../runtime/messages/screen/screen.ts";
import { showPieces, type Style } from "./dom.ts";
import { centerPiece, chatPiece, fadePiece, hintPiece, keyHintPiece, menuPiece, textPiece } from "./pieces.ts";

export interface HudOptions {
  /** The key that a key hint shows for each command, such as `{ "+use": "E" }`. */
  readonly keys?: Readonly<Record<string, string>>;
}

const WORDS: Style = { position: "absolute", inset: "0", overflow: "hidden", containerType: "size" };
const TYPE: Style = {
  height: "100%",
  color: "#fff",
  fontSize: "clamp(11px, 5px + 2.4cqmin, 26px)",
  fontWeight: "500",
  lineHeight: "1.3",
  whiteSpace: "pre-wrap",
  overflowWrap: "anywhere",
  textShadow: "0 1px 2px #000, 0 0 5px #0009",
};

/** Draws fades, HUD text, chat, hints and menus as ordinary elements over a view. It needs no WebGL. */
export class Hud {
  private readonly element = document.createElement("div");
  private readonly closed = new WeakSet<Menu>();

  /** It covers `parent`, which must be positioned. A modulating fade needs the canvas in the same stacking context. */
  constructor(
    parent: HTMLElement,
    private readonly options: HudOptions = {},
  ) {
    Object.assign(this.element.style, { position: "absolute", inset: "0", pointerEvents: "none" });
    parent.append(this.element);
  }

  show(screen: ScreenSample): void {
    const { fade, hud, chat, center, hint, keyHint, menus } = screen;
    const close = (menu: Menu): void => {
      this.closed.add(menu);
      this.show(screen);
    };
    const words = [
      { content: hud.map(textPiece) },
      chatPiece(chat),
      center ? centerPiece(center) : {},
      hint ? hintPiece(hint) : {},
      keyHint ? keyHintPiece(keyHint, this.options.keys ?? {}) : {},
      ...menus.filter((menu) => !this.closed.has(menu)).map((menu) => menuPiece(menu, () => close(menu))),
    ];
    showPieces(this.element, [fadePiece(fade), { style: WORDS, content: [{ style: TYPE, content: words }] }]);
  }

  dispose(): void {
    this.element.remove();
  }
}
