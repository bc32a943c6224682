import { type Browser, chromium } from "@playwright/test";
import { BROWSER_ARGS, findBrowser, TEST_BROWSER_ARGS } from "../../scripts/find-browser.js";
import { sized } from "../measure.ts";

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: sized(BROWSER_ARGS, TEST_BROWSER_ARGS) });
}
