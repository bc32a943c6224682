import { defineConfig } from "vitest/config";

/** The editor keeps its stores in modules, so each of these files needs its own. The rest share theirs, which is faster. */
const EDITOR = ["test/canvas/*.test.ts", "test/editor/*.test.ts", "test/data/editing.test.ts"];
const BUILT = ["test/firefox/**", "test/hosts/**", "test/package/**"];
const common = { testTimeout: 60_000, restoreMocks: true, unstubGlobals: true };

export default defineConfig({
  test: {
    globalSetup: "test/cli/build.ts",
    projects: [
      { test: { ...common, name: "editor", include: EDITOR } },
      {
        test: {
          ...common,
          name: "library",
          include: ["test/**/*.test.ts"],
          exclude: [...EDITOR, ...BUILT],
          isolate: false,
        },
      },
    ],
  },
});
