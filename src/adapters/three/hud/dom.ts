/** Styles are set through the CSS object model, which a strict content security policy allows. */
import type { Rgba } from "../../../runtime/messages/format/fields.ts";

export type Style = Partial<Record<keyof CSSStyleDeclaration & string, string>>;

/** A piece of the HUD: text, or more pieces. */
export interface Piece {
  readonly tag?: "div" | "span" | "kbd" | "button";
  /** Its `data-hud` attribute. */
  readonly name?: string;
  readonly style?: Style;
  readonly content?: string | readonly Piece[];
  readonly onClick?: () => void;
}

const drawn = new WeakMap<Element, Piece>();

export function cssColor([red, green, blue, alpha]: Rgba): string {
  return `rgb(${red} ${green} ${blue} / ${(alpha / 255).toFixed(3)})`;
}

/** Makes an element's children match the pieces, touching only what differs from last time. */
export function showPieces(parent: HTMLElement, pieces: readonly Piece[]): void {
  while (parent.children.length > pieces.length) parent.lastElementChild!.remove();
  pieces.forEach((piece, i) => {
    let element = parent.children[i] as HTMLElement | undefined;
    let last = element && drawn.get(element);
    if (!element || last?.tag !== piece.tag || last?.name !== piece.name) {
      const fresh = document.createElement(piece.tag ?? "div");
      if (piece.name) fresh.dataset.hud = piece.name;
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      [element, last] = [fresh, undefined];
    }
    const { style, content = [] } = piece;
    if (style !== last?.style && JSON.stringify(style) !== JSON.stringify(last?.style)) {
      element.removeAttribute("style");
      Object.assign(element.style, style);
    }
    if (typeof content !== "string") {
      if (typeof last?.content === "string") element.textContent = "";
      showPieces(element, content);
    } else if (content !== last?.content) element.textContent = content;
    element.onclick = piece.onClick ?? null;
    drawn.set(element, piece);
  });
}
