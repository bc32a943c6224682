/** Styles are set through the CSS object model, which a strict content security policy allows. */
import type { Rgba } from "../../../runtime/messages/format/fields.ts";

export type Style = Partial<Record<keyof CSSStyleDeclaration & string, string>>;

/** Describes an element of the HUD, which holds text or more elements. */
export interface HudElement {
  readonly tag?: "div" | "span" | "kbd" | "button";
  /** Its `data-hud` attribute. */
  readonly name?: string;
  readonly style?: Style;
  readonly content?: string | readonly HudElement[];
  readonly onClick?: () => void;
}

const drawn = new WeakMap<Element, HudElement>();

export function cssColor([red, green, blue, alpha]: Rgba): string {
  return `rgb(${red} ${green} ${blue} / ${(alpha / 255).toFixed(3)})`;
}

/** Makes an element's children match their descriptions, touching only what differs from last time. */
export function showElements(parent: HTMLElement, children: readonly HudElement[]): void {
  while (parent.children.length > children.length) parent.lastElementChild!.remove();
  children.forEach((wanted, i) => {
    let element = parent.children[i] as HTMLElement | undefined;
    let last = element && drawn.get(element);
    if (!element || last?.tag !== wanted.tag || last?.name !== wanted.name) {
      const fresh = document.createElement(wanted.tag ?? "div");
      if (wanted.name) fresh.dataset.hud = wanted.name;
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      [element, last] = [fresh, undefined];
    }
    const { style, content = [] } = wanted;
    if (style !== last?.style && JSON.stringify(style) !== JSON.stringify(last?.style)) {
      element.removeAttribute("style");
      Object.assign(element.style, style);
    }
    if (typeof content !== "string") {
      if (typeof last?.content === "string") element.textContent = "";
      showElements(element, content);
    } else if (content !== last?.content) element.textContent = content;
    element.onclick = wanted.onClick ?? null;
    drawn.set(element, wanted);
  });
}
