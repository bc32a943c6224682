import { defineConfig } from "@playwright/test";
import { TEST_BROWSER_ARGS, findBrowser } from "./scripts/find-browser.js";

const port = Number(process.env.CUEWIRE_TEST_PORT ?? 4319);

export const webServer = {
  command: `npx vite build && npx vite preview --host 127.0.0.1 --port ${port} --strictPort`,
  port,
  timeout: 180_000,
};

export default defineConfig({
  testDir: "test/browser",
  testMatch: "*.spec.ts",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  // A test that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findBrowser(), args: TEST_BROWSER_ARGS },
  },
  webServer,
});
