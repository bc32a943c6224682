import type { FieldPlace } from "../../compiler/complete.ts";
import type { Diagnostic } from "../../document/diagnostics.ts";
import { fullGraphName, fullNameOf, graphAt } from "../../document/name-ids.ts";
import { useAnalysis } from "../stores/analysis.ts";
import { useDocument } from "../stores/document.ts";

const indexes = new WeakMap<readonly Diagnostic[], Map<string, Diagnostic>>();

function keyOf(graph: string | undefined, { node, row, field }: Pick<Diagnostic, "node" | "row" | "field">): string {
  return JSON.stringify([graph, node, row, field]);
}

/** The first error in a field, or else its first warning. */
export function useFieldProblem(place: FieldPlace | undefined): Diagnostic | undefined {
  const graph = useDocument(({ document }) => place && fullNameOf(document, graphAt(document, place.graph)));
  return useAnalysis(({ diagnostics }) => {
    if (!place || diagnostics.length === 0) return undefined;
    let index = indexes.get(diagnostics);
    if (!index) {
      const byPrecedence = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity)).reverse();
      index = new Map(byPrecedence.map((diagnostic) => [keyOf(fullGraphName(diagnostic), diagnostic), diagnostic]));
      indexes.set(diagnostics, index);
    }
    return index.get(keyOf(graph, place));
  });
}
