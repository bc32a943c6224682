import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../../runtime/engine/fault.ts";
import { Failure, UsageError } from "./failure.ts";

/**
 * Either every text lands whole, or the old files are left as they were and this throws a Failure that says why. The
 * libraries for this make one `write` call, and miss that a nearly full disk took only part of it. A file whose
 * text is null is removed.
 */
export function writeWhole(...files: (readonly [path: string, text: string | null])[]): void {
  const moves: { path: string; temporary: string; target: string }[] = [];
  const removed = files.flatMap(([path, text]) => (text === null ? path : []));
  let current = "";
  try {
    for (const path of removed)
      for (const needed of [(current = path), dirname(path)]) fs.accessSync(needed, fs.constants.W_OK);
    for (const [path, text] of files) {
      if (text === null) continue;
      const old = fs.statSync((current = path), { throwIfNoEntry: false });
      const target = old ? fs.realpathSync(path) : path;
      const temporary = `${target}.${randomUUID().slice(0, 8)}.tmp`;
      moves.push({ path, temporary, target });
      // The rename would replace a read-only file without complaint.
      if (old) fs.accessSync(target, fs.constants.W_OK);
      fs.writeFileSync(temporary, text, { flag: "wx", flush: true, mode: old?.mode });
      if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
      if (old) fs.chmodSync(temporary, old.mode);
    }
    for (const { path, temporary, target } of moves) {
      current = path;
      fs.renameSync(temporary, target);
    }
    for (const path of removed) fs.rmSync((current = path));
  } catch (thrown) {
    for (const { temporary } of moves) fs.rmSync(temporary, { force: true });
    throw new Failure(`${current} was not written, and is as it was: ${causeOf(thrown)}.`);
  }
}

/** What a command's output would replace, which is nothing if there is no such file yet. */
export function textToReplace(path: string): string {
  try {
    return fs.readFileSync(path, "utf8");
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new UsageError(`The output cannot be ${path}: ${causeOf(thrown)}.`);
  }
}

function causeOf(thrown: unknown): string {
  return CAUSES[(thrown as NodeJS.ErrnoException).code ?? ""] ?? messageOf(thrown);
}

const CAUSES: Partial<Record<string, string>> = {
  EACCES: "it is read-only, or its folder is",
  EISDIR: "it is a folder",
  ENOTDIR: "its path leads through a file",
  ENOSPC: "the disk is full",
  EDQUOT: "your disk quota is used up",
  EFBIG: "it would be larger than this system allows",
};
