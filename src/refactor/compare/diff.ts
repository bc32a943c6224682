/** What changed between two versions of a document, by meaning. */
import type { NodeLibrary } from "../../definition/node.ts";
import type { Place } from "../../document/diagnostics.ts";
import { type CuewireDocument, type Edit, FILE } from "../../document/schema.ts";
import { agreeNames } from "../versions/agree-names.ts";
import { isSameData, readKeys } from "../versions/data.ts";
import { type Aspect, type Difference, differencesBetween, subjectOf } from "../versions/differences.ts";
import { editsFor } from "../versions/edits.ts";
import { NODE, WIRE } from "../versions/kinds.ts";
import { matchIdentities, matchTheRest } from "../versions/match.ts";
import { DifferenceIndex } from "../versions/related.ts";
import { readThings, type Thing, thingOf } from "../versions/things.ts";
import { Narrator, placeOf, whereOf } from "./sentences.ts";

export interface Change {
  /** The graph or level, or empty for what the whole game has. */
  readonly where: string;
  readonly text: string;
  readonly aspect: Aspect;
  readonly effect: "added" | "removed" | "changed";
  /** What it is a change of, in the new version if that has it. */
  readonly thing: Thing;
  readonly place: Place;
  /** The wires that went with a removed node. */
  readonly wires: readonly Thing[];
  /** The edits that take it back in the new version. */
  undo(): Edit[];
}

const [OLD, NEW] = [0, 1];
const ASPECTS: readonly Aspect[] = ["meaning", "words", "layout"];

export interface Comparison {
  /** Changes of meaning come first, then those of words, then layout. Within each, a graph's are together. */
  readonly changes: Change[];
  /** The old version, with the names that things have in the new. */
  readonly renamed: () => CuewireDocument;
}

export function compareDocuments(before: CuewireDocument, after: CuewireDocument, library: NodeLibrary): Comparison {
  const roots = [readThings(before, library), readThings(after, library)];
  matchIdentities(roots);
  agreeNames(roots, library, (match) => ({ name: thingOf(match).name, rank: match[NEW] ? 0 : 1 }));
  const ends = matchTheRest(roots);
  const index = new DifferenceIndex(differencesBetween(roots[0]!.match, OLD, NEW, library), ends);
  const narrator = new Narrator(library);
  const isRemovedNode = (node: Thing | undefined): boolean => node !== undefined && !node.match[NEW];

  const changes = index.all.filter(isWorthTelling).flatMap((difference): Change | Change[] => {
    const { match, aspect, what } = difference;
    const thing = subjectOf(difference);
    const effect = what !== "presence" ? "changed" : match[NEW] ? "added" : "removed";
    if (effect === "removed" && ends.get(thing)?.some(isRemovedNode)) return [];
    const touching = what === "presence" ? index.touching(match) : [];
    return {
      where: whereOf(thing),
      text: narrator.tell(difference, OLD, NEW),
      aspect,
      effect,
      thing,
      place: placeOf(thing),
      wires: effect === "removed" ? touching.map(subjectOf).filter(({ kind }) => kind === WIRE) : [],
      undo: () => editsFor(undoneWith(difference, index), NEW, OLD),
    };
  });
  const wheres = new Map([...new Set(["", ...changes.map(({ where }) => where)])].map((where, i) => [where, i]));
  changes.sort(
    (a, b) => ASPECTS.indexOf(a.aspect) - ASPECTS.indexOf(b.aspect) || wheres.get(a.where)! - wheres.get(b.where)!,
  );
  return { changes, renamed: () => roots[OLD]!.toData() as CuewireDocument };
}

/** Leaves out what follows from another change, and a use that reads the same although what it names has been replaced. */
function isWorthTelling(difference: Difference): boolean {
  const { match, what } = difference;
  if (what === "place") return thingOf(match).kind !== WIRE;
  if (what !== "value") return true;
  const { keys } = difference;
  if (keys[0] === FILE) return [OLD, NEW].every((version) => match[version]!.data[FILE] !== undefined);
  if (keys[0] === "uid" || keys[0] === "foldedComments" || (thingOf(match).kind === WIRE && keys[0] !== "more"))
    return false;
  return !isSameData(readKeys(match[OLD]!.given, keys), readKeys(match[NEW]!.given, keys));
}

/** A node comes back or goes alone, with its wires. What has moved goes back with all that moved for it. */
function undoneWith(difference: Difference, index: DifferenceIndex): Difference[] {
  const { match, what } = difference;
  const isBack = ({ match: other }: Difference): boolean => other[OLD] !== undefined;
  if (what !== "presence" || thingOf(match).kind !== NODE) {
    const moves = index.withDependents([difference]);
    if (
      what === "place" ||
      (what === "presence" && thingOf(match).kind !== WIRE && moves.some((each) => each.what === "place"))
    )
      return moves;
  }
  const found = new Set([difference]);
  for (const each of found) {
    if (each.what === "presence")
      for (const other of index.touching(each.match))
        if (other.what === "value" || thingOf(other.match).kind === WIRE) found.add(other);
    // What comes back needs the state that it was in.
    if (isBack(each) && thingOf(each.match).kind === NODE)
      for (const state of index.nodesNamedBy(each))
        for (const other of index.placing(state)) if (isBack(other) && other.what === "presence") found.add(other);
  }
  return [...found];
}

export function changeText({ where, text }: Pick<Change, "where" | "text">): string {
  return where ? `${where}: ${text}` : text;
}
