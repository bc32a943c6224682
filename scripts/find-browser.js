import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

/** The path of a program on PATH or where Debian keeps games, or undefined. */
export function findProgram(name) {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/games"];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** The browser named by CUEWIRE_BROWSER, else one on PATH. Undefined leaves it to Playwright's own download. */
export function findBrowser() {
  const { CUEWIRE_BROWSER: chosen } = process.env;
  return chosen ? (findProgram(chosen) ?? chosen) : NAMES.map(findProgram).find(Boolean);
}

/** Firefox on PATH, or undefined. */
export function findFirefox() {
  return findProgram("firefox") ?? findProgram("firefox-esr");
}

/** WebGL in software, and none of the browser's own network traffic. */
export const BROWSER_ARGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** With no GPU, composing the page in software takes half the CPU. It moves work to the main thread, so it is not for timing. */
export const TEST_BROWSER_ARGS = [...BROWSER_ARGS, "--disable-gpu-compositing"];
