import cuewire from "cuewire/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [cuewire()], build: { outDir: "built", chunkSizeWarningLimit: 2000 } });
