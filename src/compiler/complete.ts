import { graphsOf } from "../document/name-ids.ts";
import { sideOf } from "../document/name-index.ts";
import type { Analysis } from "./check/analyze.ts";
import type { CheckedSide } from "./check/check-side.ts";
import type { FlowNode } from "./check/flow.ts";
import { knownNames } from "./check/known-names.ts";
import { listenTo } from "./check/listen.ts";
import { nodeNamed } from "./check/targets.ts";
import type { Candidate, Word } from "./expression/environment.ts";

/** Which field of which node. `graph` is an index. */
export interface FieldPlace {
  readonly graph: number;
  readonly node: string;
  readonly field: string;
  readonly row?: string;
  /** In place of a graph and a node: the index of the query whose stand-in it is. */
  readonly query?: number;
}

export interface Completions {
  /** The offset at which the word being typed begins. */
  readonly from: number;
  readonly candidates: readonly Candidate[];
}

/** What could be typed at an offset of a text, were that text in this field. Undefined where no name can go. */
export function completionsAt(
  analysis: Analysis,
  place: FieldPlace,
  text: string,
  cursor: number,
): Completions | undefined {
  const graph = graphsOf(analysis.document)[place.graph];
  const query = place.query === undefined ? undefined : analysis.document.queries?.[place.query];
  const side = analysis[sideOf(graph ?? query ?? {})];
  const scope = side.scopes.find((each) => each.graph === graph);
  const node = query
    ? side.nodes.find(({ writtenAt }) => writtenAt?.[1] === place.query)
    : scope && nodeNamed(scope, place.node);
  if (!node) return undefined;
  let from: number | undefined;
  const candidates = new Map<string, Candidate>();
  const offer = (word: Word, offered: Candidate[] | string): void => {
    from = word.isQuoted ? word.start + 1 : word.start;
    const all =
      typeof offered === "string"
        ? namesOfKind(analysis, side, node, offered).map((name) => ({ name, kind: offered }))
        : offered;
    for (const candidate of all) if (!candidates.has(candidate.name)) candidates.set(candidate.name, candidate);
  };
  // With a letter put in at the cursor, there is a word there even if nothing has been typed yet.
  const padded = `${text.slice(0, cursor)}_${text.slice(cursor)}`;
  listenTo(side.check, node, { row: place.row, field: place.field }, padded, { found: () => undefined, cursor, offer });
  return from === undefined ? undefined : { from, candidates: [...candidates.values()] };
}

function namesOfKind(analysis: Analysis, { check }: CheckedSide, { scope }: FlowNode, kind: string): string[] {
  return [
    ...(kind === "tag" || kind === "entity"
      ? knownNames(analysis, kind, scope.declarations.level && [scope.declarations.level])
      : ((kind === "state" ? check.behaviourStates : scope.declarations.named(kind))?.keys() ?? [])),
  ];
}
