/** Finds and opens a project on disk. A graph file that is in none is a project of one part. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { CompileError, type Diagnostic, isError } from "../document/diagnostics.ts";
import { inFile } from "../document/files.ts";
import { parseDocument } from "../document/parse.ts";
import type { CuewireDocument } from "../document/schema.ts";
import {
  inPathOrder,
  isPartPath,
  isSkippedFolder,
  joinParts,
  type Part,
  PROJECT_FILE,
  withoutFiles,
} from "../project/parts.ts";
import { type Project, withFile } from "../project/places.ts";
import { type Resolved, Resolver } from "../project/resolve.ts";
import { causeOf, filesFrom, readGraphText } from "./graph-file.ts";

export interface ProjectLocation {
  readonly folder: string;
  /** The name of its first part, which is `PROJECT_FILE` unless it is a lone file. */
  readonly main: string;
}

export interface OpenedProject extends Project {
  /** What each part held, by its path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly resolved: Resolved;
  /** One self-contained document. */
  readonly bundle: CuewireDocument;
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** The folder of the project that has, or would have, this file as a part. It is relative if the path is. */
export function projectAround(file: string): string | undefined {
  for (let folder = dirname(file); ; folder = join(folder, "..")) {
    if (existsSync(join(folder, PROJECT_FILE))) return isPartPath(relative(folder, file)) ? folder : undefined;
    if (resolve(folder) === resolve(folder, "..")) return undefined;
  }
}

/** A part, or a folder that could hold one, stands for its project. */
export function locateProject(path: string): ProjectLocation {
  const folder = existsSync(path)
    ? projectAround(isFolder(path) ? join(path, `any.${PROJECT_FILE}`) : path)
    : undefined;
  return folder === undefined ? { folder: dirname(path), main: basename(path) } : { folder, main: PROJECT_FILE };
}

/** A path from a project's folder, as one from where the command was run. */
export function pathTo({ folder }: ProjectLocation, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

/** With each file as a path from where the command was run. */
export function fromHere(location: ProjectLocation, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.map(({ file = location.main, ...rest }) => ({ file: pathTo(location, file), ...rest }));
}

/** In order. A folder with a project of its own is left out, and links to folders are not followed. */
export function partPaths({ folder, main }: ProjectLocation): string[] {
  if (isFolder(join(folder, main)))
    refuse(main, `This folder is not a project, for it has no ${PROJECT_FILE}.`, "Name a graph file, or add that one.");
  if (main !== PROJECT_FILE || !existsSync(join(folder, main))) return [main];
  return partsBelow(folder);
}

export function partsBelow(folder: string): string[] {
  const below = (prefix: string): string[] => {
    try {
      const entries = readdirSync(join(folder, prefix), { withFileTypes: true });
      if (prefix !== "" && entries.some(({ name }) => name === PROJECT_FILE)) return [];
      return entries.flatMap((entry) => {
        if (entry.isDirectory()) return isSkippedFolder(entry.name) ? [] : below(`${prefix}${entry.name}/`);
        return isPartPath(prefix + entry.name) ? prefix + entry.name : [];
      });
    } catch (thrown) {
      if (thrown instanceof CompileError) throw thrown;
      return refuse(prefix || ".", causeOf(thrown));
    }
  };
  return inPathOrder(below(""));
}

function refuse(file: string, message: string, fix?: string): never {
  throw new CompileError([{ severity: "error", code: "unreadable", file, message, ...(fix && { fix }) }]);
}

/** Throws a CompileError, which names each part that is not a document. */
export function parseParts(paths: readonly string[], read: (path: string) => string): Part[] {
  const problems: Diagnostic[] = [];
  const parts = paths.flatMap((path): Part[] => {
    try {
      return [{ path, document: parseDocument(read(path)) }];
    } catch (thrown) {
      if (!(thrown instanceof CompileError)) throw thrown;
      problems.push(...(inFile(path, thrown) as CompileError).diagnostics);
      return [];
    }
  });
  if (problems.length > 0) throw new CompileError(problems);
  return parts;
}

/** Throws as `parseParts` does. Trouble with a `from` is in `resolved`. */
export async function openProject(
  location: ProjectLocation,
  resolver = new Resolver(filesFrom(location.folder)),
): Promise<OpenedProject> {
  const texts = new Map<string, string>();
  const parts = parseParts(partPaths(location), (path) =>
    texts.set(path, readGraphText(pathTo(location, path))).get(path)!,
  );
  const document = joinParts(parts);
  const resolved = await resolver.resolve(document);
  return { parts, texts, document, resolved, bundle: withoutFiles(resolved.document) };
}

/**
 * Compiles or builds the bundle. The problems of the files that it names join those that `work` finds, whether they are
 * returned or thrown, and each has its file.
 */
export function withBundle<Result extends { warnings: readonly Diagnostic[] }>(
  project: OpenedProject,
  work: (bundle: CuewireDocument) => Result,
): Result {
  const { diagnostics, isComplete } = project.resolved;
  const placed = (found: readonly Diagnostic[]): Diagnostic[] =>
    [...diagnostics, ...found].map((diagnostic) => withFile(project, diagnostic));
  // Without a level's contents, every name of something in it would be one more error.
  if (!isComplete) throw new CompileError(placed([]));
  let result: Result;
  try {
    result = work(project.bundle);
  } catch (thrown) {
    throw thrown instanceof CompileError ? new CompileError(placed(thrown.diagnostics)) : thrown;
  }
  const all = placed(result.warnings);
  if (all.some(isError)) throw new CompileError(all);
  return { ...result, warnings: all };
}
