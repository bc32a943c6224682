/** The files that a document names. A path has forward slashes, and starts from the folder of the graph file or project. */
import { messageOf } from "../runtime/engine/fault.ts";
import { CompileError } from "./diagnostics.ts";

export interface Files {
  /** Undefined if there is no such file. Throws an error that says why if there is one and it cannot be read. */
  read(path: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  /** The names of a folder's files that end in this way, in order. Without it, no file is found that is not named. */
  list?(folder: string, ending: string): readonly string[] | Promise<readonly string[]>;
}

const ROOT = /^(\/\/?|[a-z]:\/)/i;

/** Without its last slash. Empty for a file in the starting folder. */
export function folderOf(file: string): string {
  return file.slice(0, Math.max(file.lastIndexOf("/"), ROOT.exec(file)?.[0].length ?? 0));
}

/** Where a path leads from a folder, with no "." in it, and ".." only at its start. */
export function pathIn(folder: string, path: string): string {
  const given = path.replaceAll("\\", "/");
  const whole = ROOT.test(given) || folder === "" ? given : `${folder.replace(/\/$/, "")}/${given}`;
  const root = ROOT.exec(whole)?.[0] ?? "";
  const steps: string[] = [];
  for (const step of whole.slice(root.length).split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  return root + steps.join("/");
}

/** The reverse, for a folder at or below the starting one. */
export function pathFrom(folder: string, path: string): string {
  if (ROOT.test(path) || folder === "") return path;
  const [from, to] = [folder.split("/"), path.split("/")];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** Throws a CompileError if the file cannot be read. `what` is what it should have been, such as "tileset". */
export async function readNamedFile(files: Files, path: string, what: string): Promise<Uint8Array> {
  let cause = "There is no such file.";
  try {
    const bytes = await files.read(path);
    if (bytes) return bytes;
  } catch (thrown) {
    cause = messageOf(thrown);
  }
  const message = `The ${what} "${path}" cannot be read. ${cause}`;
  throw new CompileError([{ severity: "error", code: "unreadable", message }]);
}

/** What was thrown, with `file` as the place of each of its problems that has no file yet. */
export function inFile(file: string, thrown: unknown): unknown {
  if (!(thrown instanceof CompileError)) return thrown;
  return new CompileError(thrown.diagnostics.map((diagnostic) => ({ file, ...diagnostic })));
}
