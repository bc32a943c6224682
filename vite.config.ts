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
    license: { fileName: "LICENSES.md" },
  },
});
