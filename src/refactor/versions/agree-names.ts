/**
 * Gives each thing one name in every version. After that a rename is no difference, and a name means the same wherever
 * it is read, so the versions can be compared as they are written.
 */
import type { NodeLibrary } from "../../definition/node.ts";
import { groupBy } from "../../document/group-by.ts";
import { identifierProblem } from "../../document/names.ts";
import { FreshNames } from "../edits/scope.ts";
import { canonicalText, compareText } from "./data.ts";
import { GRAPH, SCENE, VARIABLE } from "./kinds.ts";
import { renameLikeASide, renameThings } from "./rename-things.ts";
import { type Match, type Thing, thingOf, thingsOf } from "./things.ts";

export interface Wish {
  readonly name: string;
  /** A name that two things want goes to the one with the lower rank. */
  readonly rank: number;
}

type Wishes = ReadonlyMap<Match, Wish>;

/** Returns the things that could not have the name that was wished for them, each with that name. */
export function agreeNames(
  roots: readonly Thing[],
  library: NodeLibrary,
  wishOf: (match: Match) => Wish,
): Map<Match, string> {
  const wishes = new Map<Match, Wish>();
  for (const root of roots)
    root.walk(({ knownBy, match }) => knownBy === "identity" && !wishes.has(match) && wishes.set(match, wishOf(match)));
  const fresh = tellApart(wishes);
  // The base comes last, since it can often take its spellings from a side.
  for (const root of roots.toReversed()) {
    const names = new Map<Thing, string>();
    root.walk((thing) => {
      const name = fresh.get(thing.match) ?? wishes.get(thing.match)?.name;
      if (name !== undefined && name !== thing.name) names.set(thing, name);
    });
    if (names.size > 0 && !(root === roots[0] && renameLikeASide(root, names, library)))
      renameThings(root, names, library);
  }
  return new Map(Array.from(fresh.keys(), (match) => [match, wishes.get(match)!.name]));
}

/** New names for things that would be taken for each other. They do not depend on the order of the versions. */
function tellApart(wishes: Wishes): Map<Match, string> {
  const fresh = new Map<Match, string>();
  for (const family of groupBy(wishes.keys(), (match) => thingOf(match).kind.family ?? thingOf(match).kind).values()) {
    for (const members of scopesIn(family)) {
      const byName = groupBy(members, (match) => wishes.get(match)!.name);
      const losers = [...byName.values()].flatMap((rivals) => (rivals.length > 1 ? losersAmong(rivals, wishes) : []));
      if (losers.length === 0) continue;
      const take = freshNamer(
        members.flatMap((match) => [fresh.get(match) ?? "", ...thingsOf(match).map(({ name }) => name)]),
      );
      for (const match of inTurn(losers, wishes))
        if (!fresh.has(match)) fresh.set(match, take(wishes.get(match)!.name));
    }
  }
  return fresh;
}

/** The sets within which names may clash. A node that has moved is in two. */
function scopesIn(family: readonly Match[]): Iterable<readonly Match[]> {
  if (thingOf(family[0]!).kind.family) return [family];
  const scopes = new Map<Match, Match[]>();
  for (const match of family) {
    for (const { parent } of thingsOf(match)) {
      const members = scopes.get(parent!.match);
      if (!members) scopes.set(parent!.match, [match]);
      else if (members.at(-1) !== match) members.push(match);
    }
  }
  return scopes.values();
}

function losersAmong(rivals: readonly Match[], wishes: Wishes): Match[] {
  if (areInOneVersion(rivals)) return [];
  const keepers: Match[] = [];
  return inTurn(rivals, wishes).filter((match) => {
    const near = keepers.filter((keeper) => canMeet(keeper, match));
    const loses = near.length > 0 && !near.some((keeper) => areInOneVersion([keeper, match]));
    if (!loses) keepers.push(match);
    return loses;
  });
}

/** Hands out `delay2` for `delay`, and `my test 2` for a name that is no identifier. */
export function freshNamer(names: readonly string[]): (wanted: string) => string {
  const [taken, identifiers] = [new Set(names), new FreshNames(names)];
  return (wanted) => {
    if (!identifierProblem(wanted)) return identifiers.take(wanted);
    let count = 2;
    while (taken.has(`${wanted} ${count}`)) count++;
    taken.add(`${wanted} ${count}`);
    return `${wanted} ${count}`;
  };
}

function inTurn(matches: readonly Match[], wishes: Wishes): Match[] {
  const textOf = (match: Match): string =>
    thingsOf(match)
      .map(({ path, given }) => canonicalText([path, given]))
      .sort()
      .join();
  return matches
    .map((match) => ({ match, rank: wishes.get(match)!.rank, text: textOf(match) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.text, b.text))
    .map(({ match }) => match);
}

/** They already share their name in one version, as two behaviours' variables can. */
function areInOneVersion(matches: readonly Match[]): boolean {
  return matches[0]!.some((thing, version) => thing && matches.every((match) => match[version]?.name === thing.name));
}

/** Whether some place can see both. */
function canMeet(a: Match, b: Match): boolean {
  const sideOf = ({ data, parent }: Thing): unknown => data.side ?? parent!.data.side ?? "server";
  if (thingOf(a).kind !== GRAPH && thingOf(a).kind.family && sideOf(thingOf(a)) !== sideOf(thingOf(b))) return false;
  const isIn = (inner: Thing | undefined, outer: Thing | undefined): boolean =>
    !outer?.parent || (inner !== undefined && (inner.match === outer.match || isIn(inner.parent, outer)));
  const [first, second] = [thingsOf(a).map(reachOf), thingsOf(b).map(reachOf)];
  return first.some((one) => second.some((other) => isIn(one, other) || isIn(other, one)));
}

/** What it can be seen within. Undefined for a variable of each entity, which is seen everywhere. */
function reachOf({ kind, parent, data }: Thing): Thing | undefined {
  if (kind === VARIABLE && (parent!.kind === GRAPH ? !parent!.data.subgraph : data.per)) return undefined;
  return parent!.kind === SCENE ? parent!.parent : parent;
}
