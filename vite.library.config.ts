import { defineConfig } from "vite";
import manifest from "./package.json" with { type: "json" };
import { nodeLogic } from "./scripts/node-logic-plugin.ts";

const entries = [...Object.values(manifest.exports), { default: manifest.bin.cuewire }]
  .filter((target) => typeof target === "object")
  .map((target) => target.default.replace(/^(\.\/)?dist\/(.*)\.js$/, "src/$2.ts"));

/** The library and the command line. Each module stays a file, so that a game's bundler takes only what it uses. */
export default defineConfig({
  plugins: [nodeLogic()],
  logLevel: "warn",
  build: {
    ssr: true,
    target: "es2020",
    rolldownOptions: {
      input: entries,
      treeshake: { moduleSideEffects: false, propertyReadSideEffects: false },
      output: { preserveModules: true, preserveModulesRoot: "src", entryFileNames: "[name].js" },
    },
  },
});
