import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

/** The editor, as static files that work under any path. */
export default defineConfig({
  root: "src/editor",
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: { outDir: "../../dist/editor", emptyOutDir: true, chunkSizeWarningLimit: 2000 },
});
