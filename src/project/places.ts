/** Which file a place in a project's document is in. */
import type { Diagnostic } from "../document/diagnostics.ts";
import { holdersIn } from "../document/from.ts";
import { parsePath, type Path, pathText, valueAt } from "../document/name-ids.ts";
import type { CuewireDocument } from "../document/schema.ts";
import { isList } from "../runtime/values/types.ts";
import { fileOf, type Part } from "./parts.ts";

export interface Project {
  readonly parts: readonly Part[];
  /** The parts joined, with each `from` still in it. */
  readonly document: CuewireDocument;
}

/** The `from` that gave the resolved document what it has at this path, if no part holds it. */
export function fromBehind(document: CuewireDocument, path: Path): string | undefined {
  // A rename asks about every use, and nearly all of those are in graphs.
  if (path[0] === "graphs") return undefined;
  const holder = holdersIn(document).find((each) => each.path.every((key, i) => key === path[i]));
  // A member of one of its lists, or something inside that member.
  const member = holder && path.slice(0, holder.path.length + 2);
  return member && valueAt(document, member) === undefined ? holder.value.from : undefined;
}

/** The part that holds a path of the joined document, and the path within that part. */
function placeInPart({ parts, document }: Project, path: Path): { file: string; path: Path } {
  const at = path.findIndex((key) => typeof key === "number");
  const list = valueAt(document, path.slice(0, Math.max(at, 0)));
  const file = isList(list) ? fileOf(list[path[at] as number]) : undefined;
  if (file === undefined)
    return { file: (parts.find((part) => valueAt(part.document, path) !== undefined) ?? parts[0]!).path, path };
  const earlier = (list as unknown[]).slice(0, path[at] as number).filter((member) => fileOf(member) === file);
  return { file, path: path.with(at, earlier.length) };
}

/** A problem of the resolved document, with its `file`, and its place as that file has it. */
export function withFile(project: Project, diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.file !== undefined) return diagnostic;
  const { document } = project;
  const { path: text, ...rest } = diagnostic;
  const { level, graph } = diagnostic;
  if (level !== undefined || graph !== undefined || text === undefined) {
    const holders: readonly { name: string }[] = level === undefined ? document.graphs : (document.levels ?? []);
    return {
      file: fileOf(holders.find(({ name }) => name === (level ?? graph))) ?? project.parts[0]!.path,
      ...diagnostic,
    };
  }
  const from = fromBehind(document, parsePath(text));
  if (from !== undefined) return { file: from, ...rest };
  const { file, path } = placeInPart(project, parsePath(text));
  return { file, ...diagnostic, path: pathText(path) };
}
