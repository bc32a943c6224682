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
  // Its entry for Node is UMD, which a game's bundler cannot follow, and Node cannot load its other one.
  ssr: { noExternal: ["jsonc-parser"], resolve: { mainFields: ["module"] } },
  build: {
    ssr: true,
    target: "es2020",
    license: { fileName: "vendor/LICENSES.md" },
    rolldownOptions: {
      input: entries,
      treeshake: { moduleSideEffects: false, propertyReadSideEffects: false },
      output: {
        preserveModules: true,
        preserveModulesRoot: "src",
        // npm leaves any node_modules out of a package.
        entryFileNames: ({ name }) => `${name.replace(/.*node_modules/, "vendor")}.js`,
      },
    },
  },
});
