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
