import { defineConfig } from "vitest/config";

const slow = { testTimeout: 120_000, hookTimeout: 120_000, expect: { poll: { timeout: 30_000 } } };

/** The tests that use Cuewire as a game would, through the built package. */
export default defineConfig({
  test: {
    fileParallelism: false,
    projects: [
      { test: { ...slow, name: "package", include: ["test/package/*.test.ts"], globalSetup: "test/package/pack.ts" } },
      { test: { ...slow, name: "hosts", include: ["test/hosts/*.test.ts"] } },
    ],
  },
});
