import cuewire from "cuewire/vite";
import { defineConfig } from "vite";

/** No eval, no inline script or style, and nothing from any other origin. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; require-trusted-types-for 'script'";

export default defineConfig({
  plugins: [cuewire({ nodes: "nodes.ts" })],
  build: { outDir: "built", chunkSizeWarningLimit: 1000 },
  preview: { headers: { "Content-Security-Policy": POLICY } },
});
