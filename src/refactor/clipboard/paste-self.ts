/** What changes when nodes are pasted into a graph that has a `self`, or out of one. */
import type { Analysis } from "../../compiler/check/analyze.ts";
import type { FlowNode } from "../../compiler/check/flow.ts";
import { listText } from "../../definition/explain.ts";
import { specInBehaviour } from "../../definition/shape.ts";
import { valueAt } from "../../document/name-ids.ts";
import { sideOf } from "../../document/name-index.ts";
import { NONE } from "../../runtime/engine/program.ts";
import { declarationsOf, type GraphScope } from "../edits/scope.ts";

const MOST_NAMED = 3;

/** It leaves out a field that means `self` in a behaviour, and `who` elsewhere. */
function defaultsToSelf({ type, view, shape, scope }: FlowNode): boolean {
  if (shape.fields.has("variable") && scope.declarations.variables.get(view.name("variable"))?.slot === NONE)
    return false;
  return Object.entries(type.fields ?? {}).some(
    ([name, spec]) => specInBehaviour(name, spec) !== spec && !view.has(name),
  );
}

/** It is a Zone that is the body of `self`. */
function isOwnBody({ shape, view }: FlowNode): boolean {
  return [...shape.fields].some(([name, { refers }]) => refers === "zone" && !view.has(name));
}

/** The indices of the first graph's nodes that spell `self`, or one of its variables by a bare name. */
function namingSelf({ document, references }: Analysis, { scope }: FlowNode): Set<unknown> {
  const named = references.filter(({ path, name, kind, range }) => {
    if (path[0] !== "graphs" || path[1] !== 0 || !range || path.at(-1) !== "expr") return false;
    const isBare = !(valueAt(document, path) as string).slice(0, range[0]).trimEnd().endsWith(".");
    return (
      isBare && (name === "self" || (kind === "variable" && scope.declarations.variables.get(name)?.slot !== NONE))
    );
  });
  return new Set(named.map(({ path }) => path[3]));
}

/** A sentence, if the fragment's nodes would mean something else in this graph. */
export function selfClashes(target: GraphScope, fragment: Analysis): string[] {
  const source = fragment.document.graphs[0]!;
  const nodes = fragment[sideOf(source)].scopes.find(({ graph }) => graph === source)?.listed ?? [];
  const hasSelf = declarationsOf(target).hasSelf;
  if (nodes.length === 0 || nodes[0]!.scope.declarations.hasSelf === hasSelf) return [];
  const named = hasSelf ? undefined : namingSelf(fragment, nodes[0]!);
  const affected = nodes.filter((node, i) => defaultsToSelf(node) || (named && (named.has(i) || isOwnBody(node))));
  if (affected.length === 0) return [];
  const ids = listText(
    affected.map(({ document }) => `"${document.id}"`),
    MOST_NAMED,
  );
  const verb = (word: string): string => (affected.length === 1 ? `${word}s` : word);
  return [
    hasSelf
      ? `In a behaviour, ${ids} ${verb("act")} on self, and no longer on who.`
      : `${ids} ${verb("use")} self, which only a behaviour has. Say which entity is meant, such as who, or paste into a behaviour.`,
  ];
}
