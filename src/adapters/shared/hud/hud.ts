import type { ScreenSample } from "../../../runtime/messages/screen/sample.ts";
import type { Menu } from "../../../runtime/messages/screen/screen.ts";
import { showElements, type Style } from "./dom.ts";
import {
  centerElement,
  chatElement,
  fadeElement,
  hintElement,
  keyHintElement,
  menuElement,
  textElement,
} from "./elements.ts";

export interface HudOptions {
  /** The key that a key hint shows for each command, such as `{ "+use": "E" }`. */
  readonly keys?: Readonly<Record<string, string>>;
}

const TEXT_LAYER: Style = { position: "absolute", inset: "0", overflow: "hidden", containerType: "size" };
const TEXT_STYLE: Style = {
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
      { content: hud.map(textElement) },
      chatElement(chat),
      center ? centerElement(center) : {},
      hint ? hintElement(hint) : {},
      keyHint ? keyHintElement(keyHint, this.options.keys ?? {}) : {},
      ...menus.filter((menu) => !this.closed.has(menu)).map((menu) => menuElement(menu, () => close(menu))),
    ];
    showElements(this.element, [
      fadeElement(fade),
      { style: TEXT_LAYER, content: [{ style: TEXT_STYLE, content: words }] },
    ]);
  }

  dispose(): void {
    this.element.remove();
  }
}
