import type { Browser } from "@playwright/test";
import { preview } from "vite";
import { launchBrowser } from "./launch.ts";

/** Serves the built editor on loopback and opens a browser, for as long as `work` takes. */
export async function withEditor(work: (browser: Browser, url: string) => Promise<void>): Promise<void> {
  const server = await preview({ logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  const browser = await launchBrowser();
  try {
    await work(browser, server.resolvedUrls!.local[0]!);
  } finally {
    await browser.close();
    await server.close();
  }
}
