import { type ReactElement, useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { useCanvas } from "../state/stores.ts";

const DELAY_MS = 500;
const WIDTH = 300;

/** One tip serves every element of the canvas that has `data-help`. With several lines, the first is its title. */
export function HelpTip({ within }: { within: HTMLElement }): ReactElement | null {
  const [tip, setTip] = useState<{ lines: string[]; box: DOMRect }>();
  const covered = useCanvas(({ overlay }) => overlay !== null);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const hide = (): void => {
      clearTimeout(timer);
      setTip(undefined);
    };
    const show = (target: Element): void => {
      hide();
      const element = target.closest("[data-help]");
      if (!element) return;
      const lines = element.getAttribute("data-help")!.replaceAll("`", "").split("\n");
      timer = setTimeout(
        () => element.isConnected && setTip({ lines, box: element.getBoundingClientRect() }),
        DELAY_MS,
      );
    };
    within.addEventListener("pointerover", ({ target, buttons }) => buttons === 0 && show(target as Element), options);
    within.addEventListener(
      "focusin",
      ({ target }) => (target as Element).matches(":focus-visible") && show(target as Element),
      options,
    );
    for (const type of ["pointerleave", "pointerdown", "wheel", "keydown", "focusout"])
      within.addEventListener(type, ({ target }) => (type !== "pointerleave" || target === within) && hide(), options);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [within]);
  if (!tip || covered) return null;
  const { lines, box } = tip;
  const above = box.top > 140;
  const style = {
    left: Math.max(8, Math.min(box.left, innerWidth - WIDTH - 8)),
    ...(above ? { bottom: innerHeight - box.top + 6 } : { top: box.bottom + 6 }),
  };
  return createPortal(
    <div className="popup tooltip help-tip" role="tooltip" style={style}>
      {lines.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
    </div>,
    document.body,
  );
}
