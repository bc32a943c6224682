/** Sets a clone up to diff and merge graph files with Cuewire. `.gitattributes` is committed, and the rest is the clone's own. */
import { appendFileSync, chmodSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { extname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { PART_ENDING, PROJECT_FILE } from "../../project/parts.ts";
import { writeWhole } from "../shared/write-file.ts";
import type { Repository } from "./repository.ts";

const EXTENSION = extname(import.meta.url);
const MAIN = fileURLToPath(new URL(`../main${EXTENSION}`, import.meta.url));
const OWN_HOOK = "# Written by cuewire init.";

/** When each has anything to do, so that an ordinary commit does not wait for Node to start. */
const HOOKS = {
  "prepare-commit-msg":
    'test -e "$(git rev-parse --git-path MERGE_HEAD)" || test -e "$(git rev-parse --git-path CHERRY_PICK_HEAD)"',
  "post-rewrite": 'test "$1" = rebase',
};

export type Hook = keyof typeof HOOKS;

const HOOK_NAMES = Object.keys(HOOKS) as Hook[];

/** Git runs drivers and hooks in a POSIX shell on every system. */
function quoted(word: string): string {
  return `'${word.split(sep).join("/").replaceAll("'", "'\\''")}'`;
}

/** With whole paths, since a graphical git client seldom has the terminal's PATH. A checkout needs its loader too. */
function commandLine(repository: Repository, command: string, nodes: string | undefined): string {
  const program = [process.execPath, ...(EXTENSION === ".ts" ? process.execArgv : []), MAIN].map(quoted);
  const options = nodes === undefined ? [] : [quoted(`--nodes=${relative(repository.top, nodes)}`)];
  return [...program, command, ...options].join(" ");
}

function hasAttributes(repository: Repository, folder: string, name: string): boolean {
  const fields = repository.ask("check-attr", "-z", "merge", "diff", "--", repository.pathOf(folder, name));
  return fields[2] === "cuewire" && fields[5] === "cuewire";
}

function hookFile(repository: Repository, name: Hook): string {
  return resolve(repository.top, repository.ask("rev-parse", "--git-path", `hooks/${name}`)[0]!);
}

export function hasHook(repository: Repository, name: Hook): boolean {
  const file = hookFile(repository, name);
  return existsSync(file) && readFileSync(file, "utf8").includes(`--hook=${name}`);
}

/** False too if Node or Cuewire is no longer where it was. */
export function isSetUp(repository: Repository, folder: string): boolean {
  const needed = repository.ask("config", "-z", "--get-all", "merge.cuewire.needs");
  return needed.length > 0 && needed.every(existsSync) && hasAttributes(repository, folder, `any${PART_ENDING}`);
}

/** Returns what it did, and what is left for the user, in sentences. `nodes` is the file of the game's own nodes. */
export function setUpGit(repository: Repository, folder: string, nodes: string | undefined): string[] {
  const told: string[] = [];
  const patterns = [`*${PART_ENDING}`, PROJECT_FILE].filter(
    (each) => !hasAttributes(repository, folder, each.replace("*", "any")),
  );
  if (patterns.length > 0) {
    const file = join(folder, ".gitattributes");
    const old = existsSync(file) ? readFileSync(file, "utf8") : "";
    const end = old.includes("\r\n") ? "\r\n" : "\n";
    const lines = patterns.map((pattern) => `${pattern} merge=cuewire diff=cuewire${end}`);
    appendFileSync(file, (old === "" || old.endsWith("\n") ? "" : end) + lines.join(""));
    told.push(`Added graph files to ${file}. Commit that file.`);
  }
  const merge = commandLine(repository, "merge", nodes);
  for (const [key, value] of Object.entries({
    "merge.cuewire.name": "Cuewire graphs, by meaning",
    "merge.cuewire.driver": `${merge.replaceAll("%", "%%")} --path=%P -- %O %A %B`,
    "merge.cuewire.needs": process.execPath,
    "diff.cuewire.command": `${commandLine(repository, "diff", nodes)} --git --`,
  }))
    repository.run(["config", "--local", "--replace-all", key, value]);
  repository.run(["config", "--local", "--add", "merge.cuewire.needs", MAIN]);
  told.push("Git now compares and merges graph files by meaning in this clone.");

  const hooks = resolve(repository.top, repository.ask("rev-parse", "--git-common-dir")[0]!, "hooks");
  for (const name of HOOK_NAMES) {
    const file = hookFile(repository, name);
    const line = `if ${HOOKS[name]}; then ${merge} --hook=${name} || exit; fi`;
    // Another folder of hooks is shared with other clones, or belongs to a tool.
    if (file === join(hooks, name) && (!existsSync(file) || readFileSync(file, "utf8").includes(OWN_HOOK))) {
      mkdirSync(hooks, { recursive: true });
      writeWhole([file, `#!/bin/sh\n${OWN_HOOK} It merges the files of a project as a whole.\n${line}\n`]);
      chmodSync(file, 0o755);
    } else if (!hasHook(repository, name))
      told.push(
        `${file} is not Cuewire's to write. For merges to reach across a project's files, add this to it: ${line}`,
      );
  }
  return told;
}
