/** What in the open document a problem is about. */
import type { Diagnostic } from "../../document/diagnostics.ts";
import { holdersIn } from "../../document/from.ts";
import { DECLARATION_KINDS, parsePath, type Path, valueAt } from "../../document/name-ids.ts";
import { type Named, NameIndex } from "../../document/name-index.ts";
import type { CuewireDocument } from "../../document/schema.ts";
import { splitFrom } from "../../levels/kinds.ts";
import { PROJECT_FILE } from "../../project/parts.ts";
import { withFile } from "../../project/places.ts";
import { useDocument } from "../stores/document.ts";
import { type InspectedDeclaration, SCENE_ITEM_KINDS, type SceneItemPlace } from "../stores/inspected.ts";

const indexes = new WeakMap<CuewireDocument, NameIndex>();

/** For a problem inside a level file or a spreadsheet, that is the path of the first `from` that names it. */
function pathOf({ path, file }: Diagnostic, document: CuewireDocument): Path {
  if (path !== undefined || file === undefined) return parsePath(path ?? "");
  return holdersIn(document).find(({ value: { from } }) => [from, splitFrom(from)[0]].includes(file))?.path ?? [];
}

/** The innermost declaration that a problem is in, if it is in one. A graph stands for its variables. */
export function declarationOf(problem: Diagnostic): InspectedDeclaration | undefined {
  const { document } = useDocument.getState();
  const names = indexes.get(document) ?? indexes.set(document, new NameIndex(document)).get(document)!;
  const path = pathOf(problem, document);
  let found: InspectedDeclaration | undefined;
  for (let length = 2; length <= path.length && found?.kind !== "graph"; length++) {
    const item = valueAt(document, path.slice(0, length)) as Named;
    const kind = DECLARATION_KINDS.find((each) => names.indexOf(each, item) !== undefined);
    if (kind) found = { kind, index: names.indexOf(kind, item)! };
  }
  return found;
}

/** The index of the level that a problem is in, or null. */
export function levelIndexOf(problem: Diagnostic): number | null {
  const { document } = useDocument.getState();
  const [list, at] = problem.level === undefined ? pathOf(problem, document) : [];
  const index = list === "levels" ? (at as number) : document.levels?.findIndex(({ name }) => name === problem.level);
  return document.levels?.[index ?? -1] ? index! : null;
}

/** The thing on the map that a problem is in, if it is in one. */
export function sceneItemOf({ path = "" }: Diagnostic): SceneItemPlace | undefined {
  const [, list, index] = /^(?:levels\[\d+\]\.)?scene\.(\w+)\[(\d+)\]/.exec(path) ?? [];
  const kind = SCENE_ITEM_KINDS.find((candidate) => candidate === list);
  return kind && { kind, index: Number(index) };
}

/** The part, level file or spreadsheet that holds a problem. Undefined for the open file, if that is no project. */
export function fileOfProblem(problem: Diagnostic): string | undefined {
  const { document, isProject } = useDocument.getState();
  const { file } = withFile({ document, parts: [{ path: PROJECT_FILE, document }] }, problem);
  return isProject || file !== PROJECT_FILE ? file : undefined;
}

const worst = new WeakMap<readonly Diagnostic[], Map<number | null, Diagnostic["severity"]>>();

/** The severity of each level's worst problem, by the level's index. */
export function worstByLevel(diagnostics: readonly Diagnostic[]): ReadonlyMap<number | null, Diagnostic["severity"]> {
  if (!worst.has(diagnostics))
    worst.set(
      diagnostics,
      new Map(
        errorsFirst(diagnostics)
          .reverse()
          .map((each) => [levelIndexOf(each), each.severity]),
      ),
    );
  return worst.get(diagnostics)!;
}

export function errorsFirst(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
}
