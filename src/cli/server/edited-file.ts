import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { readGraphText } from "../../build/graph-file.ts";
import { CompileError, formatCause } from "../../document/diagnostics.ts";
import { reprintDocument } from "../../document/print.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { type Part, PROJECT_FILE } from "../../project/parts.ts";
import { parseOwnSide } from "../../refactor/merge/markers.ts";
import { Failure } from "../shared/failure.ts";
import { writeWhole } from "../shared/write-file.ts";
import { hashOf, StatCache } from "./stamp.ts";

/** The one file that `cuewire edit` reads and writes. One that is absent or empty is a new file. */
export class EditedFile {
  readonly name: string;
  readonly id: string;
  readonly folder: string;
  private readonly path: string;
  private readonly documents = new StatCache((path) => parseOwnSide(readGraphText(path)));
  private lastParts: Part[] = [];

  constructor(private readonly given: string) {
    this.path = resolve(given);
    this.folder = dirname(this.path);
    this.name = basename(this.path);
    this.id = `disk ${hashOf(this.path)}`;
  }

  /** Throws a Failure for a file that the editor could not open, and so must not write over. */
  checkUsable(): void {
    if (!existsSync(this.folder)) throw new Failure(`${this.given}: There is no such folder.`);
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (stats && !stats.isFile())
      throw new Failure(`${this.given}: This is not a file, nor a folder with a ${PROJECT_FILE} in it.`);
    try {
      if (stats && stats.size > 0) parseOwnSide(readGraphText(this.path));
    } catch (thrown) {
      throw thrown instanceof CompileError
        ? new Failure(`${this.given}: ${thrown.diagnostics.map(formatCause).join("\n")}`)
        : thrown;
    }
  }

  /** The revision goes by the contents, so touching the file is no change. It is an HTTP entity tag. */
  read(): { contents: Buffer; revision: string } {
    const contents = existsSync(this.path) ? readFileSync(this.path) : Buffer.alloc(0);
    return { contents, revision: `"${hashOf(contents)}"` };
  }

  /** The file as a project of one part. If it cannot be read now, as it last could be. */
  parts(): Part[] {
    try {
      this.lastParts = [{ path: this.name, document: this.documents.get(this.path) }];
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
    }
    return this.lastParts;
  }

  /** Returns the new revision, or undefined, having written nothing, if the file is no longer at `revision`. */
  write(document: CuewireDocument, revision: string | undefined): string | undefined {
    const { contents, revision: current } = this.read();
    const text = reprintDocument(document, contents.toString());
    const next = `"${hashOf(text)}"`;
    // The answer to an earlier try may have been lost.
    if (current === next) return next;
    if (current !== revision) return undefined;
    writeWhole([this.path, text]);
    return next;
  }
}
