import { useSyncExternalStore } from "react";

const SYSTEM_IS_DARK = matchMedia("(prefers-color-scheme: dark)");

function subscribe(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  SYSTEM_IS_DARK.addEventListener("change", listener);
  return () => {
    observer.disconnect();
    SYSTEM_IS_DARK.removeEventListener("change", listener);
  };
}

/** Changes whenever the colours do, so that a bitmap can be painted again. */
export function useThemeKey(): string {
  return useSyncExternalStore(subscribe, () => `${document.documentElement.dataset.theme} ${SYSTEM_IS_DARK.matches}`);
}
