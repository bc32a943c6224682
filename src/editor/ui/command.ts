import { IS_MAC } from "./input.ts";

/** Something a designer can do by name. The command palette, the shortcuts and the shortcut sheet all read these. */
export interface Command {
  readonly title: string;
  readonly group: "File" | "Edit" | "Build" | "Arrange" | "View" | "Preview" | "Help";
  /** Such as "Mod+Shift+Z", where Mod is Ctrl or ⌘. They never fire while the designer is typing. */
  readonly keys?: readonly string[];
  enabled?(): boolean;
  run(): void;
}

/** A shortcut as this keyboard labels it. */
export function showKeys(keys: string): string {
  return keys.replace("Mod", IS_MAC ? "⌘" : "Ctrl").replace("Alt", IS_MAC ? "⌥" : "Alt");
}
