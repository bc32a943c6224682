import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

/** The editor, as static files that work under any path. */
export default defineConfig({
  root: "src/editor",
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  // The scan does not follow workers by itself, and finding their imports late reloads the page.
  optimizeDeps: { entries: ["index.html", "**/worker.ts"] },
  build: {
    outDir: "../../dist/editor",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // React Flow's compiled hooks begin with "use no memo", which means nothing once they are compiled.
      checks: { moduleLevelDirective: false },
      // Both chunks are needed for the first screen, and are fetched side by side. three.js and the manual come on demand.
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules.*js$/, tags: ["$initial"] }] } },
    },
    license: { fileName: "LICENSES.md" },
  },
});
