import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vitest/config";

const slow = {
  retry: process.env.CI ? 1 : 0,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000 } },
};

/** Takes Colyseus from another folder's packages. Its client has had a new name since 0.17. */
function colyseusFrom(folder: string): Plugin {
  return {
    name: "colyseus",
    enforce: "pre",
    resolveId(id) {
      if (!/^(@colyseus\/|colyseus\.js$)/.test(id)) return undefined;
      return this.resolve(id.replace("colyseus.js", "@colyseus/sdk"), resolve(folder, "package.json"));
    },
  };
}

/** The tests that use Cuewire as a game would, through the built package. */
export default defineConfig({
  test: {
    fileParallelism: false,
    projects: [
      { test: { ...slow, name: "package", include: ["test/package/*.test.ts"], globalSetup: "test/package/pack.ts" } },
      { test: { ...slow, name: "hosts", include: ["test/hosts/*.test.ts"] } },
      ...["colyseus-0.17", "colyseus-0.18"].map((name) => ({
        plugins: [colyseusFrom(`test/hosts/${name}`)],
        test: { ...slow, name, include: ["test/hosts/room.test.ts"] },
      })),
    ],
  },
});
