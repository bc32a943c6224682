import { readdirSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { folderWith, output } from "../cli/programs.ts";

export const GAME = inject("game");
export const INSTALLED = join(GAME, "node_modules/cuewire");

/** A folder in the game that has installed the package, with the command line and a Node that refuses eval. */
export function inGame(files: Parameters<typeof folderWith>[0]) {
  const folder = folderWith(files, GAME);
  return {
    folder,
    cuewire: (...args: string[]) => output(join(GAME, "node_modules/.bin/cuewire"), args, folder),
    nodeWithoutEval: (file: string) => output("node", ["--disallow-code-generation-from-strings", file], folder),
  };
}

/** Installs the packed package, and these others, in a folder that has a package.json. */
export function install(folder: string, ...packages: string[]): void {
  const tarball = readdirSync(GAME).find((name) => name.endsWith(".tgz"))!;
  output("npm", ["install", "--prefer-offline", join(GAME, tarball), ...packages], folder);
}
