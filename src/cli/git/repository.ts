/** Runs git. Every name reaches it as an argument, and never through a shell. */
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathIn } from "../../document/files.ts";
import { Failure } from "../shared/failure.ts";

function runGit(folder: string, args: readonly string[], input?: string): { output?: Buffer; cause: string } {
  const { status, stdout, stderr, error } = spawnSync("git", ["--literal-pathspecs", ...args], {
    cwd: folder,
    input,
    maxBuffer: Infinity,
  });
  return { output: status === 0 ? stdout : undefined, cause: error?.message ?? stderr.toString().trim() };
}

export class Repository {
  private constructor(
    /** The top of its working tree, where every path that it takes or gives starts. */
    readonly top: string,
    private readonly own: string,
  ) {}

  /** Undefined if the folder is in none, or git is not installed. */
  static around(folder: string): Repository | undefined {
    const { output } = runGit(folder, ["rev-parse", "--show-toplevel", "--absolute-git-dir"]);
    const [top, own] = output?.toString().split("\n") ?? [];
    return top && own ? new Repository(realpathSync(top), own) : undefined;
  }

  /** Throws a Failure with what git said. */
  run(args: readonly string[], input?: string): Buffer {
    const { output, cause } = runGit(this.top, args, input);
    if (!output) throw new Failure(`git ${args[0]} failed: ${cause}`);
    return output;
  }

  /** The lines of an answer, or with `-z` its fields. None if git fails. */
  ask(...args: string[]): string[] {
    const text = runGit(this.top, args).output?.toString() ?? "";
    return text.split(args.includes("-z") ? "\0" : "\n").filter(Boolean);
  }

  /** The commit that a branch, a tag or anything else that git understands stands for. */
  commitOf(name: string): string | undefined {
    return this.ask("rev-parse", "--quiet", "--verify", "--end-of-options", `${name}^{commit}`)[0];
  }

  isIgnored(path: string): boolean {
    return this.ask("--no-literal-pathspecs", "check-ignore", "--", `./${path}`).length > 0;
  }

  /** One of the files in which git keeps the state of this working tree, if it is there. */
  stateFile(name: string): string | undefined {
    return existsSync(join(this.own, name)) ? join(this.own, name) : undefined;
  }

  /** Git's path for one from a folder on disk. */
  pathOf(folder: string, path: string): string {
    return pathIn(this.prefixOf(folder), path);
  }

  prefixOf(folder: string): string {
    return pathIn("", realpathSync(resolve(folder)).slice(this.top.length + 1));
  }

  /** The contents of many blobs, in one call. */
  blobs(ids: readonly string[]): Buffer[] {
    const output = this.run(["cat-file", "--batch"], ids.map((id) => `${id}\n`).join(""));
    let at = 0;
    return ids.map((id) => {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("utf8", at, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new Failure(`This clone lacks the object ${id}.`);
      at = start + size + 1;
      return output.subarray(start, start + size);
    });
  }
}
