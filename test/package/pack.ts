import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    /** A project outside the checkout that has installed the packed package, and nothing else. */
    game: string;
  }
}

export default function pack(project: TestProject) {
  const game = mkdtempSync(join(tmpdir(), "cuewire-game-"));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", game], {
    // Vitest's own NODE_ENV would give the editor React's development build.
    env: { ...process.env, NODE_ENV: undefined },
    stdio: "inherit",
  });
  const [tarball] = readdirSync(game);
  writeFileSync(join(game, "package.json"), '{ "private": true, "type": "module" }');
  execFileSync("npm", ["install", "--silent", "--prefer-offline", `./${tarball}`], { cwd: game });
  project.provide("game", game);
  return () => rmSync(game, { recursive: true });
}
