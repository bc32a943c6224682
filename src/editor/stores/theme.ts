import { create } from "zustand";
import { preferences } from "./preferences.ts";

const KEY = "cuewire-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The theme in use. It follows the system until the designer chooses. */
export const useTheme = create<{ dark: boolean }>(() => ({ dark: prefersDark.matches }));

function choose(theme: string): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ dark: theme === "dark" });
}

export function toggleTheme(): void {
  const theme = useTheme.getState().dark ? "light" : "dark";
  choose(theme);
  preferences.setItem(KEY, theme);
}

export function restoreTheme(): void {
  prefersDark.addEventListener(
    "change",
    ({ matches }) => document.documentElement.dataset.theme ?? useTheme.setState({ dark: matches }),
  );
  const theme = preferences.getItem(KEY);
  if (theme) choose(theme);
}
