import { posix } from "node:path";
import { filesFrom } from "../../build/graph-file.ts";
import { parseParts, type ProjectLocation } from "../../build/project-files.ts";
import { type Files, folderOf, pathIn } from "../../document/files.ts";
import { decodeText } from "../../document/parse.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { inPathOrder, isPartPath, joinParts, type Part, PROJECT_FILE } from "../../project/parts.ts";
import { EMPTY_DOCUMENT } from "../../refactor/merge/sides.ts";
import type { Repository } from "./repository.ts";

/** The files of one commit. */
export class Commit {
  /** By git's path. */
  readonly entries = new Map<string, { mode: string; blob: string }>();

  constructor(
    private readonly repository: Repository,
    readonly id: string,
  ) {
    for (const entry of repository.ask("ls-tree", "-r", "-z", id)) {
      const tab = entry.indexOf("\t");
      const [mode, type, blob] = entry.slice(0, tab).split(" ") as [string, string, string];
      if (type === "blob") this.entries.set(entry.slice(tab + 1), { mode, blob });
    }
  }

  blobAt(path: string): string | undefined {
    return this.entries.get(path)?.blob;
  }

  /** The bytes of each part that a project had, in order. */
  contentsOf({ folder, main }: ProjectLocation): Map<string, Buffer> {
    const prefix = this.repository.prefixOf(folder);
    const below = [...this.entries.keys()].flatMap((path) =>
      prefix === "" ? path : path.startsWith(`${prefix}/`) ? path.slice(prefix.length + 1) : [],
    );
    const nested = below.filter((path) => path.endsWith(`/${PROJECT_FILE}`)).map((path) => `${folderOf(path)}/`);
    const isPart = (path: string): boolean =>
      main === PROJECT_FILE ? isPartPath(path) && !nested.some((other) => path.startsWith(other)) : path === main;
    const paths = inPathOrder(below.filter(isPart));
    const contents = this.repository.blobs(paths.map((path) => this.blobAt(pathIn(prefix, path))!));
    return new Map(paths.map((path, i) => [path, contents[i]!]));
  }

  /** Throws a CompileError, which names each part that is not a document. */
  partsOf(location: ProjectLocation): Part[] {
    const contents = this.contentsOf(location);
    return parseParts([...contents.keys()], (path) => decodeText(contents.get(path)!));
  }

  /** The parts joined, or a lone file as it was written. It is empty if the commit has neither. */
  documentOf(location: ProjectLocation): CuewireDocument {
    const parts = this.partsOf(location);
    if (parts.length === 0) return EMPTY_DOCUMENT;
    return location.main === PROJECT_FILE ? joinParts(parts) : parts[0]!.document;
  }

  /** What a project in this folder can name. A file that git never had, such as one that is ignored, is read from disk. */
  filesFrom(folder: string): Required<Files> {
    const { repository } = this;
    const [prefix, disk] = [repository.prefixOf(folder), filesFrom(folder)];
    return {
      read: (path) => {
        const whole = pathIn(prefix, path);
        if (this.entries.has(whole)) return repository.run(["cat-file", "--filters", `${this.id}:${whole}`]);
        return repository.ask("ls-files", "--", whole).length > 0 ? undefined : disk.read(path);
      },
      list: (path, ending) =>
        [...this.entries.keys()]
          .filter((each) => folderOf(each) === pathIn(prefix, path) && each.endsWith(ending))
          .map((each) => posix.basename(each)),
    };
  }
}
