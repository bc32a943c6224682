import { create } from "zustand";

const KEY = "cuewire-theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** The look in use. It follows the system until the designer chooses. */
export const useTheme = create<{ dark: boolean }>(() => ({ dark: prefersDark.matches }));

function choose(theme: string): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState({ dark: theme === "dark" });
}

export function toggleTheme(): void {
  const theme = useTheme.getState().dark ? "light" : "dark";
  choose(theme);
  withStorage(() => localStorage.setItem(KEY, theme));
}

export function restoreTheme(): void {
  prefersDark.addEventListener(
    "change",
    ({ matches }) => document.documentElement.dataset.theme ?? useTheme.setState({ dark: matches }),
  );
  withStorage(() => {
    const theme = localStorage.getItem(KEY);
    if (theme) choose(theme);
  });
}

function withStorage(access: () => void): void {
  try {
    access();
  } catch {
    // With storage full or blocked, the choice lasts for this visit.
  }
}
