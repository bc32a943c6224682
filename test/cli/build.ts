import { build } from "vite";

/** The tests start the command line hundreds of times, and built, it starts in half the time. */
export default async function buildCommandLine() {
  await build({ configFile: "vite.library.config.ts", build: { emptyOutDir: false } });
}
