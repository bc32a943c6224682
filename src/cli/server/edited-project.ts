import { existsSync, lstatSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { causeOf } from "../../build/graph-file.ts";
import { fromHere, partsBelow } from "../../build/project-files.ts";
import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { folderOf, inFile, pathIn } from "../../document/files.ts";
import { decodeText } from "../../document/parse.ts";
import { reprintDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { isPartPath, joinParts, type Part, PROJECT_FILE } from "../../project/parts.ts";
import { parseOwnSide } from "../../refactor/merge/markers.ts";
import { Failure } from "../shared/failure.ts";
import { writeWhole } from "../shared/write-file.ts";
import { hashOf, StatCache } from "./stamp.ts";

/** The hash of each part, by its path and in order. */
export type Manifest = ReadonlyMap<string, string>;

/** An HTTP entity tag. */
export function revisionOf(manifest: Manifest): string {
  return `"${hashOf(JSON.stringify([...manifest].map(String).sort()))}"`;
}

/** The project that `cuewire edit` reads and writes. It writes nothing but parts. */
export class EditedProject {
  readonly name: string;
  readonly id: string;
  readonly folder: string;
  private readonly files = new StatCache((file) => {
    if (!statSync(file).isFile()) throw new Error("It is not an ordinary file.");
    const contents = readFileSync(file);
    return { contents, hash: hashOf(contents) };
  });
  /** The last version of each part that was a document. */
  private readonly parsed = new Map<string, { hash: string; document: CuewireDocument }>();

  constructor(private readonly given: string) {
    this.folder = resolve(given);
    this.name = basename(this.folder);
    this.id = `project ${hashOf(this.folder)}`;
  }

  /** Throws a Failure for a project that the editor could not open. */
  checkUsable(): void {
    try {
      joinParts([...this.read().keys()].map((path) => ({ path, document: this.parse(path) })));
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      const problems = fromHere({ folder: this.given, main: PROJECT_FILE }, thrown.diagnostics);
      throw new Failure(problems.map(formatCause).join("\n"));
    }
  }

  /** Each part, in order. */
  read(): Map<string, { contents: Buffer; hash: string }> {
    return new Map((existsSync(this.folder) ? partsBelow(this.folder) : []).map((path) => [path, this.readPart(path)]));
  }

  /** A part that cannot be read now is given as it last could be. */
  parts(): Part[] {
    return [...this.read().keys()].flatMap((path) => {
      try {
        return { path, document: this.parse(path) };
      } catch {
        return this.parsed.has(path) ? { path, document: this.parsed.get(path)!.document } : [];
      }
    });
  }

  /**
   * Writes some parts, and removes those that are null. Returns the hashes that the parts then have, or undefined,
   * having written nothing, if the project is no longer at `revision`.
   */
  write(changes: ReadonlyMap<string, CuewireDocument | null>, revision: string | undefined): Manifest | undefined {
    const parts = this.read();
    const manifest = manifestOf(parts);
    if (revisionOf(manifest) !== revision) return undefined;
    const texts: [file: string, text: string | null][] = [];
    for (const [path, document] of changes) {
      const old = parts.get(path);
      if (!old) this.checkNewPart(path);
      if (!document && path === PROJECT_FILE) throw new Failure(`A project cannot lose its ${PROJECT_FILE}.`);
      const text = document && reprintDocument(document, (old ?? parts.get(PROJECT_FILE))?.contents.toString() ?? "");
      if (text === null) manifest.delete(path);
      else manifest.set(path, hashOf(text));
      if (manifest.get(path) !== old?.hash) texts.push([join(this.folder, path), text]);
    }
    for (const [file] of texts) mkdirSync(dirname(file), { recursive: true });
    writeWhole(...texts);
    return manifest;
  }

  private readPart(path: string): { contents: Buffer; hash: string } {
    try {
      return this.files.get(join(this.folder, path));
    } catch (thrown) {
      throw new Failure(`${path} cannot be read. ${causeOf(thrown)}`);
    }
  }

  private parse(path: string): CuewireDocument {
    const { contents, hash } = this.readPart(path);
    try {
      if (this.parsed.get(path)?.hash !== hash)
        this.parsed.set(path, { hash, document: parseOwnSide(decodeText(contents)) });
      return this.parsed.get(path)!.document;
    } catch (thrown) {
      throw inFile(path, thrown);
    }
  }

  /** A file that would not be found as a part again would be work lost. */
  private checkNewPart(path: string): void {
    const refuse = (cause: string): never => {
      throw new Failure(`${path} cannot be a part of this project: ${cause}. Choose another file for what is in it.`);
    };
    const statsOf = (at: string) => lstatSync(join(this.folder, at), { throwIfNoEntry: false });
    if (!isPartPath(path) || pathIn("", path) !== path) refuse("it is not a name that one can have");
    for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) {
      if (statsOf(folder)?.isDirectory() === false) refuse(`${folder} is a link, or is not a folder`);
      if (existsSync(join(this.folder, folder, PROJECT_FILE))) refuse(`${folder} is another project`);
    }
    if (statsOf(path)) refuse("something else has that name");
  }
}

export function manifestOf(parts: ReadonlyMap<string, { hash: string }>): Map<string, string> {
  return new Map(Array.from(parts, ([path, { hash }]) => [path, hash]));
}
