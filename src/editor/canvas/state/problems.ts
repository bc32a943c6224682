import { type Diagnostic, isError } from "../../../document/diagnostics.ts";
import { groupBy } from "../../ui/group-by.ts";

const indexes = new WeakMap<readonly Diagnostic[], Map<string, Diagnostic[]>>();

/** By `graph/id`, errors first. */
export function problemsByNode(diagnostics: readonly Diagnostic[]): ReadonlyMap<string, readonly Diagnostic[]> {
  let index = indexes.get(diagnostics);
  if (!index) {
    const onNodes = diagnostics.filter(({ node }) => node !== undefined);
    const errorsFirst = onNodes.sort((a, b) => Number(isError(b)) - Number(isError(a)));
    indexes.set(diagnostics, (index = groupBy(errorsFirst, ({ graph, node }) => `${graph}/${node}`)));
  }
  return index;
}

export function describeProblem({ message, fix }: Pick<Diagnostic, "message" | "fix">): string {
  return fix ? `${message} ${fix}` : message;
}
