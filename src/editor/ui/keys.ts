const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** A shortcut as this keyboard labels it. */
export function showKeys(keys: string): string {
  return keys.replace("Mod", IS_APPLE ? "⌘" : "Ctrl").replace("Alt", IS_APPLE ? "⌥" : "Alt");
}
