import type { ChatSpan } from "../../../runtime/messages/screen/chat.ts";
import type { FadeSample } from "../../../runtime/messages/screen/fades.ts";
import type { HudSample } from "../../../runtime/messages/screen/hud.ts";
import type { ChatSample, TextSample } from "../../../runtime/messages/screen/sample.ts";
import type { Menu } from "../../../runtime/messages/screen/screen.ts";
import { own } from "../../../runtime/values/types.ts";
import { cssColor, type HudElement, type Style } from "./dom.ts";

const MOST_CHAT_LINES = 4;
const GOLD = "#ffd98a";
const COVER: Style = { position: "absolute", inset: "0" };
const HEADLINE: Style = { fontSize: "1.25em", fontWeight: "700" };
const PANEL: Style = { padding: "0.25em 0.7em", borderRadius: "0.4em", background: "#0b0e16c7" };
const CENTRED: Style = { position: "absolute", insetInline: "0", marginInline: "auto", width: "fit-content" };
const KEY: Style = {
  padding: "0 0.4em",
  border: "1px solid",
  borderRadius: "0.3em",
  background: "none",
  font: "inherit",
};

const CHAT_COLORS: Record<ChatSpan["style"], string> = {
  normal: "#f4ecd8",
  old: "#f4ecd8",
  playerName: "#99ccff",
  location: "#66ff66",
  achievement: "#9dc250",
  custom: GOLD,
};

export function fadeElement({ color, modulate }: FadeSample): HudElement {
  if (color[3] === 0) return { name: "fade" };
  return { name: "fade", style: { ...COVER, background: cssColor(color), mixBlendMode: modulate ? "multiply" : "" } };
}

/**
 * Places an element along one axis as HudMsg does: -1 centres it, another negative number is a gap from the far edge, and
 * the gap gives way before the text would leave the screen.
 */
function placed(position: number, axis: "row" | "column", child: HudElement, style?: Style): HudElement {
  if (position === -1)
    return { style: { ...style, display: "flex", flexDirection: axis, justifyContent: "center" }, content: [child] };
  const gap: HudElement = { style: { flex: `0 1 ${Math.abs(position) * 100}%` } };
  return {
    style: { ...style, display: "flex", flexDirection: position < 0 ? `${axis}-reverse` : axis },
    content: [gap, child],
  };
}

export function textElement({ x, y, lines }: HudSample): HudElement {
  const block: HudElement = {
    name: "text",
    style: { ...HEADLINE, flex: "none", maxWidth: "100%", textAlign: x === -1 ? "center" : "left" },
    content: lines.map((runs) => ({
      style: { minHeight: "1lh" },
      content: runs.map(({ text, color: [red, green, blue, alpha], hidden }) => ({
        tag: "span",
        content: text,
        style: {
          color: cssColor([red, green, blue, 255]),
          opacity: `${alpha / 255}`,
          visibility: hidden ? "hidden" : "",
        },
      })),
    })),
  };
  return placed(y, "column", placed(x, "row", block, { flex: "none" }), COVER);
}

export function chatElement(lines: readonly ChatSample[]): HudElement {
  return {
    name: "chat",
    style: { position: "absolute", left: "0.7em", bottom: "20%", maxWidth: "70%", fontSize: "0.9em" },
    content: lines.slice(-MOST_CHAT_LINES).map(({ amount, spans }) => ({
      style: { opacity: `${amount}` },
      content: spans.map(({ text, style, color }) => ({
        tag: "span",
        content: text,
        style: { color: color ? cssColor(color) : CHAT_COLORS[style] },
      })),
    })),
  };
}

export function centerElement({ text }: TextSample): HudElement {
  return { name: "center", content: text, style: { ...CENTRED, ...HEADLINE, top: "36%", textAlign: "center" } };
}

export function hintElement({ text, amount }: TextSample): HudElement {
  const style = { ...CENTRED, ...PANEL, bottom: "5%", maxWidth: "86%", textAlign: "center", color: GOLD };
  return { name: "hint", content: text, style: { ...style, opacity: `${amount}`, fontSize: "0.9em" } };
}

/** `keys` gives the key that is bound to each command, such as "+use". */
export function keyHintElement({ text, amount }: TextSample, keys: Readonly<Record<string, string>>): HudElement {
  return {
    name: "keyHint",
    style: { ...PANEL, position: "absolute", right: "0.7em", top: "58%", maxWidth: "60%", opacity: `${amount}` },
    content: text
      .split(/%([^%\s]+)%/)
      .map((part, i) =>
        i % 2 === 0
          ? { tag: "span", content: part }
          : { tag: "kbd", content: own(keys, part) ?? part, style: { ...KEY, color: GOLD } },
      ),
  };
}

export function menuElement({ name, keys }: Menu, close: () => void): HudElement {
  const title = keys.find(([key]) => key === "title")?.[1] ?? name;
  const lines = keys.filter(([key]) => key !== "title" && !(name === "info" && key === "type"));
  const panel = { ...CENTRED, ...PANEL, top: "14%", minWidth: "50%", maxWidth: "86%", maxHeight: "72%" };
  return {
    name: "menu",
    style: {
      ...panel,
      padding: "0.7em 1em",
      border: "1px solid #ffffff38",
      background: "#121622",
      overflow: "auto",
      pointerEvents: "auto",
    },
    content: [
      { content: title, style: { ...HEADLINE, color: GOLD } },
      ...lines.map(([key, value]) => ({ content: key === "msg" ? value : `${key}: ${value}` })),
      { tag: "button", content: "Close", onClick: close, style: { ...KEY, marginTop: "0.6em", color: "inherit" } },
    ],
  };
}
