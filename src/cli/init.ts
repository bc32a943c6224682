import { existsSync, mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { loadCustomNodes } from "../build/custom-nodes.ts";
import { causeOf } from "../build/graph-file.ts";
import { partsBelow, projectAround } from "../build/project-files.ts";
import { printDocument } from "../document/print.ts";
import { FORMAT_VERSION } from "../document/schema.ts";
import { PART_ENDING, PROJECT_FILE } from "../project/parts.ts";
import { Repository } from "./git/repository.ts";
import { setUpGit } from "./git/setup.ts";
import { Failure } from "./shared/failure.ts";
import { counted, plain, print } from "./shared/terminal.ts";
import { writeWhole } from "./shared/write-file.ts";

/** It can be run again at any time, and changes only what is missing or out of date. */
export async function init(given = ".", { nodes, gitOnly }: { nodes?: string; gitOnly?: boolean }): Promise<void> {
  await loadCustomNodes(nodes);
  try {
    mkdirSync(given, { recursive: true });
  } catch (thrown) {
    throw new Failure(`${given}: ${existsSync(given) ? "This is a file, and not a folder." : causeOf(thrown)}`);
  }
  const project = projectAround(join(given, `any${PART_ENDING}`));
  if (project === undefined && !gitOnly && !holdsOnlyProjects(given)) makeProject(given);
  const folder = project ?? given;
  const repository = Repository.around(folder);
  if (repository) for (const line of setUpGit(repository, folder, nodes)) print(plain(line));
  else print('This folder is not in a git repository. After "git init", run this again to set git up.');
}

/** Such as the top of a clone whose game is in a folder. A project here would be a second game, and an empty one. */
function holdsOnlyProjects(folder: string): boolean {
  const repository = Repository.around(folder);
  const files =
    repository?.ask(
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
      "--",
      repository.prefixOf(folder) || ".",
    ) ?? [];
  return files.some((file) => file.endsWith(`/${PROJECT_FILE}`)) && partsBelow(folder).length === 0;
}

function makeProject(folder: string): void {
  const parts = partsBelow(folder).length;
  const graphs = parts > 0 ? [] : [{ name: "main", nodes: [], wires: [] }];
  const file = join(folder, PROJECT_FILE);
  writeWhole([file, printDocument({ cuewire: FORMAT_VERSION, name: basename(resolve(folder)), graphs })]);
  print(plain(`Made the project ${file}.`));
  if (parts > 1) print(`The ${counted(parts, "graph file")} below it are now one game. If they are not, delete it.`);
}
