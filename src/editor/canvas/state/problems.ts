import type { Diagnostic } from "../../../document/diagnostics.ts";
import { groupBy } from "../../../document/group-by.ts";
import { fullGraphName } from "../../../document/name-ids.ts";
import { errorsFirst } from "../../editing/problem-places.ts";
import type { Diagram } from "../model/diagram.ts";

const indexes = new WeakMap<readonly Diagnostic[], Map<string, Diagnostic[]>>();

/** By `graph/id`, errors first. */
export function problemsByNode(diagnostics: readonly Diagnostic[]): ReadonlyMap<string, readonly Diagnostic[]> {
  let index = indexes.get(diagnostics);
  if (!index) {
    const onNodes = diagnostics.filter(({ node }) => node !== undefined);
    indexes.set(diagnostics, (index = groupBy(errorsFirst(onNodes), (each) => `${fullGraphName(each)}/${each.node}`)));
  }
  return index;
}

const foldedIndexes = new WeakMap<object, { diagnostics: unknown; index: Map<string, Diagnostic[]> }>();

/** The same for one graph, where a folded state has the problems of all that it hides. */
export function problemsOfFolded(
  diagnostics: readonly Diagnostic[],
  graph: string,
  foldedInto: Diagram["foldedInto"],
): ReadonlyMap<string, readonly Diagnostic[]> {
  if (foldedIndexes.get(foldedInto)?.diagnostics !== diagnostics) {
    const own = errorsFirst(
      diagnostics.filter((problem) => fullGraphName(problem) === graph && problem.node !== undefined),
    );
    const index = groupBy(own, ({ node }) => `${graph}/${foldedInto.get(node!)?.id ?? node}`);
    foldedIndexes.set(foldedInto, { diagnostics, index });
  }
  return foldedIndexes.get(foldedInto)!.index;
}

export function describeProblem({ message, fix }: Pick<Diagnostic, "message" | "fix">): string {
  return fix ? `${message} ${fix}` : message;
}
