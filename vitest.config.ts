import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/firefox/**", "test/hosts/**", "test/package/**"],
    testTimeout: 60_000,
  },
});
